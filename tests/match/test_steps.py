from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planproof.match import match
from planproof.plan import Line, Money, Plan, Step
from planproof.rules.matches import Assumption, Match

PRESUMED_NO = Match(False, "words", Assumption.PLAIN_WORDS)


def step(title, **fields):
    return Step(id="", title=title, **fields)


def matches(phrase, *steps, **fields):
    made = [step(one) if isinstance(one, str) else one for one in steps]
    made = [replace(one, id=f"s{at}") for at, one in enumerate(made)]
    found = match(Plan(**{"name": "plan", **fields}, steps=tuple(made)), [phrase], [])
    return [found.steps[phrase][one.id] for one in made]


def answers(phrase, *steps, **fields):
    return [found.answer for found in matches(phrase, *steps, **fields)]


@pytest.mark.parametrize(
    ("phrase", "title"),
    [
        ("washing the van", "Wash van"),
        ("sweep", "Floors swept"),
        ("line-up", "Lineup"),
        ("sound check", "Soundcheck"),
        ("café visit", "CAFE"),
        ("take her tablets", "Ida's tablets"),
        ("dr appt", "Dr appointment"),
        ("rehersal", "Rehearsal"),
        ("calibration", "Calibrate the scales"),
        ("second coat", "Varnish, coat 2"),
        ("sieving", "Sieve flour"),
        ("sketching session", "Sketch"),
        ("zoo", "Trip to the zoo"),
        ("bake", "Ada bakes the scones"),
        ("drop off the parcel", "Drop the parcel off"),
        ("board call", "Call with the board"),
        ("X-ray", "x ray"),
        ("G", "G"),
        ("会議", "会議"),
        ("🎉", "🎉"),
    ],
)
def test_the_same_words_in_another_form(phrase, title):
    assert answers(phrase, title) == [True]


@pytest.mark.parametrize(
    ("phrase", "title"),
    [
        ("round 1", "Round 2"),
        ("Job 3", "Job 31"),
        ("first coat", "2nd coat"),
        ("zone A", "Zone B"),
        ("A", "B"),
        ("nuts", "Nut-free cake"),
        ("alcohol", "Mixer (no alcohol)"),
        ("dairy", "Non-dairy shakes"),
        ("load van", "Unload van"),
        ("early shift", "Late shift"),
        ("outdoors", "Indoor picnic"),
    ],
)
def test_a_clear_conflict_is_no_without_any_assumption(phrase, title):
    assert matches(phrase, title) == [Match(False)]


@pytest.mark.parametrize(
    ("phrase", "title"),
    [
        ("museum", "Buy tickets for the museum"),
        ("dinner", "Book dinner"),
        ("dinner", "Cook dinner"),
        ("airport", "Drive to the airport"),
        ("interview", "Prepare for the interview"),
        ("interview", "Interview prep"),
        ("medication", "Collect medication"),
        ("painting", "Buy paint"),
        ("tiling", "Remove old tiles and carpet"),
        ("tennis", "Cancel tennis"),
        ("flight", "Book hotel and flight"),
    ],
)
def test_a_mention_is_unsure_alone_and_no_beside_the_thing_itself(phrase, title):
    assert answers(phrase, title) == [None]
    assert matches(phrase, phrase, title) == [Match(True), PRESUMED_NO]


def test_a_priced_booking_may_be_a_cost_of_the_thing():
    booking = step("Book flight", cost=Money(Decimal(300)))
    assert answers("flight", "Flight", booking) == [True, None]


def test_a_word_that_only_tells_the_time_is_not_a_match():
    assert (
        answers("lunch", "After-lunch walk", "Walk before lunch", "Post-lunch nap") == [False] * 3
    )


def test_the_verb_and_its_object_must_be_in_one_clause():
    assert answers("install door", "Install window and remove door") != [True]


def test_a_phrase_that_names_a_step_leaves_out_those_that_share_no_word():
    assert matches("retting", "Retting", "Scutching") == [Match(True), PRESUMED_NO]


def test_a_phrase_that_names_no_step_is_unsure():
    assert answers("retting", "Scutching", "Lunch") == [None, None]


