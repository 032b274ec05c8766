"""Every route, with each of its inputs spoilt in turn."""

import json
import re

import pytest

from planproof.server.schema import openapi
from tests.server.client import PLAN, Tab

DESCRIPTION = json.loads(openapi())
ROUTES = [
    (method.upper(), path, route)
    for path, methods in DESCRIPTION["paths"].items()
    for method, route in methods.items()
    # These would download a model, or never end.
    if not path.endswith(("/fetch", "/events"))
]
IDS = {"plan_id": "p1", "step_id": "s1", "rule_id": "r1", "number": 1, "format": "ics"}
IDS |= {"template": "dinner", "reference": "none"}
GOOD = {"text": "no swim", "ids": ["r1"], "number": 1, "value": "yes", "name": "none"}
GOOD |= {"phrase": "swim", "title": "Swim", "means": True, "revision": 0, "token": "x"}
GOOD |= {"plan": {"text": PLAN}, "file": {"text": "{}"}}
GOOD |= {"reference": "none", "texts": ["a swim takes 2 hours"]}
BAD = {
    "string": ["", '\x00 \ud83d "(', "x" * 2001],
    "integer": [-1, 50_000_000, 10**30],
    "number": [-1, float("nan")],
    "array": [[""], [{"name": "\x00", "text": "\ud83d"}]],
    "object": [{"": None}, {"start": ""}, {"p1": {"note": "\ud83d", "x": 1e300, "y": 0}}],
    "$ref": [{}, {"base64": "?"}, {"name": "a.xlsx", "base64": "UEsDBA=="}, {"text": "\x00"}],
}


def bodies(route):
    if "requestBody" not in route:
        return [None]
    name = route["requestBody"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
    shape = DESCRIPTION["components"]["schemas"][name]
    good = {field: GOOD[field] for field in shape.get("required", ())}
    spoilt = [
        good | {field: value}
        for field, schema in shape["properties"].items()
        for option in schema.get("anyOf", [schema])
        for value in BAD.get(option.get("type", "$ref"), ())
    ]
    return [good, *spoilt, [], good | {"\ud83d": 1}]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("method", "path", "route"), ROUTES, ids=[r["operationId"] for *_, r in ROUTES]
)
def test_it_is_never_an_internal_error(http, method, path, route):
    tab = Tab.new(http, plan={"text": PLAN}, rules={"text": "nothing before 9am"})
    good = dict.fromkeys(re.findall(r"{(\w+)}", path), "x") | IDS
    good["workspace_id"] = tab.workspace["id"]
    names = [one["name"] for one in route.get("parameters", ())]
    sent = bodies(route)
    tries = [({name: bad}, sent[0]) for name in names for bad in ("%00%FF", "9" * 30)]
    for spoilt, body in [*tries, *(({}, body) for body in sent)]:
        values = good | {"revision": tab.workspace["revision"]} | spoilt
        query = "&".join(f"{name}={values[name]}" for name in names if name in values)
        response = http.request(
            method,
            f"{path.format(**values)}?{query}",
            content=json.dumps(body),
            headers={"content-type": "application/json"},
        )
        answer = response.json() if response.text.startswith("{") else {}
        assert response.status_code < 500, (spoilt, body, answer)
        assert response.status_code < 400 or answer["message"]
        if "state" in answer:
            assert (tab.wait(answer)["error"] or {}).get("kind") != "internal", body
        if answer.get("workspace", {}).get("id") == tab.workspace["id"]:
            tab.workspace = answer["workspace"]
