"""What comes along when a plan is copied out of a chat or a mail."""

from __future__ import annotations

from planproof.read.patterns import pattern

# When a message was sent and by whom, as chat apps export it.
_SENT = r"[0-9]{1,2}[/.][0-9]{1,2}[/.][0-9]{2,4},? [0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\s?[ap]m)?"
_STAMP = (
    rf"(?m)^\u200e?(?:\[(?:{_SENT}|[0-9:]{{4,5}}(?:\s?[ap]m)?, [0-9/]{{6,10}})\]|{_SENT} -)"
    r"(?: [^\s:]+){1,3}: "
)
_NAME_AND_TIME = r"(?m)^(?-i:[A-Z][a-z]+ [A-Z][a-z'-]+) {2}\[?[0-9]{1,2}:[0-9]{2}(?: [ap]m)?\]?$"
_THINKING = r"\A\s*<(think(?:ing)?)>(?s:.*?)</\1>"
_ASKING = r"(?m)^#* ?You said:$(?s:.{0,5000}?)^#* ?\w+ said:$"
_SOURCES = r"(?m)^\[[0-9]{1,3}\]:? +https?://\S+ *$"


def without_chat_frame(text: str) -> str:
    """Every line keeps its number."""
    text = pattern(_STAMP).sub("", text)
    # In a rota too a name may stand beside a time, but then no other line has one.
    heads = len(pattern(_NAME_AND_TIME).findall(text))
    messages = heads and len(pattern(r"(?m)^\W*[0-9]{1,2}(?::[0-9]{2}|\s?[ap]m)").findall(text)) > 1
    for frame in (_THINKING, _ASKING, _SOURCES, *([_NAME_AND_TIME] if messages else [])):
        text = pattern(frame).sub(lambda found: "\n" * found[0].count("\n"), text)
    return text
