"""Takes a step's title whole, where its own words would otherwise be read as grammar."""

from __future__ import annotations

from planproof.translate.setting import Setting, title_key
from planproof.translate.tokens import Token, Tokens, drop, has, said

_LONGEST = 6
# With one of these in it, a run of words says something about steps, and is not just a name.
_BINDING = "before|after|until|during|while|not|no|only|if|must|CLOCK|DAYS|MONEY|LENGTH|.|,|:|(|)"


def with_titles(tokens: Tokens, setting: Setting) -> Tokens:
    found: list[Token] = []
    at = 0
    while at < len(tokens):
        sizes = range(min(_LONGEST, len(tokens) - at), 1, -1) if setting.plans else ()
        size = next((n for n in sizes if _is_title(tokens[at : at + n], setting)), 1)
        run = tokens[at : at + size]
        name = said(drop(run, "@articles")).lower().replace(" / ", "/")
        found.append(Token(name, name, opens=run[0].opens) if size > 1 else run[0])
        at += size
    return tuple(found)


def _is_title(run: Tokens, setting: Setting) -> bool:
    if has((run[0], run[-1]), "@articles|@possessives") or not run[-1].key[0].isalnum():
        return False
    if not run[0].key[0].isalnum() or run[0].value or has(run, _BINDING):
        return False
    text = " ".join(token.text for token in run)
    if title_key(text) not in setting.title_keys:
        return False
    is_someone = any(token.key in setting.name_words and token.text.istitle() for token in run[1:])
    return not is_someone and has(run, "@light|@also_nouns|@rests|first|last|day|hour|and|/|start")
