import copy
import dataclasses
import json
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from planproof.plan import InputError
from planproof.rules import patterns
from planproof.rules.form import FORMS
from planproof.rules.sentence import Sentence
from planproof.store import Store, form
from planproof.store.lazy import lazily
from planproof.workflow import workspace as operations
from planproof.workflow.workspace.value import SavedRule, Workspace
from tests.store import samples


def stored_values(value):
    if type(value) in form.FIELDS:
        yield value
        value = tuple(getattr(value, field.name) for field in dataclasses.fields(value))
    for part in value if isinstance(value, tuple) else ():
        yield from stored_values(part)


@pytest.mark.parametrize("kind", form.FIELDS, ids=lambda kind: kind.__name__)
def test_every_field_is_in_the_form_and_used_by_the_sample(kind):
    fields = dataclasses.fields(kind)
    beside = {"name", "recalled"} if kind is Workspace else set()
    assert {field.name for field in fields} - beside == set(form.FIELDS[kind])
    used = [value for value in stored_values(samples.everything()) if type(value) is kind]
    for field in (field for field in fields if field.name != "recalled"):
        usual = field.default_factory() if callable(field.default_factory) else field.default
        assert any(getattr(value, field.name) != usual for value in used), field.name


def test_everything_comes_back(store, reopened):
    store.create(samples.everything())
    assert reopened().workspace == samples.everything()


def test_the_day_of_a_workspace_made_today_is_written_down(store):
    store.create(Workspace(name="w", today=date.today()))
    (document,) = json.loads(store.export())["parts"].values()
    assert document["today"] == store.open().workspace.today.isoformat()


def test_every_kind_of_sentence_comes_back(store, reopened):
    examples = [
        cls.example for cls in FORMS if issubclass(cls, Sentence) and hasattr(cls, "example")
    ]
    assert len(examples) > 30 and patterns.RawLtl.example
    rules = tuple(SavedRule(id=f"r{n}", rule=samples.rule(e)) for n, e in enumerate(examples, 1))
    store.create(Workspace(name="w", rules=rules, rules_made=len(rules)))
    assert reopened().workspace.rules == rules


def test_a_sentence_that_no_longer_parses_is_an_unread_rule(store, reopened):
    class Bygone:
        def __str__(self):
            return '"tea" is whenever'

    whole = samples.everything()
    pills, *others = whole.rules
    choice = replace(pills.ambiguity.choices[0], sentence=Bygone())
    pills = replace(
        pills,
        rule=replace(pills.rule, sentence=Bygone()),
        ambiguity=replace(pills.ambiguity, choices=(choice,)),
    )
    store.create(replace(whole, rules=(pills, *others)))
    unread, *rest = reopened().workspace.rules
    assert (unread.rule.sentence, unread.rule.confirmed, unread.ambiguity) == (None, False, None)
    assert unread.rule.text == pills.rule.text
    assert '"tea" is whenever' in unread.rule.advice
    assert rest == others


def test_bytes_that_were_no_text_do_not_cost_the_workspace(store, reopened):
    store.create(Workspace(name="caf\udce9", request="caf\udce9"), "Started caf\udce9")
    assert reopened().workspace.request == "caf?"


def test_what_could_not_be_opened_again_is_not_saved(store):
    saved = store.create(samples.everything())
    version = saved.workspace.versions[0]
    far = replace(version.plan, span=replace(version.plan.span, first_date=date(9500, 1, 1)))
    with pytest.raises(InputError, match="This plan cannot be saved"):
        store.save(saved.workspace.with_version(replace(version, plan=far)), "x", saved.revision)
    assert store.open() == saved


@pytest.mark.parametrize(
    "use",
    [
        lambda lazy, plain: lazy == plain,
        lambda lazy, plain: plain == lazy,
        lambda lazy, plain: hash(lazy) == hash(plain),
        lambda lazy, plain: repr(lazy) == repr(plain),
        lambda lazy, plain: replace(lazy) == plain,
        lambda lazy, plain: copy.deepcopy(lazy) == plain,
    ],
)
@pytest.mark.parametrize("plain", [samples.plan("p1"), samples.rule('there is a "tea"')])
def test_a_lazy_value_is_the_same_as_a_plain_one(plain, use):
    built = []
    lazy = lazily(type(plain), lambda: built.append(1) or replace(plain))
    assert isinstance(lazy, type(plain)) and not built
    assert use(lazy, plain)
    assert type(lazy) is type(plain) and built == [1] and "_build" not in vars(lazy)


def test_opening_and_saving_load_neither_alembic_nor_the_parser(tmp_path):
    with Store(tmp_path) as store:
        store.create(samples.with_plan(samples.with_rule(Workspace(name="w"), "tea")))
    script = f"""
import sys, dataclasses
from planproof.store import Store
store = Store({str(tmp_path)!r})
saved = store.open()
store.save(dataclasses.replace(saved.workspace, picked="p1"), "Picked", saved.revision)
print([name for name in ("alembic", "lark") if name in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")


def test_what_the_operations_make_comes_back(store, reopened):
    """Common sense and feedback are stored as sentences, though nobody ever typed them."""
    request = "On 8 May 2027: lunch (1 hour), a walk (1 hour), tea (30 min). Nothing before 9am."
    with operations.Engines("none") as engines:
        made = operations.change_settings(operations.start("w", request, engines=engines), count=1)
        made = operations.make_plans(made, engines)
        made = operations.revise(made, "p1", "move the walk to 3pm; add a nap after tea", engines)
    assert made.rules and made.versions[-1].asked and made.versions[-1].defaults
    store.create(made)
    assert reopened().workspace == made


def test_version_two_opens_for_ever(store):
    data = (Path(__file__).parent / "frozen" / "export-2.json").read_bytes()
    store.import_from(data, "export-2.json")
    workspace = store.open().workspace
    assert workspace.glossary == ("meds means pill", "the morning is 7 to 11")
    assert workspace.standing[0] == "Staff are Zoë and Bo."
    assert (workspace.rules[0].first_text, workspace.rules[0].first_strength) == (
        "pills after meals",
        "low",
    )
    with pytest.raises(InputError, match="glossary entry"):
        store.import_from(data.replace(b"meds means pill", b"bananas"), "bad.json", "other")
