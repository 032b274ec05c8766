import re
from pathlib import Path

import pytest

from docs.generate import refreshed

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_generated_parts_are_current_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert refreshed(text) == text, "run python docs/generate.py"
    links = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    "code",
    re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S),
    ids=["one call", "workspace"],
)
def test_the_python_examples_run(code):
    names = {}
    exec(code, names)
    assert names["report"].verdict == "holds"
