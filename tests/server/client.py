"""A browser tab, as far as the server can tell."""

import base64
import json
from contextlib import contextmanager

DAY = 1440
PLAN = """Monday 3 May 2027
09:00-10:00 Yoga, $10
12:00-13:00 Lunch, $20
15:00-16:00 Dentist

Tuesday 4 May 2027
10:00-11:00 Swim
"""
RULES = '"yoga" never overlaps "lunch"\nnothing before 9am\n'
CAFE = """planproof profile 1
name: Café
[people]
Staff are Priya, Tom and Ana.
[tasks]
Early shift 8:00-13:00 every day.
[rules]
Nobody works more than 3 shifts a week
[glossary]
the morning is 8 to 11
"""


def ok(response):
    assert response.status_code in (200, 204), response.text
    return response.json() if response.content else None


def refused(response, status, kind):
    assert (response.status_code, response.json()["kind"]) == (status, kind), response.text
    return response.json()


def upload(name, data):
    return {"name": name, "base64": base64.b64encode(data).decode()}


class Tab:
    def __init__(self, http, workspace):
        self.http, self.workspace = http, workspace
        self.path = f"/api/workspaces/{workspace['id']}"

    @classmethod
    def new(cls, http, **body):
        return cls(http, ok(http.post("/api/workspaces", json=body))["workspace"])

    def get(self, path, **query):
        return ok(self.http.get(self.path + path, params=query))

    def reload(self):
        self.workspace = self.get("")
        return self.workspace

    def send(self, method, path, body=None):
        query = {"revision": self.workspace["revision"]}
        return self.http.request(method, self.path + path, params=query, json=body)

    def change(self, method, path, body=None):
        changed = ok(self.send(method, path, body))
        self.workspace = changed["workspace"]
        return changed

    def start(self, path, body=None):
        return ok(self.send("POST", path, body))

    def wait(self, job):
        return ok(self.http.get(f"/api/jobs/{job['id']}", params={"wait": 60}))

    def run(self, path, body=None, state="done"):
        job = self.wait(self.start(path, body))
        assert job["state"] == state, job
        self.reload()
        return job

    def rule(self, rule_id):
        return next(rule for rule in self.workspace["rules"] if rule["id"] == rule_id)

    def history(self):
        return [entry["action"] for entry in self.get("/history")]


@contextmanager
def events(http, path):
    with http.stream("GET", path) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))


def step(plan, title):
    return next(step for step in plan["steps"] if step["title"].startswith(title))
