"""Users, each with a token and with workspaces of their own."""

import json
from contextlib import ExitStack

import pytest

from planproof.server.door import COOKIE
from planproof.server.guards import OPEN_TO_ALL
from planproof.server.schema import openapi
from tests.server.client import CAFE, PLAN, RULES, Tab, events, ok, refused
from tests.server.processes import client

pytestmark = pytest.mark.both_databases
OPERATORS = "a-made-up-token-0123"
DESCRIPTION = json.loads(openapi())
ROUTES = [
    (method.upper(), path, route)
    for path, methods in DESCRIPTION["paths"].items()
    for method, route in methods.items()
]


@pytest.fixture
def tokens(office):
    made = {name: office.team.add(name) for name in ("Ann", "Bob")}
    yield made
    for member in office.team.members()[1:]:
        office.team.remove(member.name, with_work=True)


@pytest.fixture
def visitors(serving, tokens):
    """Nobody, Ann, Bob and the operator."""
    with serving(OPERATORS) as nobody, ExitStack() as stack:
        signed_in = (client(nobody.base_url, one) for one in (*tokens.values(), OPERATORS))
        yield nobody, *map(stack.enter_context, signed_in)


def filled(schema, name, ids):
    """A value of this shape, with these ids wherever a name asks for one."""
    if "$ref" in schema:
        return filled(
            DESCRIPTION["components"]["schemas"][schema["$ref"].split("/")[-1]], name, ids
        )
    if "anyOf" in schema:
        return filled(schema["anyOf"][0], name, ids)
    if "properties" in schema:
        fields = schema["properties"].items()
        wanted = {*schema.get("required", ()), *(key for key, _ in fields if "workspace" in key)}
        return {key: filled(shape, key, ids) for key, shape in fields if key in wanted}
    if schema.get("type") == "array":
        return [filled(schema["items"], name, ids)]
    if schema.get("type") == "string" and "enum" not in schema:
        return ids["workspace_id"] if "workspace" in name else ids.get(name, "x")
    plain = {"integer": 1, "number": 1, "boolean": True, "object": {}}
    return schema.get("enum", [plain.get(schema.get("type"))])[0]


def call(http, method, path, route, ids):
    given = {"path": {}, "query": {}}
    for one in route.get("parameters", ()):
        if one["required"] or "workspace" in one["name"]:
            given[one["in"]][one["name"]] = filled(one["schema"], one["name"], ids)
    body = route.get("requestBody", {}).get("content", {}).get("application/json")
    body = body and filled(body["schema"], "", ids)
    return http.request(method, path.format(**given["path"]), params=given["query"], json=body)


def test_every_route_refuses_a_missing_token_and_another_users_workspace(visitors):
    nobody, ann, bob, operator = visitors
    tab = Tab.new(ann, name="Hush", plan={"text": PLAN}, rules={"text": "no hush"})
    job = tab.run("/what-if", {"text": "the swim is delayed by an hour"})
    ok(tab.send("POST", "/profile", {"name": "Hers"}))
    ok(tab.send("POST", "/outcomes", {"text": "A hush: next time no swim. Lunch overran."}))
    kept = ["/api/profiles", "/api/memory", "/api/proposals"]
    hers = _, items, proposals = [ok(ann.get(path)) for path in kept]
    ids = {"workspace_id": tab.workspace["id"], "revision": tab.workspace["revision"]}
    ids |= {"job_id": job["id"], "plan_id": "p1", "rule_id": "r1", "step_id": "s1"}
    ids |= {"reference": "Ann/Hers", "ids": items[0]["id"], "proposal_id": proposals[0]["id"]}
    unknown = ids | {"workspace_id": "0" * 32, "job_id": "none"}
    own = Tab.new(bob, plan={"text": PLAN}).workspace
    mixed = ids | {"workspace_id": own["id"], "revision": own["revision"]}
    before = ann.get(tab.path + "/export").content, tab.get("/jobs")
    assert OPEN_TO_ALL == ("/api/session", "/api/health") and len(ROUTES) > 50

    for method, path, route in ROUTES:
        if path in OPEN_TO_ALL:
            continue
        refused(call(nobody, method, path, route, ids), 401, "forbidden")
        if "{workspace_id}" in path or "{job_id}" in path:
            as_if_absent = refused(call(bob, method, path, route, unknown), 404, "missing")
            for other in (bob, operator):
                assert (
                    refused(call(other, method, path, route, ids), 404, "missing") == as_if_absent
                )
        else:
            answer = call(bob, method, path, route, ids)
            assert answer.status_code < 500 and "hush" not in answer.text.lower(), path
        if "{workspace_id}" in path and ("{job_id}" in path or "{proposal_id}" in path):
            refused(call(bob, method, path, route, mixed), 404, "missing")

    assert (ann.get(tab.path + "/export").content, tab.get("/jobs")) == before
    assert [ok(ann.get(path)) for path in kept] == hers
    assert tab.reload()["name"] == Tab.new(bob, name="Hush").workspace["name"]


