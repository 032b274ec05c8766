"""Lines of text with their markup taken off, and what the markup said."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from planproof.formats import Row
from planproof.plan import InputError
from planproof.plan.written import DAY_PART
from planproof.read.patterns import pattern
from planproof.read.text.chats import without_chat_frame
from planproof.read.text.tables import table_at
from planproof.read.when.scan import with_colons

Form: TypeAlias = Literal["heading", "bold", "bullet", "number", "plain", "table"]

LONGEST_LINE = 5_000
# Words that number the sentences of a plan told in prose.
IN_TURN = r"(?:(?:first|next|last|second|third),|then,?|after that,?|finally,?|lastly,?)\s+"
_PICTURES = (
    "[\U0001f000-\U0001faff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\u2139\u203c\u2049\u20e3"
    "\ufe0e\ufe0f\u200b-\u200f\u2060\U000e0020-\U000e007f]+"
)
_BULLET = (
    r"(?:[-*+–—>]\s+|[•◦▪▫‣●○■□☐☑►▶➤→·]\s*|-(?=[^\W\d])"
    r"|-(?=[0-9]{1,2}(?::|\s?[ap]m|ish| (?!min|h(?:ou)?r|day|week|[mhd]\b)[a-z]))|"
    r"(?=\[[ x]\]\s))"
)
_NUMBER = (
    r"(?:\(?([0-9]{1,3})(?:[.)]\s+|\)|\.(?=[^\W\d])|\ufe0f?\u20e3\s*)|(?-i:[a-z])\)\s+"
    r"|(?:step|move|trip|crossing|stage|task|leg)\s*#?([0-9]{1,3})\s*[:.)–—-]\s*)"
)
_DOTTED_DATE = r"[0-9]+\.(?:[0-9]{1,2}\.|\s[0-9]{1,2}\.(?:\s|$|[0-9]{4}))"
_TAG = (
    r"</?(?:span|[abipu]|em|strong|div|small|big|su[bp]|mark|font|center|code|kbd|abbr|time|img"
    r"|input|label|ins|[uo]l|li|hr|details|summary)(?:[\s/][^<>]*)?>"
)
_ESCAPED = r"\\([!-/:-@\[-`{-~])|&#?\w{2,8};"
# Most lines have nothing that `plain` would change.
_MARKED = r"[^\w ,.:;/'$£€–()-]|_|\.\.|hrs|  | [,:)]|\( |^:"
# Characters from here on mean nothing, so they can stand in for others.
_PRIVATE = 0xF0000
_RULE = r"[-=_*~—─━═+|:\s.]*"
# In a text that shows no sign of zones, "9:00 CT scan" and "8:00 PT" have none.
_ZONED = (
    r"\b(?-i:E[SD]?T|[CMP][SD]T|UTC|GMT)\b|time ?zone|\btimes\b"
    r"|[0-9m] (?-i:([CMP]T))\b(?s:.{0,400}?)[0-9m] \1\b"
)
_NO_ZONE = r"(?:(?<=[0-9]{2})|(?<=[0-9 ][ap]m)) +(?=(?-i:[CMP]T)\b(?! ?[-–—:|)]))"
# A diagram of any kind in its fence, or a file that is nothing but a chart.
DIAGRAM = (
    r"(?m)^ {0,3}```(?:mermaid|\s{0,9}gantt *$)[^`]*(?:```|\Z)"
    r"|\A\s*gantt *\n(?=[^`]*dateFormat)[^`]*"
)
_NO_CONTENT = r"(?:```|~~~).*|\[[^\]]+\]:\s+\S+.*|\{[{%].*[%}]\}|\[\[toc\]\]|~~.*~~"


@dataclass(slots=True)
class TextLine:
    number: int
    raw: str
    text: str
    form: Form
    indent: int = 0
    # Of a heading: 1 for "#".
    level: int = 0
    after_gap: bool = False
    after_rule: bool = False
    numbered: bool = False
    # Phrases in bold, which often mark where a title ends.
    bold: tuple[str, ...] = ()
    # It opens with a light bulb or a warning sign, or is all in italics.
    aside: bool = False
    rows: tuple[Row, ...] = ()


def plain(text: str) -> str:
    """Without emphasis, links, tags and emoji. What is escaped, or an entity, stays as it is."""
    if not pattern(_MARKED).search(text):
        return text.strip()
    kept: dict[str, str] = {}

    def keep(found: re.Match[str]) -> str:
        character = found[1] or html.unescape(found[0])
        if character.isspace() or character == found[0]:
            return character
        return kept.setdefault(character, chr(_PRIVATE + len(kept) % 0xFFFF))

    text = _without_marks(pattern(_ESCAPED).sub(keep, text))
    return text.translate({ord(stand_in): character for character, stand_in in kept.items()})


def _without_marks(text: str) -> str:
    text = pattern(r"<br\s*/?>|</li>\s*<li>").sub("; ", text)
    text = pattern(
        r"!\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\])|~~[^~]+~~|\[\^?[0-9]+\]"
        r"|<(s|del|strike)>[^<]*</\1>|(?<!\S):(?-i:[a-z_]{3,30}):(?!\S)"
    ).sub("", text)
    text = pattern(r"\[([^\[\]]+)\](?:\([^()\s]*\)|\[[^\[\]]*\])").sub(r"\1", text)
    text = pattern(_TAG).sub("", text)
    text = pattern(r"\*+(?=\S)|(?<=\S)\*+|`+|(?<!\w)_+(?=\S)|(?<=[^\s_])_+(?!\w)").sub("", text)
    text = pattern(r"[➡➔➜⟶⇒]|-{1,2}>|=>|(?<=[0-9m] )>(?= [0-9]+[:.h])").sub("→", text)
    text = pattern(r" >(?= [^\W\d])").sub(" →" if text.count(" > ") == 1 else " ·", text)
    text = pattern(r"(?<=\w)\.{2,3} ").sub(" - ", text)
    text = pattern(r"(?<=\S)\s*📍\s*(?!\w+:)").sub(" @ ", text)
    text = pattern(r"(?<=[\w)])\s+(?=[👤👥💰💵💶💷⏱⏰🕒⏳])").sub(" · ", text)
    text = with_colons(pattern(_PICTURES).sub(" ", text))
    text = pattern("[‐‑−]").sub("-", text)
    return pattern(r"\s+(?=[,:)])|(?<=\()\s+").sub("", " ".join(text.split()))


def text_lines(text: str, file: str) -> list[TextLine]:
    """Every line that says something. A table is one line, which holds its rows."""
    raws = _without_diagrams(_without_comments(without_chat_frame(text))).split("\n")
    if not pattern(_ZONED).search(text):
        raws = [
            pattern(_NO_ZONE).sub(" - ", raw) if "T" in raw and "|" not in raw else raw
            for raw in raws
        ]
    written = text.split("\n")
    lines: list[TextLine] = []
    gap, ruled, index = True, False, _after_front_matter(raws)
    while index < len(raws):
        raw = raws[index]
        if len(raw) > LONGEST_LINE:
            raise InputError(
                f"This line is longer than {LONGEST_LINE:,} characters.",
                "Put each step on a line of its own.",
                file=file,
                line=index + 1,
            )
        if table := table_at(raws, index):
            rows = tuple(replace(row, cells=tuple(map(_cell, row.cells))) for row in table[0])
            lines.append(TextLine(index + 1, raw, "", "table", after_gap=gap, rows=rows))
            gap, ruled, index = False, False, table[1]
            continue
        index += 1
        line = _line(index, raw)
        if line is None:
            underline = pattern(r"\s*(?:={3,}|-{3,})\s*").fullmatch(raw)
            if underline and not gap and lines[-1].form == "plain" and lines[-1].after_gap:
                lines[-1].form = "bold"
            else:
                ruled = ruled or bool(pattern(r"\s*(?:[-*_]{3,}|—+)\s*").fullmatch(raw))
            gap = True
            continue
        line.after_rule, ruled = ruled, False
        line.after_gap, line.raw, gap = gap, written[index - 1].strip(), False
        lines.append(line)
    told = [line for line in lines if line.form == "plain" and pattern(IN_TURN).match(line.text)]
    for line in told if len(told) > 1 or len(lines) == 1 else ():
        line.form, line.numbered, line.text = (
            "number",
            True,
            pattern(f"^{IN_TURN}").sub("", line.text),
        )
    return lines


def _without_comments(text: str) -> str:
    opened = pattern(r"(?<!\\)<!--").split(text)
    kept = [opened[0]]
    for part in opened[1:]:
        comment, closed, rest = part.partition("-->")
        kept.append("\n" * comment.count("\n") + rest if closed else comment)
    return "".join(kept)


def _without_diagrams(text: str) -> str:
    return pattern(DIAGRAM).sub(lambda found: "\n" * found[0].count("\n"), text)


def _after_front_matter(raws: list[str]) -> int:
    if raws[0].strip() != "---" or not pattern(r"(?-i:[a-z_]+):").match("".join(raws[1:2])):
        return 0
    return next((n + 1 for n, raw in enumerate(raws[:60]) if n and raw.strip() == "---"), 0)


def _line(number: int, raw: str) -> TextLine | None:
    spaced = pattern(r"^\s*(?:>\s?)+").sub("", raw)
    body = spaced.strip()
    indent = spaced[: len(spaced) - len(spaced.lstrip())].expandtabs(4)
    line = TextLine(number, raw, "", "plain", len(indent))
    if marks := pattern(r"(#{1,6})(?:\s+|(?=[^\W\d]))").match(body):
        line.form, line.level, body = "heading", len(marks[1]), body[marks.end() :].rstrip("# ")
    elif bullet := pattern(_BULLET).match(body):
        line.form, body = "bullet", body[bullet.end() :]
    body = pattern(r"^\[[ x]\]\s+").sub("", body)
    if pattern(_RULE).fullmatch(body) or pattern(_NO_CONTENT).fullmatch(body):
        return None
    unpictured = pattern(_PICTURES).sub("", body).strip()
    wrapped = pattern(
        r"(\*\*|__)(?:(?!\1).)+\1:?(?:\s*\(.*\))?|={2,}.+={2,}|-{2,}.+-{2,}"
    ).fullmatch(unpictured)
    if wrapped and line.form == "plain":
        line.form, body = "bold", body.strip("=- ")
    line.bold = tuple(plain(words).rstrip(":") for words in pattern(r"\*\*(.+?)\*\*").findall(body))
    line.aside = bool(
        pattern(r"[*_]*[💡⚠ℹ]").match(body) or pattern(r"([*_])[^*_]+\1").fullmatch(unpictured)
    )
    keycap = pattern("[0-9]\ufe0f?\u20e3").match(body)
    # Columns lined up with spaces or tabs are fields.
    body = pattern(
        r"(?<=[^\s.!?:,*–—-])(?<!^[0-9]\))(?:\s{3,}| ?\t\s?|\s?\.{4,}\s?)(?=[^\s–—-])"
    ).sub(" · ", body[keycap.end() if keycap else 0 :])
    # "**Afternoon** Market" has a time, and "Afternoon tea" has none.
    body = pattern(rf"^(\*\*{DAY_PART})(?=\*\* (?-i:[A-Z]))").sub(r"\1:", body)
    # As in YAML.
    line.text = plain(pattern(r"""^([\w ]{1,20}: )(["'])([^"']*)\2,?$""").sub(r"\1\3", body))
    counted = pattern(_NUMBER).match(line.text)
    if counted and pattern(_DOTTED_DATE).match(line.text):
        counted = None
    if counted or keycap:
        line.numbered, line.text = True, line.text[counted.end() if counted else 0 :]
        line.form = "number" if line.form in ("plain", "bullet") else line.form
    return line if pattern(r"\w").search(line.text) else None


def _cell(text: str) -> str:
    return "yes" if text.strip(" \ufe0f") in ("✅", "✔", "✓", "☑") else plain(text)