def test_general_words_with_no_link_may_still_be_a_paraphrase():
    assert answers("sign off", "Demo", "Yoga") == [None, False]


def test_a_category_leaves_unknown_steps_unsure_even_when_it_names_one():
    found = matches("museum", "Toy museum", "Louvre", "Lunch", "Ca' Pesaro")
    assert found == [Match(True), Match(True, "lexicon"), Match(False, "lexicon"), Match(None)]


def test_a_tour_may_be_of_anything_unless_it_says():
    assert answers("museum", "Guided tour", "Kayak tour") == [None, False]


def test_a_meal_may_contain_anything():
    assert answers("nuts", "Dinner", "Tennis") == [None, False]
    assert answers("wine", "Dinner", "Chill the wine") == [None, True]


def test_contents_are_found_in_notes():
    dinners = [
        step("Dinner", notes=(note,)) for note in ("walnut salad", "no nuts", "nut-free cake")
    ]
    assert answers("nuts", *dinners) == [True, False, None]


def test_a_note_that_speaks_of_the_thing_prevents_no():
    assert answers("pills", "Pills", step("Lunch", notes=("pills afterwards",))) == [True, None]


def test_tags_and_category_columns_come_first():
    steps = step("Summit", tags=("Travel",)), step("Zorb", texts={"Type": "Supplies"}), "Zorb"
    assert matches("travel", *steps) == [Match(True, "tag"), PRESUMED_NO, Match(None)]


def test_a_priced_line_is_a_purchase():
    price = Money(Decimal(900))
    steps = step("Spectrometer", cost=price), step("Train fare", cost=price)
    assert answers("buy equipment", *steps) == [True, False]
    assert answers("equipment costs", *steps) == [True, False]


def test_other_fields_supply_a_missing_word():
    talks = step("Talk", who=("Prof. Okafor",)), step("Talk", who=("Tariq",))
    assert answers("faculty talk", *talks) == [True, None]


def test_the_parent_supplies_a_missing_word_but_does_not_name_the_step():
    steps = "Kitchen", step("Paint", parent="s0"), "Garage", step("Sweep", parent="s2")
    assert answers("paint kitchen", *steps)[1] is True
    assert answers("garage", *steps)[3] is not True


def test_the_occasion_of_the_whole_plan_goes_without_saying():
    assert answers("wedding dinner", "Dinner", "Welcome dinner", name="Our wedding") == [
        True,
        False,
    ]
    assert answers("wedding dinner", "Dinner", "Dinner") == [None, None]


def test_the_place_outweighs_what_is_usual():
    steps = "Picnic", step("Picnic", where="Main hall"), step("Talk", where="Courtyard"), "Talk"
    assert answers("outdoors", *steps) == [True, False, True, None]


def test_a_listed_resource_is_believed():
    steps = step("Set beams", uses={"Crane": Fraction(1)}), "Roofing", "Crane lift"
    assert answers("cranes", *steps) == [True, False, True]


@pytest.mark.parametrize("phrase", ["activities", "task", "things", "event", "jobs", "item"])
def test_generic_words_mean_every_step(phrase):
    assert answers(phrase, "Lunch", "Scutching") == [True, True]


def test_a_generic_word_that_the_plan_uses_as_a_tag_means_that_tag():
    steps = step("Gala", tags=("Event",)), step("Post", tags=("Admin",))
    assert answers("events", *steps) == [True, False]


@pytest.mark.parametrize("phrase", ["moves", "trip", "journey", "crossings"])
def test_a_step_from_one_place_to_another_is_a_move(phrase):
    assert answers(phrase, step("Ada with the goat", origin="West", destination="East")) == [True]


def test_alternatives():
    assert answers("lunch or tennis", "Lunch", "Tennis", "Nap") == [True, True, False]
    assert (
        answers("early or late shift", "Early shift", "Late shift", "Early run")[:2] == [True] * 2
    )


def test_a_near_spelling_of_an_unknown_word_is_never_no():
    assert answers("scutching", "Scutching", "Scuthcing", "Scotching") == [True, True, None]


