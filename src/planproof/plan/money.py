"""Exact amounts of money."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from planproof.plan.ranges import INFINITY, Number, Range

# "$" stays a symbol, since it does not say which dollar is meant.
SYMBOLS = {"$": "$", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR"}
_SYMBOL_OF = {code: symbol for symbol, code in SYMBOLS.items()}
_DOLLARS = frozenset({"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"})


@dataclass(frozen=True, slots=True)
class Money:
    """An amount in an ISO currency, in "$", or in none that was stated.

    A vague price runs from `amount` to `most`; "from $20" and "TBC" have an infinite `most`.
    """

    amount: Decimal
    currency: str | None = None
    most: Decimal | None = None

    @property
    def range(self) -> Range:
        return _range(self.amount, self.amount if self.most is None else self.most)

    def __str__(self) -> str:
        low, high = self.range
        if low == high:
            return write_money(low, self.currency)
        if high == INFINITY:
            return f"{write_money(low, self.currency)} or more" if low else "price unknown"
        return f"{write_money(low, self.currency)} to {write_money(high, self.currency)}"


@lru_cache(maxsize=1 << 12)
def _range(least: Decimal, most: Decimal) -> Range:
    return Range(Fraction(least), Fraction(most) if most.is_finite() else INFINITY)


def same_currency(one: str | None, other: str | None) -> bool:
    """Whether amounts in these two currencies may be added."""
    if one is None or other is None or one == other:
        return True
    return "$" in (one, other) and (one in _DOLLARS or other in _DOLLARS)


def write_number(value: Number, least_decimals: int = 0) -> str:
    """With thousands marks; a fraction with no finite decimal form is cut to two places."""
    exact = Fraction(value)
    if exact.denominator == 1:
        return f"{exact.numerator:,}"
    places = next((n for n in range(1, 10) if 10**n % exact.denominator == 0), 2)
    return f"{Decimal(exact.numerator) / exact.denominator:,.{max(places, least_decimals)}f}"


def write_money(value: Number, currency: str | None) -> str:
    sign, digits = "-" if value < 0 else "", write_number(max(value, -value), 2)
    if currency is None:
        return sign + digits
    symbol = _SYMBOL_OF.get(currency)
    return f"{sign}{symbol}{digits}" if symbol else f"{sign}{digits} {currency}"