def test_a_profile_is_reached_only_while_it_is_shared_and_a_memory_never(visitors):
    _, ann, bob, operator = visitors
    ok(ann.post("/api/profiles", json={"file": {"text": CAFE}}))
    hers = Tab.new(ann, request="Falconry", plan={"text": PLAN}, rules={"text": RULES})
    tab, named = Tab.new(bob, request="Falconry"), {"reference": "Ann/Café"}

    def reached():
        layers = {"profiles": ["Ann/Café"]}
        answers = (
            bob.get("/api/profiles/file", params=named),
            bob.post("/api/workspaces", json=layers),
            tab.send("POST", "/review", layers),
        )
        return len(ok(bob.get("/api/profiles"))), {answer.status_code for answer in answers}

    assert tab.get("/similar") == ok(bob.get("/api/memory")) == []
    for past in (ok(ann.get("/api/memory"))[0]["id"], hers.workspace["id"]):
        refused(tab.send("POST", "/review", {"past": past}), 404, "missing")
    for user in ("bob", None):
        assert reached() == (0, {404})
        sharing = {"reference": "Café", "user": user}
        ok(ann.put("/api/profiles/sharing", json=sharing))
        assert reached() == (1, {200})
        seen = [one["reference"] for one in ok(operator.get("/api/profiles"))]
        assert ("Ann/Café" in seen) == (user is None)
        refused(bob.delete("/api/profiles", params=named), 400, "input")
        refused(bob.put("/api/profiles/sharing", json=named), 400, "input")
        ok(ann.put("/api/profiles/sharing", json=sharing | {"shared": False}))
    assert reached() == (0, {404})


def test_a_users_plan_is_confirmed_as_the_operators_is(visitors, office):
    _, ann, _, operator = visitors
    hers, own = (
        Tab.new(http, plan={"text": PLAN}, rules={"text": RULES}) for http in (ann, operator)
    )
    found = hers.get("/plans/p1", confirm=True)
    assert found == own.get("/plans/p1", confirm=True)
    assert (
        office.desk().confirm(own.workspace["id"], "p1").model_dump(mode="json", by_alias=True)
        == found
    )
    assert office.desk().confirm(hers.workspace["id"], "p1") is None
    refused(ann.get(hers.path + "/plans/p9?confirm=true"), 404, "missing")


def test_a_user_signs_in_and_out(visitors, tokens):
    http, _, _, operator = visitors
    assert ok(http.get("/api/health")) == {"status": "ok", "workers": 1}
    refused(http.post("/api/session", json={"token": "pp_wrong"}), 401, "forbidden")
    assert "set-cookie" not in http.get(f"/?token={tokens['Ann']}").headers
    ok(http.post("/api/session", json={"token": f" {tokens['Ann']}\n"}))
    assert [ok(one.get("/api/about"))["user"] for one in (http, operator)] == ["Ann", "local"]
    ok(http.delete("/api/session"))
    refused(http.get("/api/about"), 401, "forbidden")


