"""Many questions at once: concurrency, failures, interrupts, usage and the cache."""

import asyncio
import json
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace

import pytest
from pydantic import BaseModel, field_validator

from planproof.models import Question, Usage, cache, choose_model, embedded, served
from planproof.models.endpoint import Endpoint
from planproof.plan import ModelError
from tests.models.server import HANG, KEY, Failure, ModelServer, Truncated, failing

# Only a fault makes a test wait this long.
PATIENCE = 60


class Echo(BaseModel):
    word: str


def stage(*words):
    return [Question("Repeat it.", word, Echo) for word in words]


def asked(request):
    return request["messages"][1]["content"]


def echo(request):
    return json.dumps({"word": asked(request)})


def words(answers):
    return [answer.word if isinstance(answer, Echo) else None for answer in answers]


def test_a_hosted_model_is_asked_a_few_at_once(monkeypatch):
    together, inside, most = threading.Barrier(4, timeout=PATIENCE), set(), []

    def reply(request):
        inside.add(asked(request))
        together.wait()
        most.append(len(inside))
        together.wait()
        inside.remove(asked(request))
        return echo(request)

    with ModelServer(reply, provider="openai") as server:
        answers = choose_model(server.use(monkeypatch)).ask_all(stage(*"abcdefgh"))
    assert words(answers) == list("abcdefgh")
    assert max(most) == 4


def test_answers_are_handed_over_as_they_arrive_on_the_callers_thread(monkeypatch):
    released, seen = threading.Event(), []

    def reply(request):
        if asked(request) == "slow":
            released.wait(PATIENCE)
        return echo(request)

    def on_answer(index, answer):
        seen.append((index, answer.word, threading.current_thread()))
        released.set()

    with ModelServer(reply, provider="openai") as server:
        answers = choose_model(server.use(monkeypatch)).ask_all(stage("slow", "fast"), on_answer)
    here = threading.current_thread()
    assert seen == [(1, "fast", here), (0, "slow", here)]
    assert words(answers) == ["slow", "fast"]


def test_a_model_on_this_machine_answers_in_turn_and_can_be_asked_in_between(monkeypatch):
    with ModelServer(echo) as server:
        model = choose_model(server.use(monkeypatch))
        model.ask_all(stage("a", "b"), lambda _, got: model.ask("Again.", got.word * 2, Echo))
    assert server.prompts == ["a", "aa", "b", "bb"]


def test_from_a_thread_and_from_a_running_event_loop(monkeypatch):
    async def inside_a_loop():
        return model.ask_all(stage("loop"))

    with ModelServer(echo) as server, ThreadPoolExecutor() as pool:
        model = choose_model(server.use(monkeypatch))
        assert words(pool.submit(model.ask_all, stage("thread")).result()) == ["thread"]
        assert words(asyncio.run(inside_a_loop())) == ["loop"]


def test_ctrl_c_stops_a_stage_and_keeps_what_had_arrived(monkeypatch):
    def interrupt(_):
        os.kill(os.getpid(), signal.SIGINT)
        return HANG

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with ModelServer(echo, interrupt, echo) as server:
        name = cached(server, monkeypatch)
        with pytest.raises(KeyboardInterrupt):
            choose_model(name).ask_all(stage("a", "b", "c"))
        signal.signal(signal.SIGINT, before)
        assert server.prompts == ["a", "b"]
        for thread in threading.enumerate():
            if thread.name == "planproof-model":
                thread.join(PATIENCE)
                assert not thread.is_alive()
        assert words(choose_model(name).ask_all(stage("a", "b", "c"))) == ["a", "b", "c"]
    assert server.prompts == ["a", "b", "b", "c"]


@pytest.mark.parametrize("failure", ["nonsense", Truncated("{"), Failure(500)])
def test_one_failure_loses_no_other_answer(monkeypatch, failure):
    with ModelServer(lambda request: failure if asked(request) == "b" else echo(request)) as server:
        answers = choose_model(server.use(monkeypatch)).ask_all(stage("a", "b", "c"))
    assert words(answers) == ["a", None, "c"]


@pytest.mark.parametrize("failure", ["401", "429", "hang"])
def test_a_failure_that_all_would_meet_ends_the_stage(monkeypatch, failure):
    monkeypatch.setenv("PLANPROOF_MODEL_PARALLEL", "2")
    seen = []
    with failing("openai", failure) as server:
        model = choose_model(server.use(monkeypatch))
        answers = model.ask_all(stage(*"abcdef"), lambda index, _: seen.append(index))
    assert all(isinstance(answer, ModelError) for answer in answers)
    assert len({str(answer) for answer in answers}) == 1
    assert sorted(seen) == [0, 1, 2, 3, 4, 5]
    assert set(server.prompts) <= {"a", "b"}


def test_an_answer_on_its_way_survives_a_refusal(monkeypatch):
    refused = threading.Event()

    def reply(request):
        return Failure(401) if asked(request) == "a" else refused.wait(PATIENCE) and echo(request)

    with ModelServer(reply, provider="openai") as server:
        model = choose_model(server.use(monkeypatch))
        assert words(model.ask_all(stage("a", "b"), lambda *_: refused.set())) == [None, "b"]


def test_a_long_wait_is_reported(monkeypatch):
    monkeypatch.setattr(served, "REPORT_EVERY", 0)
    reported, reports = threading.Event(), []

    def report(progress):
        reports.append(progress)
        if "1 of 2" in progress.stage:
            reported.set()

    with ModelServer(echo, lambda request: reported.wait(PATIENCE) and echo(request)) as server:
        choose_model(server.use(monkeypatch), report).ask_all(stage("a", "b"))
    assert reports[-1].kind == "detail"
    assert reports[-1].stage.endswith(" s, 1 of 2 answered")


