"""How to reword what was not understood, with the user's own words where they will do."""

from __future__ import annotations

from planproof.translate.tokens import Tokens, content, drop, has, pick, said, split


def advice_for(tokens: Tokens) -> str:
    if has(tokens, "@taste") and not has(tokens, "@marks"):
        word = said(pick(tokens, "@taste")[:1])
        return (
            f'No plan can be checked for "{word}". Say what you would measure, as in'
            ' "at most 3 things a day" or "at least 20 minutes between steps".'
        )
    if has(tokens, "WORKDAYS"):
        days = said(pick(tokens, "WORKDAYS")[:1])
        return f'Working days cannot be counted. Give "{days}" in calendar days or in weeks.'
    if has(tokens, "OPTIONAL"):
        return "This allows something and demands nothing. Say what must, or must not, happen."
    return f"Try a plainer form, such as {_near_form(tokens)}."


def _things(tokens: Tokens) -> tuple[str, str]:
    """The first two runs of content words."""
    breaks = "@marks|@joints|@finite|@conditions|NAME|not|no|without|between|then"
    runs = [content(drop(part, "@light|@ending_verbs|start|top")) for part in split(tokens, breaks)]
    plain = [tuple(token for token in run if not token.key.endswith("ly")) for run in runs]
    named = [said(run[:3]).lower() for run in plain if run]
    first, second, *_ = (*named, "one thing", "another")
    return first, second if named[1:] or not named else "something else"


def _figure(tokens: Tokens, key: str) -> str:
    text = pick(tokens, key)[0].text
    words = text.split()
    first = next((n for n, word in enumerate(words) if any(c.isdigit() for c in word)), None)
    return text if first is None else " ".join(words[first : first + 1 + (key == "LENGTH")])


def _near_form(tokens: Tokens) -> str:
    one, other = _things(tokens)
    if has(tokens, "if|when|unless"):
        forms = [f"if there is {one}, there must be {other}", f"no {one} until {other} is done"]
    elif has(tokens, "except"):
        forms = [f"no {one} after 18:00 except {other}", f"{one} every day except Sunday"]
    elif has(tokens, "LINK"):
        word = pick(tokens, "LINK")[0].text or "before"
        forms = [f"{one} {word} {other}", f"{one} at least 1 hour before {other}"]
    elif has(tokens, "MONEY"):
        price = _figure(tokens, "MONEY")
        forms = [f"spend at most {price} on {one}", f"no single {one} over {price}"]
    elif has(tokens, "LENGTH"):
        length = _figure(tokens, "LENGTH")
        forms = [f"{one} lasts at most {length}", f"at least {length} between {one} and {other}"]
    elif has(tokens, "NUMBER|TIMES"):
        number = _figure(tokens, "NUMBER|TIMES")
        forms = [f"at most {number} {one} a day", f"at most {number} {one} at a time"]
    elif has(tokens, "@times"):
        when = said(pick(tokens, "@times")[:2])
        forms = [f"{one} must be {when}", f"no {one} {when}"]
    elif has(tokens, "NAME"):
        name = pick(tokens, "NAME")[0].text
        forms = [f"only {name} does {one}", f"{name} never does {one}"]
    else:
        forms = [f"there must be {one}", f"no {one}"]
    return " or ".join(f'"{form}"' for form in dict.fromkeys(forms))
