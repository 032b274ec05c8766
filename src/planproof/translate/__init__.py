"""Reads rules said in everyday English, with no model.

`scan` makes tokens and `marks` marks up their values, names and links. `segments` cuts them into
pieces, and `remarks` takes out those that only tell, which `passed_over` looks at again;
`clauses`, `conditions` and `scopes` take the rest apart; `events` reads the unmarked words as
steps; and one reader for each kind of rule builds the pattern. A reading stands only if it accounts
for every token, which `accounting` checks once more at the end.
"""

from planproof.translate.reading import translate, words_passed_over

__all__ = ["translate", "words_passed_over"]