def test_unread_lines_are_matched_but_name_nothing():
    lines = Line(3, "maybe retting??", "unread"), Line(4, "qq zz", "unread")
    assert answers("retting", "Scutching", lines=lines)[0] is None
    found = match(Plan(name="plan", steps=(step("Retting"),), lines=lines), ["retting"], [])
    assert found.step("retting", "line 3").answer is not False
    assert found.step("retting", "line 4") == PRESUMED_NO


PIECES = (
    "a A the no free non of to and or then after first 1 job eat buy - ( , / 's Ada lunch paint"
)
TEXTS = st.text(max_size=12) | st.lists(st.sampled_from(PIECES.split()), max_size=7).map(" ".join)


@given(TEXTS, TEXTS, st.sampled_from(["person", "place", "resource", "column", "value"]))
def test_any_text_gets_an_answer_and_means_itself(said, other, kind):
    steps = tuple(
        Step(
            id=str(at),
            title=text,
            who=(text,),
            where=text,
            uses={text: Fraction(1)},
            texts={text: text},
            tags=(other,),
            notes=(other,),
        )
        for at, text in enumerate((said, other))
    )
    found = match(Plan(name="plan", steps=steps), [said], [(kind, said)])
    assert found.steps[said].keys() == {"0", "1"}
    assert found.step(said, "0").answer is True
    assert not said or found.names[kind, said][said].answer is True


def test_a_review_of_a_step_is_not_that_step():
    found = answers("Design", "Design", "Design review", "Detailed design")
    assert found == [True, False, True]


def test_a_time_in_a_phrase_is_not_ignored():
    assert answers("9am bus", "9am bus", "10am bus", "Bus") == [True, False, False]
    assert answers("9am bus", "10am bus", "Bus") == [None, None]


def test_a_rota_may_leave_out_the_word_shift():
    assert answers("night shift", "Night", "Early", "Day") == [True, False, False]
    assert answers("shifts", "Night", "Early") == [True, True]


def test_a_visit_to_a_town():
    assert answers("visit Oslo", "Stay in Oslo", "Fly to Oslo", "Visit Rome") == [
        True,
        False,
        False,
    ]


def test_whose_it_is_matters():
    assert answers("Ida's pills", "Give Ida her pills", "Leo's pills") == [True, False]


def test_a_negated_activity_means_the_others():
    assert answers("non-sport activity", "Tennis", "Lunch", "Scutching") == [False, True, None]


@pytest.mark.parametrize(
    ("phrase", "title"),
    [("run", "Run payroll"), ("coffee", "Assemble coffee table"), ("meat", "Feed the lambs")],
)
def test_another_sense_of_the_word_is_not_yes(phrase, title):
    assert answers(phrase, title) != [True]


def test_numbered_steps_keep_the_numbers_that_are_asked_about():
    titles = [f"Order {number}" for number in range(500, 504)]
    assert answers("order 502", *titles) == [False, False, True, False]


def test_before_and_after_are_part_of_a_phrase():
    titles = "Check before flight", "Post-flight check", "Check"
    assert answers("pre-flight check", *titles) == [True, False, None]


@pytest.mark.parametrize(
    "title",
    [
        "Cake (no nuts, dairy or eggs)",
        "Dairy and nut free cake",
        "Cake free from eggs and dairy",
        "Cake for Ida, allergic to dairy",
        "Dairy-free day",
    ],
)
def test_a_denial_reaches_through_a_list(title):
    assert answers("dairy", title) == [False]


@pytest.mark.parametrize(
    ("phrase", "title"),
    [
        ("flight", "Non-stop flight"),
        ("delivery", "Skip delivery"),
        ("yoga", "Yoga (free)"),
        ("museum", "Museum free entry"),
    ],
)
def test_a_denial_reaches_no_further(phrase, title):
    assert answers(phrase, title) != [False]


@pytest.mark.parametrize("title", ["Yoga or nap", "Yoga (cancelled)", "Walk before lunch and yoga"])
def test_what_may_not_happen_is_unsure(title):
    assert answers("yoga", title) == [None]


def test_an_identifier_counts_wherever_it_stands():
    assert answers("P1", "P2 escorts P1", "P2 escorts P3") == [True, False]


def test_a_trade_in_the_name_of_a_sight_is_no_job():
    sight, job = answers("museum", "Tile Museum", "Tile the museum")
    assert sight and not job
