"""A profile as a text file that people can read, edit and share."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast

from planproof.explain import Gap
from planproof.formats.text import decode_text, tidy_text
from planproof.plan import InputError
from planproof.rules import Strength, parse_sentence
from planproof.rules.patterns import Meaning
from planproof.translate.glossary import read_term
from planproof.workflow.reuse.profiles import KeptRule, Profile
from planproof.workflow.step_fields import yes_or_no
from planproof.workflow.workspace.strictness import level_of
from planproof.workflow.workspace.value import Answer

VERSION = 1
MOST_ENTRIES = 2000
_SECTIONS = ("people", "tasks", "task table", "rules", "glossary", "answers")
_STRENGTH = re.compile(r"\[ ?(\w+)(?: (\d{1,3}))? ?\] ?(.+)")
_CONFIRMED = re.compile(r"confirmed(?: ([0-9a-f]{4}))? ?: ?(.+)", re.IGNORECASE)


def write_profile(profile: Profile) -> str:
    entries = {
        "people": profile.people,
        "tasks": profile.tasks,
        "task table": profile.table.splitlines(),
        "rules": [_rule_entry(rule) for rule in profile.rules],
        "glossary": profile.glossary,
        "answers": [str(meaning_of(answer)) for answer in profile.answers],
    }
    lines = [f"planproof profile {VERSION}", f"name: {' '.join(profile.name.split())}"]
    for section, own in entries.items():
        lines += ["", f"[{section}]"] if own else []
        lines += ["- " + entry.replace("\n", "\n  ") for entry in own]
    return "\n".join(lines) + "\n"


def meaning_of(answer: Answer) -> Meaning:
    how = "means" if yes_or_no(answer.value) else "does not mean"
    return Meaning(answer.gap.about, how, (answer.gap.title,))


def _rule_entry(rule: KeptRule) -> str:
    figure = "" if rule.strictness is None else f" {rule.strictness}"
    mark = "" if rule.reworded else f" {_mark(rule.text)}"
    confirmed = f"\nconfirmed{mark}: {rule.reading}" if rule.reading else ""
    return f"[{rule.strength}{figure}] {rule.text}{confirmed}"


def _mark(text: str) -> str:
    """It shows when someone has changed a rule's words and left its old reading under them."""
    words = " ".join(re.findall(r"[^\W_]+|[$€£%<>=.:-](?=\d)", tidy_text(text).casefold()))
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:4]


@dataclass
class _Entry:
    section: str
    line: int
    lines: list[str]


def read_profile(data: bytes | str, file: str) -> Profile:
    """Errors name `file` and the line."""
    text = decode_text(data, file) if isinstance(data, bytes) else tidy_text(data)
    lines = [
        (number, line.rstrip())
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.startswith("#")
    ]
    head = (
        re.fullmatch(r"planproof profile (\d{1,9})", _tidy(lines[0][1]).lower()) if lines else None
    )
    if not head or not int(head[1]):
        advice = f'A profile starts with the line "planproof profile {VERSION}".'
        raise InputError("This is not a profile.", advice, file=file)
    if int(head[1]) > VERSION:
        problem = f"This was saved by a newer planproof (its format is version {head[1]})."
        raise InputError(problem, "Upgrade planproof to open it.", file=file)
    named = re.fullmatch(r"name ?: ?(.+)", _tidy(lines[1][1]), re.I) if lines[1:] else None
    if not named:
        advice = 'Make its second line "name: " and the name.'
        raise InputError("This profile has no name.", advice, file=file)
    if len(lines) > MOST_ENTRIES:
        problem = f"This profile has more than {MOST_ENTRIES:,} lines."
        raise InputError(problem, "Split it into several, and layer them.", file=file)
    profile = Profile(name=named[1])
    for entry in _entries(lines[2:], file):
        try:
            profile = _with(profile, entry)
        except InputError as error:
            raise InputError(error.problem, error.advice, file=file, line=entry.line) from None
    return profile


def _tidy(line: str) -> str:
    return " ".join(line.split())


def _entries(lines: list[tuple[int, str]], file: str) -> list[_Entry]:
    entries, section, margin = list[_Entry](), "", 0
    for number, line in lines:
        text, indent = line.strip(), len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        is_open = bool(entries) and entries[-1].section == section
        is_reading = section == "rules" and _CONFIRMED.fullmatch(_tidy(text))
        if is_open and (is_reading or (section == "tasks" and indent > margin)):
            entries[-1].lines.append(text)
        elif found := re.fullmatch(r"\[([^\]]*)\]", text):
            section = _tidy(found[1]).lower()
            if section not in _SECTIONS:
                advice = f"Use one of: {', '.join(f'[{one}]' for one in _SECTIONS)}."
                raise InputError(f"There is no section {text:.60}.", advice, file=file, line=number)
        elif not section:
            advice = 'Put a line such as "[rules]" above it.'
            raise InputError("This line is in no section.", advice, file=file, line=number)
        else:
            entries.append(_Entry(section, number, [re.sub(r"^[-*•–]\s+", "", text)]))
            margin = indent
    return entries


def _with(profile: Profile, entry: _Entry) -> Profile:
    text = _tidy(entry.lines[0])
    match entry.section:
        case "people":
            return replace(profile, people=(*profile.people, text))
        case "tasks":
            return replace(profile, tasks=(*profile.tasks, "\n".join(map(_tidy, entry.lines))))
        case "task table":
            return replace(profile, table=f"{profile.table}{entry.lines[0]}\n")
        case "rules":
            return replace(profile, rules=(*profile.rules, _rule(text, entry.lines[1:])))
        case "glossary":
            return replace(profile, glossary=(*profile.glossary, read_term(text).text))
    return replace(profile, answers=(*profile.answers, *_answers(text)))


def _rule(text: str, below: list[str]) -> KeptRule:
    marked = _STRENGTH.fullmatch(text)
    word, figure = (marked[1].lower(), marked[2]) if marked else ("hard", None)
    if word not in ("hard", "high", "medium", "low"):
        advice = "Use [hard], [high], [medium] or [low]."
        raise InputError(f'There is no strength called "{word:.40}".', advice)
    if figure and (int(figure) > 100 or level_of(int(figure)) != word):
        advice = "Leave the figure out, or use 67 to 99 for high, 34 to 66 or 0 to 33."
        raise InputError(f"A strictness of {figure} is not {word}.", advice)
    rule = KeptRule(
        text=marked[3] if marked else text,
        strength=cast(Strength, word),
        strictness=int(figure) if figure else None,
    )
    if below[1:] or _CONFIRMED.fullmatch(rule.text):
        raise InputError("A confirmed reading has no rule above it.", "Delete that line.")
    if confirmed := below and _CONFIRMED.fullmatch(_tidy(below[0])):
        reading, mark = str(parse_sentence(confirmed[2])), (confirmed[1] or "").lower()
        return replace(rule, reading=reading, reworded=mark != _mark(rule.text))
    return rule


def _answers(text: str) -> Iterator[Answer]:
    meaning = parse_sentence(text)
    if not isinstance(meaning, Meaning) or meaning.how == "means only":
        advice = 'Write: "sport" means "Fencing", or "sport" does not mean "Chess".'
        raise InputError("This is no answer about a match.", f"{advice} Or move it to [rules].")
    for title in meaning.titles:
        value = "yes" if meaning.how == "means" else "no"
        yield Answer(gap=Gap("match", title, meaning.phrase), value=value)
