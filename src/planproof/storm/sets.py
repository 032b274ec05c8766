"""Claims about whole sets, written without comparing every member with every other."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations

from planproof.storm import expressions as ex
from planproof.storm.expressions import Bounds, Claim

_MOST_FOR_ALL_GROUPS = 4


def most(values: Sequence[tuple[Claim, Bounds]]) -> Bounds:
    """The greatest of the values that are members, or zero if none is."""
    none = ex.negation(ex.any_of(member for member, _ in values))
    return _best([*values, (none, ex.ZERO)]) if none.possible != "false" else _best(values)


def _best(values: Iterable[tuple[Claim, Bounds]]) -> Bounds:
    counted = [
        ex.choice(member, value, ex.BELOW_ALL) for member, value in values if member != ex.NO
    ]
    return ex.greatest(counted or [ex.BELOW_ALL])


def some_nearest(candidates: Sequence[tuple[Claim, Bounds, Claim]]) -> Claim:
    """Whether a claim is true of one of the nearest candidates.

    Each is given as: whether it is a candidate, how near it is (more is nearer), and the claim.
    """
    good = [(ex.both(member, claim), near) for member, near, claim in candidates]
    bad = [(ex.both(member, ex.negation(claim)), near) for member, near, claim in candidates]
    found = ex.any_of(member for member, _ in good)
    if all(member == ex.NO for member, _ in bad):
        return found
    return ex.both(found, ex.compare(_best(good), ">=", _best(bad)))


def paired(members: Sequence[Claim], fits: Sequence[Sequence[Claim]]) -> Claim:
    """Whether each member can have a partner of its own. `fits[m][p]`: partner p suits member m.

    That is so exactly when no group of members has fewer partners than members (Hall's theorem).
    There are too many groups in a large set. There, a run from either end of the list can show
    that it fails, and taking partners in turn can show that it works.
    """

    def enough_for(group: Sequence[int]) -> Claim:
        partners = zip(*(fits[m] for m in group), strict=True)
        needed = ex.count(members[m] for m in group)
        return ex.compare(ex.count(map(ex.any_of, partners)), ">=", needed)

    everyone = range(len(members))
    if len(members) <= _MOST_FOR_ALL_GROUPS:
        return ex.all_of(enough_for(g) for n in everyone for g in combinations(everyone, n + 1))
    runs = [run for m in everyone for run in (everyone[: m + 1], everyone[m:], [m])]
    in_turn = (_take_turns(members[::step], fits[::step]) for step in (1, -1))
    return Claim(ex.any_of(in_turn).sure, ex.all_of(map(enough_for, runs)).possible)


def _take_turns(members: Sequence[Claim], fits: Sequence[Sequence[Claim]]) -> Claim:
    """Each member has more partners than there are earlier members who might take one of them."""

    def has_spare(m: int) -> Claim:
        rivals = (ex.both(members[r], ex.any_of(map(ex.both, fits[r], fits[m]))) for r in range(m))
        return ex.implies(members[m], ex.compare(ex.count(fits[m]), ">", ex.count(rivals)))

    return ex.all_of(map(has_spare, range(len(members))))
