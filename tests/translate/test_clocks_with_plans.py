"""What a plan changes about times, lengths and spelling."""

import pytest

from planproof.translate import translate
from tests.translate.tables import plan_of

FETE = plan_of(
    ("Raffle", {"where": "Marquee", "who": ("Osei",)}),
    ("Puppet rehearsal", {"where": "Annexe", "who": ("Wren",)}),
    ("Nature trail", {"who": ("Osei",)}),
    ("Kiosk", {"who": ("Wren",)}),
    *(("Weeding", {"day": day}) for day in range(3)),
    days=3,
)


@pytest.mark.parametrize(
    ("english", "sentence"),
    [
        ("no puppet rehaersal after 5pm", 'there is no "puppet rehearsal" after 17:00'),
        ("no trial after 5pm", 'there is no "trial" after 17:00'),
        (
            "The raffle is at 3pm in the marquee",
            '"raffle" starts at 15:00 and "raffle" is at "marquee"',
        ),
        (
            "Raffle: Monday, 3pm, in the Marquee",
            '"raffle" starts at 15:00 on Monday and "raffle" is at "Marquee"',
        ),
        (
            "two scouts on the kiosk from 10 to 4",
            'at least 2 people are on "kiosk" from 10:00 to 16:00',
        ),
        ("Weeding gets at least 5 hours", 'the total duration of "weeding" is at least 5 hours'),
        ("Weeding gets at least 1 hour", '"weeding" lasts at least 1 hour'),
    ],
)
def test_the_plan_helps_to_read(english, sentence):
    assert str(translate(english, plans=[FETE]).sentence) == sentence


@pytest.mark.parametrize(
    "english",
    ["Wren is on the kiosk on Monday and she can't leave", "Wren works Monday, then she's off"],
)
def test_someone_who_is_there_is_not_taken_to_be_away(english):
    assert "no step with Wren" not in str(translate(english, plans=[FETE]).sentence)
