"""Web pages, pasted HTML, and markup inside Markdown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planproof.plan import InputError
from planproof.read.html import looks_like_html
from tests.read.reading import read, summary, titles

WORD_ITEM = (
    "<p class=MsoListParagraph style='mso-list:l0 level{} lfo1'>"
    "<span style='mso-list:Ignore'>·</span>{}</p>"
)
CARD = "<div><div>{}</div><h3>{}</h3><div class='room'>Aula</div><p>Come and see it all.</p></div>"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            "<table><tr><th>Time<th>Main Hall<th>Room B<tr><td>9:00–10:00<td colspan=2>Opening"
            "<tr><td>10:00–11:00<td rowspan=2>Pottery<td>Poems<tr><td>11:00–12:00<td>Maps</table>",
            [
                "Pottery | 10:00 | 12:00 | Main Hall",
                "Poems | 10:00 | 11:00 | Room B",
                "Maps | 11:00 | 12:00 | Room B",
                "Opening | 09:00 | 10:00",
            ],
        ),
        (
            "<table><tr><th>Day<th>Time<th>Task<th>Cost<tr><td rowspan=2>Mon<td>9am<td>Fort"
            "<td rowspan=2>$30<tr><td>1pm<td>Maze<tr><td>Tue<td>9am<td>Boat<td>$5</table>",
            ["Fort | Mon 09:00 | $30", "Maze | Mon 13:00", "Boat | Tue 09:00 | $5"],
        ),
        (
            "<table><tr><th><th>Mon<th>Tue<tr><th>9:00<td>Art<br>Room 2<td>Music<br>Room 3"
            "<tr><th>11:00<td colspan=2>Break</table>",
            [
                "Art | Mon 09:00 | Room 2",
                "Music | Tue 09:00 | Room 3",
                "Break | Mon 11:00",
                "Break | Tue 11:00",
            ],
        ),
        (
            "<table><tr><td>Before<td>Survey<tr><td>9:00<td>Dig<tr><td>10:00<td>Plant</table>",
            ["Survey", "Dig | 09:00", "Plant | 10:00"],
        ),
        (
            "<div><table><tr><th>Time<th>Task<th>Who<tr><td>9.00<br>9.30<td>Dig<td>Ana<br>Ben"
            "</table><aside>3 July: Fair"
            "</aside><div id=footer>Open Mon–Fri 9am–5pm</div></div>",
            ["Dig | 09:00 | 09:30 | Ana+Ben"],
        ),
        (
            "<dl><dt>10:00<dd>Welcome<dt>11:00 – 12:00<dd>Tour<dd>Bring a coat</dl>",
            ["Welcome | 10:00", "Tour | 11:00 | 12:00"],
        ),
        (
            CARD.format("9:00 AM - 9:45 AM", "Opening") + CARD.format("10:00 AM", "Closing"),
            ["Opening | 09:00 | 09:45 | Aula", "Closing | 10:00 | Aula"],
        ),
        (
            "<ul><li><span>09:00</span><span>Welcome</span><li><span>9:</span><span>30 Talk</span>",
            ["Welcome | 09:00", "Talk | 09:30"],
        ),
        (
            "<table><tr><td><table><tr><td><h1>4 June 2027</h1><div>9am Scan<br>11am Talk</div>",
            ["Scan | 2027-06-04T09:00", "Talk | 2027-06-04T11:00"],
        ),
        (
            "<p class=MsoNormal><b>Monday</b></p>"
            + WORD_ITEM.format(1, "9:00\nStrip paper")
            + WORD_ITEM.format(2, "Go slowly")
            + WORD_ITEM.format(1, "11:00 Paint &lt;b&gt; a*b*c"),
            ["Strip paper | Mon 09:00", "Paint <b> a*b*c | Mon 11:00"],
        ),
    ],
)
def test_layouts(html, expected):
    plan = read(html, "page.html")
    assert [summary(plan, step) for step in plan.steps] == expected
    assert plan.unread == ()


def test_what_is_not_shown_is_left_out_and_its_times_are_reported():
    plan = read(
        "<html><body><nav>8:00 Home</nav><script>'7:00 x'</script><p>9:00 Dig<p hidden>9:30 Hide"
        "<div role=tabpanel hidden>10:00 Plant</div><p><s>11:00 Weed</s><footer>Open 9am–5pm",
        "pasted",
    )
    assert titles(plan) == ["Dig", "Plant"]
    left_out = ["8:00 Home", "9:30 Hide", "11:00 Weed", "Open 9am–5pm"]
    assert [guess.split('"')[1] for guess in plan.guesses] == left_out


def test_messages_quote_the_page_since_its_lines_have_no_numbers():
    with pytest.raises(InputError, match='At "2pm-1pm Pour": ') as caught:
        read("<ul><li>9am Dig<li>2pm-1pm Pour</ul>", "page.html")
    assert caught.value.line is None
    assert '"1:00 Eat" starts at 13:00' in read("<p>9:00 Dig<p>1:00 Eat", "page.html").guesses[0]


def test_html_inside_markdown():
    text = (
        "# Retreat\n<details><summary>Friday</summary>\n\n- <s>7pm Quiz</s> 8pm <i>Supper</i>\n"
        "</details>\n\n<h2>Saturday</h2>\n<table>\n<tr><th>Time<th>What\n<tr><td>9:00<td>Hike\n"
        "</table>\n"
    )
    plan = read(text, "plan.md")
    assert [summary(plan, step) for step in plan.steps] == [
        "Supper | Fri 20:00",
        "Hike | Sat 09:00",
    ]


@pytest.mark.parametrize(
    ("cell", "title"),
    [
        (r"\<b\>", "<b>"),
        ("&lt;b&gt;", "<b>"),
        (r"a\*b\*c", "a*b*c"),
        (r"a \| b", "a | b"),
        (r"a\\", "a\\"),
        (r"\&amp;", "&amp;"),
        (r"\[a\](b)", "[a](b)"),
    ],
)
def test_escapes_in_a_markdown_table_stay_text(cell, title):
    plan = read(f"| Task | Start |\n|---|---|\n| {cell}| 9:00 |", "plan.md")
    assert [summary(plan, step) for step in plan.steps] == [f"{title} | 09:00"]


def test_markdown_that_opens_with_a_tag_is_not_a_page():
    assert looks_like_html("<meta charset='utf-8'><p>9:00 Dig</p>\n")
    assert not looks_like_html("<p align=center>Plan</p>\n\n- 9:00 Dig\n")


def test_tags_that_are_never_closed():
    assert titles(read("<div>" * 3000 + "9:00 Dig", "page.html")) == ["Dig"]


@settings(max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *("<table>", "</table>", "<tr>", "<td>", "<th>", "<td rowspan=3 colspan=0x>"),
                *("<td colspan=2>", "<ul>", "<li>", "<dl><dt>", "<dd>", "<div>", "</div>", "<br>"),
                *("<h2>", "<b>", "<pre>\n", "<!--", "|", "\\", "Time", "Mon", "Tue", "9:00", "Dig"),
                *("T-30", "$5", " "),
            ]
        ),
        max_size=40,
    ),
    st.sampled_from(["page.html", "plan.md"]),
)
def test_any_tags(parts, name):
    try:
        assert all(titles(read("".join(parts), name)))
    except InputError as error:
        assert error.advice


@pytest.mark.parametrize("kept", [-6, -9, -14])
def test_a_page_that_is_cut_off_is_refused(kept):
    page = "<ul><li>9:00 Dig</li><li>11:00 Sow</li></ul>"
    with pytest.raises(InputError, match="cut off"):
        read(page[:kept], "plan.html")
