import json
import os
import pty
import subprocess
import sys
import termios
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from planproof.models import Question, carriers, choose_model
from planproof.models.pasted import find_answers
from planproof.plan import ModelError
from tests.models.chat_window import ChatWindow, names_in, reply_to

ONE, TWO = "q1-abc123", "q2-abc123"
OSLO, ROME = {"city": "Oslo"}, {"city": "Rome"}


class Trip(BaseModel):
    city: str


def stage(*prompts):
    examples = [("Where is the tower?", '{"city": "Pisa"}')]
    return [Question("Name the city.", prompt, Trip, examples) for prompt in prompts]


def cities(answers):
    return [answer.city if isinstance(answer, Trip) else None for answer in answers]


def found(reply, names=(ONE, TWO)):
    return {name: json.loads(text) for name, text in find_answers(reply, names).items()}


@pytest.fixture
def relay(tmp_path, monkeypatch):
    """Asks a stage through a folder, and gives the answers with the prompts that were carried."""
    monkeypatch.setattr(carriers, "SETTLED", 0)
    monkeypatch.setattr(carriers, "SETTLED_UNFINISHED", 0)

    def ask(questions, *replies):
        window = ChatWindow(tmp_path / "box", *replies)
        ask.model = choose_model(window.name, window.progress)
        return ask.model.ask_all(questions), window.prompts

    return ask


@pytest.mark.parametrize(
    "reply",
    [
        'Sure {happy to}!\n```json\n{"@1": {"city": "Oslo"}, "@2": {"city": "Rome"}}\n```\n:}',
        "{“@1”: {“city”: “Oslo”}, “@2”: {“city”:\xa0“Rome”}}",
        '{"@1": {"city": "Oslo",}, "@2": {\r\n"city": "Rome", // eternal\r\n},}',
        '**@1**\n```json\n{"city": "Oslo"}\n```\n### @2:\njson\nCopy code\n{"city": "Rome"}',
        '{"@2": {"city": "Rome"}, "@1": {"city": "Bonn"}} Sorry, I meant "@1": {"city": "Oslo"}',
        '\ufeff{"@1": \\{"city": \u200b"Oslo"\\}, "@2": {"city": "Rome"}',
    ],
)
def test_what_chat_windows_do_to_a_reply(reply):
    assert found(reply.replace("@1", ONE).replace("@2", TWO)) == {ONE: OSLO, TWO: ROME}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"there is no "swim" on Friday"', 'there is no "swim" on Friday'),
        ("“there is a \\“nap\\””", 'there is a "nap"'),
        ('"a “nap”, ] then \\_tea\\n"', "a “nap”, ] then _tea\n"),
        ('"http://a.example/,}"', "http://a.example/,}"),
    ],
)
def test_mending_leaves_the_words_alone(written, meant):
    assert found(f'"{ONE}": {{"say": [{written},],}}') == {ONE: {"say": [meant]}}


def test_a_missing_comma_does_not_join_two_texts():
    assert found(f'"{ONE}": {{"say": ["tea" "cake"]}}') == {}


@given(st.lists(st.text('ab "\\{}[],:/“”\n', max_size=6), max_size=3), st.data())
def test_a_cut_off_reply_gives_whole_answers_or_none(texts, data):
    answers = {ONE: {"say": texts}, TWO: {"say": texts[::-1], "n": 12}}
    reply = json.dumps(answers, ensure_ascii=False)
    assert found(reply) == answers
    cut = data.draw(st.integers(0, len(reply) - 2))
    kept = {ONE: answers[ONE]} if cut >= reply.index(f', "{TWO}') else {}
    assert found(reply[:cut]) == kept


def test_only_a_lone_answer_may_come_without_its_name():
    assert found('Here: {"city": "Oslo"}', [ONE]) == {ONE: OSLO}
    assert found('Here: {"city": "Oslo"}') == {}
    assert found('{"q1-ffffff": {"city": "Oslo"}}', [ONE]) == {}


def test_a_stage_is_one_prompt_that_says_each_thing_once(relay):
    questions = stage("Fjords?", "Popes? {{ 7 * 7 }}")
    answers, [prompt] = relay(questions, lambda prompt: reply_to(prompt, [OSLO, ROME]))
    assert cities(answers) == ["Oslo", "Rome"]
    once = ["Name the city.", "the tower", "Pisa", '"properties"', "Fjords?", "{{ 7 * 7 }}"]
    assert [prompt.count(text) for text in once] == [1] * len(once)


def test_faults_go_back_and_good_answers_stay(relay):
    answers, (first, second) = relay(
        stage("Fjords?", "Popes?", "Waltzes?"),
        lambda prompt: reply_to(prompt, [OSLO, {"city": 4}, {"city": "Vienna"}])[:-6],
        lambda prompt: reply_to(prompt, [ROME, {"city": "Vienna"}]),
    )
    assert cities(answers) == ["Oslo", "Rome", "Vienna"]
    assert names_in(second) == names_in(first)[1:]
    assert "Fjords" not in second
    for text in "Name the city.", "city: Input should be a valid string", "cut off":
        assert text in second
    assert (relay.model.usage.requests, relay.model.usage.retries) == (2, 1)


