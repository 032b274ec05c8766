"""Python's audit hook reports what the server, its worker and Storm's process open."""

import json
import os
import sys
from pathlib import Path

import planproof
from planproof import storm
from tests.mcp.assistant import DAY, connected, environment

HOOK = """
import json, os, sys
LOG = os.open({log!r}, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
EVENTS = ("open", "os.mkdir", "os.rename", "os.listdir", "os.scandir", "sqlite3.connect",
          "socket.connect", "socket.bind", "socket.getaddrinfo", "import")
def hook(event, given):
    if event in EVENTS and not isinstance(given[0], int):
        flags = given[2] if event == "open" else 0
        line = [sys.orig_argv[2:4], event, str(given[0]), flags]
        os.write(LOG, (json.dumps(line) + "\\n").encode())
sys.addaudithook(hook)
"""
RULES = ["there is no step before 09:00", "nothing after 6pm", 'there is no "gambling"']


def test_no_file_of_the_users_is_opened_nothing_is_kept_and_no_model_is_used(tmp_path):
    hooks, user, log = tmp_path / "hooks", tmp_path / "user", tmp_path / "log"
    hooks.mkdir()
    user.mkdir()
    (hooks / "sitecustomize.py").write_text(HOOK.format(log=str(log)))
    # With this choice the other commands would load a model.
    env = environment(user, hooks) | {"PLANPROOF_MODEL": f"local:{user / 'model.gguf'}"}
    files = {"day.csv": DAY, "model.gguf": "GGUF", "PLANPROOF_HOME/models.json": "{}", "day": DAY}
    for name, text in files.items():
        (user / name).write_text(text, encoding="utf-8")
    before = sorted(user.rglob("*"))

    with connected(user, env=env) as assistant:
        file = user / "day.csv"
        for path in (str(file), "day.csv", f'"{file}"', "./day", "~/day", file.as_uri(), "-"):
            for tool, arguments in (
                ("check", {"plan": path, "rules": RULES}),
                ("repair", {"plan": DAY, "rules": [path]}),
                ("plan", {"tasks": path}),
                ("plan", {"request": path}),
            ):
                assert "planproof opens neither" in assistant.error(tool, **arguments)
        # The name of a real file that looks like any other word.
        assistant.ask("call_tool", "check", {"plan": "day", "rules": ["day"]})
        assistant.ask("call_tool", "plan", {"tasks": "day", "rules": "day", "prefer": ["day"]})
        assistant.result("reference")
        assistant.result("translate", rules=RULES)
        assistant.result("check", plan=f"{DAY}\nPS: see {file}", rules=RULES, prefer=["be fun"])
        assert assistant.result("repair", plan=DAY, rules=RULES[:1])["verdict"] == "holds"
        assert assistant.result("plan", tasks="Task\nMow", rules=RULES[:2])["verdict"] == "holds"
        assert "invents none" in assistant.error("plan", request="a weekend in Porto")

    assert sorted(user.rglob("*")) == before
    events = [json.loads(line) for line in log.read_text().splitlines()]
    assert len({tuple(who) for who, *_ in events}) >= 2 + storm.available()
    assert {event for _, event, *_ in events} <= {"open", "import", "os.listdir", "os.scandir"}
    imported = {name.split(".")[0] for _, event, name, _ in events if event == "import"}
    assert "ortools" in imported
    assert not imported & {
        "pydantic_ai",
        "xllamacpp",
        "huggingface_hub",
        "tokenizers",
        "sqlalchemy",
    }

    opened = [(who, Path(user, path), flags) for who, e, path, flags in events if e == "open"]
    written = [(who, path) for who, path, flags in opened if flags & (os.O_WRONLY | os.O_RDWR)]
    # On Linux, Storm's input is only in memory.
    scratch = Path(os.devnull) if sys.platform == "linux" else user / "TMPDIR"
    for who, path in written:
        assert path == Path(os.devnull) or ("child.py" in who[0] and path.is_relative_to(scratch))
    installed = (sys.prefix, sys.base_prefix, Path(planproof.__file__).parent.parent, hooks)
    system = ("/proc", "/sys", "/usr/share/zoneinfo", os.devnull, scratch)
    elsewhere = {p for _, p, _ in opened if not any(map(p.is_relative_to, (*installed, *system)))}
    assert elsewhere == set()
