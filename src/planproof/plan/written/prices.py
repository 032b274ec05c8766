"""Prices: "$1,800", "12,50 €", "30 quid", "USD 20", "$30k", "$10-15", "free"."""

from __future__ import annotations

import re
from decimal import Decimal

from planproof.plan.money import SYMBOLS, Money, same_currency
from planproof.plan.written.numbers import DASH, DIGITS, NUMBER, parse_number, tidy

_CODES = (
    *("USD", "EUR", "GBP", "JPY", "INR", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "CHF", "CNY"),
    *("SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "BRL", "ZAR", "KRW", "THB", "AED", "KES", "NGN"),
    *("MAD", "ISK", "ILS", "EGP", "VND", "IDR", "MYR", "TWD", "TZS", "CLP"),
)
_DOLLARS = {"us": "USD", "ca": "CAD", "c": "CAD", "au": "AUD", "a": "AUD", "nz": "NZD"} | {
    "s": "SGD",
    "hk": "HKD",
    "r": "BRL",
}
_NAMES = {"dollar": "$", "buck": "$", "euro": "EUR", "pound": "GBP", "quid": "GBP"} | {
    "yen": "JPY",
    "rupee": "INR",
    "franc": "CHF",
    "yuan": "CNY",
    "baht": "THB",
}
_CURRENCIES = (
    SYMBOLS
    | _NAMES
    | {code.lower(): code for code in _CODES}
    | {f"{prefix}$": code for prefix, code in _DOLLARS.items()}
)

_SYMBOL = rf"(?:\b(?:{'|'.join(_DOLLARS)})\$|[{''.join(SYMBOLS)}])"
_CODE = rf"(?<![a-z])(?:{'|'.join(_CODES).lower()})(?![a-z])"
CURRENCY = rf"(?:{_SYMBOL}|{_CODE}|(?<![a-z])(?:{'|'.join(_NAMES)})s?\b)"
_AMOUNT = rf"{DIGITS}(?:\s?(?:k|thousand|grand|million)\b|m\b)?"
_THROUGH = rf"(?:\s*{DASH}\s*|\s+to\s+)"
# In "$20 - 2 hours" and "$20 - 9:00" what follows the dash is no price.
_UPPER = (
    rf"(?:{_THROUGH}(?:{_SYMBOL}|{_CODE})\s?{_AMOUNT}|(?:{DASH}|\s+to\s+){_AMOUNT}"
    r"(?!:|\s?(?:[ap]\.?m|h|hrs?|hours?|min(?:ute)?s?|days?|people)\b))"
)
MONEY = (
    rf"(?:(?:{_SYMBOL}|{_CODE})\s?{_AMOUNT}{_UPPER}?(?:\s?{_CODE})?"
    rf"|(?:{DIGITS}\s?{_SYMBOL}?{_THROUGH})?{NUMBER}\s?(?:{CURRENCY}(?![0-9])|grand\b))"
)
# Apart from MONEY, because "free" is so often about time or gluten.
FREE = (
    r"(?:(?<![\w-])(?:free(?:\s+of\s+charge)?|no\s+(?:cost|charge)|gratis|complimentary)(?![\w-]))"
)


def parse_currency(text: str) -> str | None:
    name = tidy(text)
    return _CURRENCIES.get(name) or _CURRENCIES.get(name.removesuffix("s"))


def parse_money(text: str) -> Money | None:
    """Also reads "free", and a plain number as an amount in no stated currency."""
    text = tidy(text)
    if re.fullmatch(FREE, text):
        return Money(Decimal(0))
    if (plain := _amount(text)) is not None:
        return Money(plain)
    if not re.fullmatch(MONEY, text):
        return None
    named = {parse_currency(name) for name in re.findall(CURRENCY, text)}
    if all(same_currency("$", name) for name in named) and len(named) > 1:
        named.discard("$")
    if len(named) > 1:
        return None
    currency = next(iter(named), None)
    figures = re.sub(CURRENCY, " ", text).strip()
    if currency == "EUR":
        # No euro price has three decimals, so "1.500" is fifteen hundred.
        figures = re.sub(r"(?<=[0-9])\.(?=[0-9]{3}(?![0-9]))", "", figures)
    if (only := _amount(figures)) is not None:
        return Money(only, currency)
    ends = [_amount(end) for end in re.split(_THROUGH, figures, maxsplit=1)]
    least, most = ends[0], ends[-1]
    if least is None or most is None:
        return None
    if figures.endswith("k") and least * 1000 <= most:
        least *= 1000
    return Money(least, currency, most) if least <= most else None


def _amount(text: str) -> Decimal | None:
    text = re.sub(r"\s?\bgrand$|(?<=[0-9])\s?(?:k|grand)$", " thousand", text.strip())
    number = parse_number(re.sub(r"(?<=[0-9])m$", " million", text))
    return None if number is None else Decimal(number.numerator) / number.denominator
