"""The real thing, with the smallest SmolLM2. The first run downloads 270 MB."""

import subprocess
from typing import Literal

import httpx2
import platformdirs
import pytest
from pydantic import BaseModel, Field

from planproof.draft import ask_for_outline
from planproof.models import choose_model, embedded
from planproof.models.progress import ignore
from planproof.plan import HOUR, Hours, ModelError, Request, Span
from planproof.rules import Rule
from planproof.workflow.facts import match_rules

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"


class Words(BaseModel):
    answer: str = Field(max_length=60)


class Capital(BaseModel):
    capital: Literal["Berlin", "Madrid", "Paris", "Rome"]


@pytest.fixture
def small_model(monkeypatch):
    kept = platformdirs.user_cache_path("planproof", appauthor=False) / "tests"
    monkeypatch.setenv("PLANPROOF_CACHE", str(kept))
    monkeypatch.setenv("PLANPROOF_MODEL_CACHE", "0")
    # Threads that wait for one another crawl when other tests share the cores.
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")
    monkeypatch.setattr(embedded, "CHAT_MODEL", SMALLEST)
    return embedded.fetch(SMALLEST, ignore)


@pytest.fixture
def children(monkeypatch):
    started, popen = [], subprocess.Popen

    def start(command, **options):
        child = popen(command, **options)
        if command[-1].endswith("llama_server.py"):
            started.append(child)
        return child

    monkeypatch.setattr(subprocess, "Popen", start)
    return started


def capital(model, country):
    question = f"What is the capital of {country}?"
    return model.ask("Answer in JSON.", question, Capital, max_tokens=40).capital


def test_typed_answers_from_one_quiet_server(small_model, children, capfd):
    with choose_model("local") as model:
        assert children == []
        assert capital(model, "France") == "Paris"
        assert "Tokyo" in model.ask("Answer.", "What is the capital of Japan?", Words).answer
        with pytest.raises(ModelError, match="too long for the model"):
            capital(model, "very " * 5000 + "far away")
    [child] = children
    assert child.poll() is not None
    assert capfd.readouterr() == ("", "")


def test_llama_cpp_holds_even_a_tiny_model_to_the_form_of_a_draft(small_model):
    request = Request(text="a party", span=Span("clock", hours=Hours(14 * HOUR, 16 * HOUR)))
    with choose_model("local") as model:
        budget = Rule(text="spend about $50", sentence=None)
        outline = ask_for_outline(request, [budget], [], 0, None).ask(model)
    tasks = outline.mended(lambda plan: match_rules(plan, [budget]))
    assert {task.step.cost.currency for task in tasks} == {"$"}
    assert sum(task.step.duration.low for task in tasks) <= 2 * HOUR


def test_a_server_that_dies_is_reported_and_then_replaced(small_model, children):
    with choose_model(f"local:{small_model}") as model:
        capital(model, "France")
        children[0].kill()
        children[0].wait()
        with pytest.raises(ModelError, match=r"is not answering\. It may have run out of memory"):
            capital(model, "France")
        assert capital(model, "France") == "Paris"


def test_the_server_needs_its_key_and_ends_with_its_parent(small_model, children):
    with embedded.serve(small_model, 60, ignore) as endpoint:
        assert endpoint.address.startswith("127.0.0.1:")
        reply = httpx2.post(f"{endpoint.url}/chat/completions", json={}, trust_env=False)
        assert reply.status_code == 401
        children[0].stdin.close()
        assert children[0].wait(60) == 0


def test_a_truncated_model_file(small_model, tmp_path, capfd):
    file = tmp_path / "cut.gguf"
    file.write_bytes(small_model.read_bytes()[:3_000_000])
    with choose_model(f"local:{file}") as model, pytest.raises(ModelError) as caught:
        capital(model, "France")
    assert caught.value.file == str(file)
    assert "the file is damaged" in caught.value.problem
    assert capfd.readouterr() == ("", "")