def test_usage_counts_every_try_and_the_tokens_of_failures(monkeypatch):
    with ModelServer(Failure(429), "nonsense", echo, Truncated("{")) as server:
        model = choose_model(server.use(monkeypatch))
        assert words(model.ask_all(stage("a", "b"))) == ["a", None]
    assert replace(model.usage, seconds=0) == Usage(
        4, 0, 2, tokens_in=3, tokens_out=3, model=server.name
    )
    assert model.usage.seconds > 0


def test_usage_as_a_sentence():
    assert not choose_model("local").usage.used
    assert Usage(cached=1).used
    assert str(Usage(cached=1, model="local")) == "Model local: 1 answer from the cache."
    assert str(Usage(4, 2, 1, 5200, 830, 41.3, "local")) == (
        "Model local: 4 requests (1 retry) in 41 s, 5,200 tokens in and 830 out, "
        "2 answers from the cache."
    )


def test_the_token_budget_spans_stages(monkeypatch):
    monkeypatch.setenv("PLANPROOF_MODEL_TOKENS", "4")
    with ModelServer(echo) as server:
        model = choose_model(server.use(monkeypatch))
        model.ask_all(stage("a"))
        answers = model.ask_all(stage("b", "c"))
    assert words(answers) == ["b", None]
    assert answers[1].problem == "This run has used 4 tokens, and its budget is 4."
    assert "PLANPROOF_MODEL_TOKENS" in answers[1].advice
    assert server.prompts == ["a", "b"]


def cached(server, monkeypatch):
    name = server.use(monkeypatch)
    monkeypatch.delenv("PLANPROOF_MODEL_CACHE")
    return name


def test_only_valid_answers_are_kept_and_only_for_their_owner(monkeypatch):
    with ModelServer(echo, Truncated("{"), echo, provider="openai") as server:
        monkeypatch.setenv("PLANPROOF_MODEL_PARALLEL", "1")
        name = cached(server, monkeypatch)
        choose_model(name).ask_all(stage("a", "b"))
        [file] = cache.entries()
        again = choose_model(name)
        assert words(again.ask_all(stage("a", "b"))) == ["a", "b"]
    assert server.prompts == ["a", "b", "b"]
    assert (again.usage.cached, again.usage.requests) == (1, 1)
    assert KEY not in file.read_text()
    assert os.name == "nt" or (file.stat().st_mode | file.parent.stat().st_mode) & 0o077 == 0


class Louder(Echo):
    @field_validator("word")
    @classmethod
    def _louder(cls, word):
        return word + "!"


def test_any_difference_is_another_question(monkeypatch):
    [first] = stage("a")
    changes = {
        "instructions": "Say it.",
        "prompt": "b",
        "output_type": type("Other", (Echo,), {}),
        "examples": [("q", "r")],
        "max_tokens": 9,
        "temperature": 0.5,
        "presence_penalty": 1.0,
        "seed": 1,
    }
    assert changes.keys() == vars(first).keys()
    with ModelServer(echo) as server, ModelServer(echo) as other:
        name = cached(server, monkeypatch)
        for question in first, *(replace(first, **{k: v}) for k, v in changes.items()), first:
            choose_model(name).ask_all([question])
        choose_model(name + "-large").ask_all([first])
        choose_model(cached(other, monkeypatch)).ask_all([first])
    assert (len(server.requests), len(other.requests)) == (len(changes) + 2, 1)


def test_an_answer_that_would_read_back_differently_is_not_kept(monkeypatch):
    with ModelServer(echo) as server:
        model = choose_model(cached(server, monkeypatch))
        assert [model.ask("Say.", "a", Louder).word for _ in "12"] == ["a!", "a!"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:20],
        lambda text: "[]",
        lambda text: text.replace("plum", "pear"),
        lambda text: text.replace('"version": 1', '"version": 2'),
    ],
)
def test_a_damaged_entry_is_a_miss(monkeypatch, damage):
    with ModelServer(echo) as server:
        model = choose_model(cached(server, monkeypatch))
        model.ask_all(stage("plum"))
        [file] = cache.entries()
        file.write_text(damage(file.read_text()))
        assert words(model.ask_all(stage("plum")) + model.ask_all(stage("plum"))) == ["plum"] * 2
    assert len(server.requests) == 2


def test_the_cache_drops_what_was_unused_for_longest(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2 * 4096)
    with ModelServer(echo) as server:
        model = choose_model(cached(server, monkeypatch))
        model.ask_all(stage("a", "b"))
        for file in cache.entries():
            os.utime(file, (1, 1))
        for word in "acab":
            model.ask_all(stage(word))
    assert server.prompts == ["a", "b", "c", "b"]
    assert len(cache.entries()) == 2


def test_a_cache_that_is_off_or_unwritable_costs_only_requests(monkeypatch, tmp_path):
    with ModelServer(echo) as server:
        choose_model(server.use(monkeypatch)).ask_all(stage("a"))
        assert not cache.replies_folder().exists()
        (tmp_path / "file").touch()
        monkeypatch.setenv("PLANPROOF_CACHE", str(tmp_path / "file"))
        assert words(choose_model(cached(server, monkeypatch)).ask_all(stage("a"))) == ["a"]


def test_a_cached_stage_does_not_start_the_embedded_server(monkeypatch):
    starts = []

    def serve(*_):
        starts.append(1)
        return nullcontext(Endpoint(url=server.url, model="m", timeout=PATIENCE))

    monkeypatch.setattr(embedded, "fetch", lambda *_: None)
    monkeypatch.setattr(embedded, "serve", serve)
    with ModelServer(echo) as server:
        for _ in "12":
            with choose_model("local") as model:
                assert words(model.ask_all(stage("a", "b"))) == ["a", "b"]
    assert starts == [1]