@pytest.mark.parametrize("reply", [lambda _: "I cannot help.", lambda prompt: prompt])
def test_tries_are_bounded_and_the_prompt_is_no_reply(relay, reply):
    [error], prompts = relay(stage("Fjords?"), reply)
    assert error.problem == "After 3 replies, 1 of 1 questions had no usable answer."
    assert len(prompts) == 3


class Doubts(BaseModel):
    doubts: tuple[str, ...] = ()


def test_an_object_of_another_shape_is_not_an_empty_answer(relay):
    [answer], prompts = relay(
        [Question("Any doubts?", "Tea at 3 am", Doubts)],
        lambda _: '{"answer": {"doubts": ["at night"]}}',
        lambda _: '{"doubts": ["at night"]}',
    )
    assert answer.doubts == ("at night",)
    assert "none of the fields" in prompts[1]


def test_a_reply_to_another_prompt_answers_nothing(relay):
    _, [old] = relay(stage("Fjords?"), lambda prompt: reply_to(prompt, [OSLO]))
    answers, _ = relay(
        stage("Popes?"), lambda _: reply_to(old, [OSLO]), lambda prompt: reply_to(prompt, [ROME])
    )
    assert cities(answers) == ["Rome"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_reply_file_as_editors_save_it(relay, encoding):
    answers, _ = relay(stage("Where?"), lambda _: "Voilà:\r\n{“city”: “Málaga”}".encode(encoding))
    assert cities(answers) == ["Málaga"]


def test_a_half_written_file_is_waited_for(relay, monkeypatch, tmp_path):
    monkeypatch.setattr(carriers, "SETTLED_UNFINISHED", 60)
    pieces = iter(["", ' {"ci', "", 'ty": "Oslo"', "}"])

    def write_more(_):
        [file] = (tmp_path / "box").glob("reply-*")
        file.write_text(file.read_text() + next(pieces))

    monkeypatch.setattr(carriers, "sleep", write_more)
    answers, prompts = relay(stage("Fjords?"), lambda _: "Here it is:")
    assert (cities(answers), len(prompts)) == (["Oslo"], 1)


def test_a_later_run_picks_up_the_replies_that_are_there(relay, monkeypatch, tmp_path):
    monkeypatch.setenv("PLANPROOF_MODEL_TIMEOUT", "0.05")
    questions = stage("Fjords?", "Popes?")
    answers, (_, follow_up) = relay(questions, lambda p: reply_to(p, [OSLO, {}]), lambda _: "")
    assert cities(answers) == ["Oslo", None]
    [empty] = [file for file in (tmp_path / "box").iterdir() if not file.stat().st_size]
    assert f"save the reply in {empty}, and run the command again" in answers[1].advice
    empty.write_text(reply_to(follow_up, [ROME]))
    answers, prompts = relay(questions)
    assert (cities(answers), prompts) == (["Oslo", "Rome"], [])


def test_a_folder_that_cannot_be_used(relay, tmp_path):
    (tmp_path / "box").touch()
    [error], _ = relay(stage("Fjords?"))
    assert error.file == str(tmp_path / "box")
    assert "Name a folder" in error.advice


def test_without_a_terminal_nothing_is_asked(capsys):
    with pytest.raises(ModelError, match="Use --model relay:FOLDER"):
        choose_model("relay").ask("Name the city.", "Fjords?", Trip)
    assert capsys.readouterr() == ("", "")


AT_TERMINAL = """
from pydantic import BaseModel
from planproof.cli.progress import watching
from planproof.models import Progress, Question, choose_model
class Trip(BaseModel):
    city: str
with watching() as progress:
    progress(Progress("Drafting"))
    for prompt in "Fjords? \\x1b[2J", "Fjords? \\x1b[2J", "Popes?":
        [answer] = choose_model("relay", progress).ask_all([Question("Name it.", prompt, Trip)])
        print(len(answer.city) if isinstance(answer, Trip) else answer.problem)
"""


def test_at_a_terminal_a_long_line_can_be_pasted():
    def read_until(words):
        seen = b""
        while words.encode() not in seen:
            seen += os.read(ours, 1 << 16)
        return seen.decode()

    ours, theirs = pty.openpty()
    modes = termios.tcgetattr(ours)
    command, environment = [sys.executable, "-c", AT_TERMINAL], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, text=True, env=environment
    ) as child:
        os.close(theirs)
        try:
            screen = read_until("Ctrl-D gives up.")
            [file] = (carriers.cache_folder() / "relay").iterdir()
            assert str(file) in screen
            assert "\x1b" not in screen.partition("Here is its prompt")[2]
            paste = "Of course.\n\n" + reply_to(file.read_text(), [{"city": "x" * 9000}]) + "\r"
            threading.Thread(target=os.write, args=(ours, paste.encode()), daemon=True).start()
            assert "Popes?" in read_until("Ctrl-D gives up.")
            os.write(ours, b"\x04")
            assert child.stdout.read() == "9000\n9000\nNo reply was pasted.\n"
        finally:
            child.kill()
    assert termios.tcgetattr(ours) == modes
    assert not file.exists()
    os.close(ours)
