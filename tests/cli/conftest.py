import json
import sys
from dataclasses import dataclass

import pytest

from planproof.cli import main


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def text(self):
        """The output without its line breaks and alignment."""
        return " ".join(self.out.split())


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs the command in a scratch folder. Keyword arguments are files: plan_csv is plan.csv."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            (tmp_path / name.replace("_", ".")).write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys, "argv", ["planproof", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Done(stopped.value.code, *capsys.readouterr())

    return run