@pytest.mark.usefixtures("own_model")
def test_a_revoked_token_stops_at_once_and_so_do_its_streams(visitors, office):
    _, ann, bob, _ = visitors
    office.models.named = "relay"
    tab = Tab.new(ann, plan={"text": PLAN}, prefer={"text": "it should feel relaxed"})
    job = tab.run("/judge", {}, "waiting")
    with (
        events(ann, tab.path + "/events") as of_workspace,
        events(ann, f"/api/jobs/{job['id']}/events") as of_job,
    ):
        assert [next(of_workspace)["type"] for _ in range(3)] == ["workspace", "layout", "job"]
        assert next(of_job)["job"] == job
        with client(ann.base_url, office.team.new_token("ann")) as anew:
            refused(ann.get(tab.path), 401, "forbidden")
            ok(anew.post(f"/api/jobs/{job['id']}/cancel"))
            assert (list(of_workspace), list(of_job)) == ([], [])
    with events(bob, Tab.new(bob).path + "/events") as stream:
        office.team.revoke("bob")
        assert len(list(stream)) <= 2
    refused(bob.get("/api/workspaces"), 401, "forbidden")


def test_the_first_user_locks_a_running_board_and_the_last_does_not_unlock_it(serving, office):
    with serving() as http:
        assert ok(http.get("/api/about"))["user"] is None
        with events(http, Tab.new(http).path + "/events") as stream:
            token = office.team.add("Ann")
            try:
                assert len(list(stream)) <= 2
                headers = {"authorization": f"Bearer {token}", "host": "board.example"}
                assert ok(http.get("/api/workspaces", headers=headers)) == []
            finally:
                office.team.remove("Ann")
        refused(http.get("/api/workspaces"), 401, "forbidden")


@pytest.mark.usefixtures("own_model")
def test_each_user_has_only_so_many_jobs_under_way(visitors, office):
    _, ann, bob, _ = visitors
    office.models.named = "relay"
    wish = {"plan": {"text": PLAN}, "prefer": {"text": "it should feel relaxed"}}
    first, second, third, other = (Tab.new(http, **wish) for http in (ann, ann, ann, bob))
    jobs = [tab.start("/judge", {}) for tab in (first, second, other)]
    assert "2 at a time" in refused(third.send("POST", "/judge", {}), 400, "input")["message"]
    assert first.start("/judge", {})["id"] == jobs[0]["id"]
    ok(ann.post(f"/api/jobs/{jobs[0]['id']}/cancel"))
    third.run("/judge", {}, "waiting")


def test_only_the_operator_sets_models_and_only_where_it_would_hold(visitors, database):
    _, ann, _, operator = visitors
    is_alone = database == "sqlite"
    for http in [ann] if is_alone else [ann, operator]:
        models = ok(http.get("/api/models"))
        assert (models["may_change"], models["options"]) == (False, [])
        for method, path, route in ROUTES:
            if path.startswith("/api/models") and method != "GET":
                refused(call(http, method, path, route, {}), 403, "forbidden")
    assert ok(operator.get("/api/about"))["may_change_models"] == is_alone


def test_behind_a_proxy_only_its_own_address_is_an_origin_and_the_cookie_is_secure(serving, tokens):
    with serving(url="https://Plans.example.org:443/") as http:
        body, own = {"token": tokens["Ann"]}, {"origin": "https://plans.example.org"}
        cookie = http.post("/api/session", json=body, headers=own).headers["set-cookie"]
        assert cookie.startswith(COOKIE) and {"Secure", "HttpOnly"} <= set(cookie.split("; "))
        for origin in ("http://plans.example.org", str(http.base_url).rstrip("/")):
            headers = {"origin": origin, "x-forwarded-host": origin.partition("//")[2]}
            refused(http.post("/api/session", json=body, headers=headers), 403, "forbidden")
