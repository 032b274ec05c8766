import pytest

from planproof.plan import Source
from planproof.workflow.defining import define_all
from planproof.workflow.facts import match_rules
from planproof.workflow.verifying import Verifier
from tests.read.reading import read

CHOIR = (
    "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Choir\nDTSTART:20270301T190000\nDURATION:PT1H\n"
    "RRULE:FREQ=WEEKLY{}\nEND:VEVENT\nEND:VCALENDAR"
)


@pytest.mark.parametrize(
    ("end", "sentence", "verdict"),
    [
        ("", "there is no step on 9 March 2027", "holds"),
        ("", "there is no step on 5 April 2027", "unknown"),
        ("", 'there is a "choir" on 5 April 2027', "unknown"),
        (";COUNT=4", "there is no step on 5 April 2027", "holds"),
    ],
)
def test_nothing_is_proved_of_days_that_were_not_read(end, sentence, verdict):
    plan = read(CHOIR.format(end))
    rules = define_all([Source(text=sentence)], [], [plan])
    (checked,) = Verifier(None, False, None).evaluate(plan, rules, match_rules(plan, rules)).rules
    assert checked.verdict == verdict
