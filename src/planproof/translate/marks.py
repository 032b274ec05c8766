"""Marks up names, limits, scopes and links, so that what is left unmarked describes steps."""

from __future__ import annotations

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from planproof.plan import HOUR, DayRange, Length, Money, Weekday
from planproof.plan.written import parse_length, parse_length_range
from planproof.translate.calendar import mark_times
from planproof.translate.names import mark_names
from planproof.translate.rewording import reworded
from planproof.translate.setting import Setting
from planproof.translate.tokens import (
    Found,
    Token,
    Tokens,
    content,
    drop,
    has,
    marked,
    pick,
    rewrite,
    said,
    words,
)
from planproof.translate.values import HOW, Amount, Link, Per

_PERIODS = {"DAILY": "day", "WEEKLY": "week", "MONTHLY": "month", "QUARTERLY": "quarter"}
_PERIODS |= {"YEARLY": "year", "APIECE": "person"}
_LINKS = {"before": "before", "BEFORE": "before", "beforehand": "before", "after": "after"}
_LINKS |= {"afterwards": "after", "until": "until", "ONCE": "once", "FOLLOWED": "followed"}
_LINKS |= {"PRECEDED": "preceded", "during": "during", "while": "while", "OVERLAP": "overlap"}
_LINKS |= {"THROUGHOUT": "throughout", "SAMEDAY": "same day", "follows": "follows"}
_LINKS |= {"follow": "follows"}
_A_DAY = Amount(Length(1, "days"), "==")


def mark(tokens: Tokens, setting: Setting) -> Tokens:
    tokens = reworded(mark_names(tokens, setting))
    tokens = rewrite(tokens, "the|that|this|which WORD? NUMBER", _pronoun_one)
    tokens = rewrite(
        tokens,
        "all NUMBER",
        lambda found: found["all"][:1] if content(found["after"][:1]) else None,
    )
    tokens = rewrite(tokens, "LENGTH WORD", _day_as_adjective)
    tokens = rewrite(tokens, "always that? the|NAME|@speakers|WORD", _the_whole_time)
    tokens = mark_times(tokens, setting)
    if has(tokens, "@amounts|no|not"):
        tokens = rewrite(tokens, "THROUGHOUT the|our? @occasions", _overall)
    tokens = _mark_links(_mark_amounts(_mark_scopes(tokens, setting)))
    tokens = rewrite(tokens, "PER|step|anyone|everyone but not?", _but)
    tokens = rewrite(
        tokens, "by someone|anyone except NAME", lambda f: (*words("not by"), f["all"][-1])
    )
    tokens = rewrite(tokens, "when @times|LINK", _any_time)
    tokens = rewrite(tokens, "can be|happen|go|done* PER ,? except on? DAYS", _any_day_but)
    if has(tokens, "first|last|start|finish"):
        tokens = rewrite(tokens, "of the day", lambda found: marked("PER", found, Per("day")))
    if has(tokens, "@money_words") and not has(tokens, "MONEY|PERCENT"):
        tokens = rewrite(tokens, "NUMBER", _plain_price)
    shape = (
        "in|on|at|LINK @determiners? WORD+ week|day|hour|hours? (|, which? is? time=DAYS|HOURS )?"
    )
    tokens = rewrite(
        tokens,
        "in|within|LINK the|our|my WORD? slot|window ,|(|: time=DAYS|HOURS+ )?",
        lambda f: f["time"],
    )
    tokens = rewrite(
        tokens, "LINK the|our? what=WORD+ time=CLOCK|DAYS+", lambda f: _as_time(f, setting)
    )
    tokens = rewrite(tokens, "PER ( DAYS )", _whole_week)
    tokens = rewrite(tokens, "over|on|LINK the? WORD+ DAYS ( time=DAYS )", lambda f: f["time"])
    tokens = rewrite(tokens, "inside|within the|a what=WORD+", lambda f: _inside(f, setting))
    return rewrite(tokens, shape, _spelt_out)


def _as_time(found: Found, setting: Setting) -> Tokens | None:
    """ "Before the shop closes at 6" is before 6, if the closing is no step."""
    link, (*what, verb), (time, *more) = found["all"][0].value, found["what"], found["time"]
    is_edge = has((verb,), "start|finish|closes|opens|shuts|expires") and time.value.relation in (
        "at",
        "on",
    )
    if not (is_edge and what) or link.gap or setting.titled(said(tuple(what))):
        return None
    if link.kind not in ("before", "after", "until"):
        return None
    key = "CLOCK" if time.key == "CLOCK" else "DEADLINE"
    return (Token(key, said(found["all"]), replace(time.value, relation=link.kind)), *more)


def _inside(found: Found, setting: Setting) -> Tokens | None:
    if setting.is_place(said(found["what"])) or has(found["what"], "@places|@money_words"):
        return None
    return (Token("LINK", found["all"][0].text, Link("during")), *found["all"][1:])


def _whole_week(found: Found) -> Tokens | None:
    return (
        found["all"][:1]
        if found["all"][2].value.days == (DayRange(Weekday(0), Weekday(6)),)
        else None
    )


def _pronoun_one(found: Found) -> Tokens | None:
    if found["all"][-1].text.lower() != "one" or content(found["after"][:1]):
        return None
    return (*found["all"][:-1], Token("one", "one"))


def _day_as_adjective(found: Found) -> Tokens | None:
    length, noun = found["all"]
    if length.text.lower() != "a day" or not has((noun,), "shift|trip|pass|hike|out|ticket"):
        return None
    return (Token("a", "a"), Token("day", "day"), noun)


def _the_whole_time(found: Found) -> Tokens | None:
    first = found["all"][0]
    is_link = first.text.lower().endswith(("whole time", "entire time"))
    return (Token("THROUGHOUT", first.text), found["all"][-1]) if is_link else None


def _overall(found: Found) -> Tokens | None:
    return None if content(found["after"][:1]) else marked("TOTAL", found)


def _any_time(found: Found) -> Tokens | None:
    when, mark = found["all"]
    return (Token("only"), mark) if when.text.lower().startswith("any") else None


def _any_day_but(found: Found) -> Tokens | None:
    is_any = pick(found["all"], "PER")[0].text.lower().startswith(("any", "on any"))
    return (*words("can not"), found["all"][-1]) if is_any else None


def _plain_price(found: Found) -> Tokens | None:
    amount = found["all"][0].value
    if content(drop(found["after"][:1], "@money_words")) or amount.value < 20 or amount.upper:
        return None
    price = Money(Decimal(amount.value.numerator) / amount.value.denominator)
    return marked("MONEY", found, replace(amount, value=price))


def _but(found: Found) -> Tokens | None:
    first, after = found["all"][0], found["after"]
    if (
        has(after[:1], "DAYS")
        if first.key == "PER"
        else has(after[:1], "NAME|the") or content(after[:1])
    ):
        return (first, Token("except", "but"))
    return None


def _spelt_out(found: Found) -> Tokens | None:
    """ "In exam week (3-7 May)" is on those days."""
    lead, run = found["all"][0], found["all"]
    if (lead.key == "LINK" and lead.value != Link("during")) or not has(run, "(|which"):
        return None
    is_period = has(run, "week|day|hour|hours|period|window|time|break|season|holiday|holidays")
    return found["time"] if is_period or lead.key == "LINK" else None


def _mark_scopes(tokens: Tokens, setting: Setting) -> Tokens:
    def period(found: Found) -> Tokens:
        return marked("PER", found, Per(_PERIODS[found["all"][0].key]))

    def rate(found: Found) -> Tokens | None:
        """ "Twice a day", but not "a day before" or "lasts a day"."""
        unit = re.fullmatch("a (day|week|month|year)", found["all"][0].text.lower())
        before, after = found["before"], found["after"]
        measured = "@limits|within|for|lasts|last|takes|take|is|be|over|under|@waiting|needs|gets"
        if not unit or has(after[:1], "before|after|apart|between|of|off|beforehand|afterwards"):
            return None
        follows_amount = has(before[-2:-1], "@amounts")
        if (has(before[-1:], measured) and not follows_amount) or not has(tokens, "@amounts"):
            return None
        return marked("PER", found, Per(unit[1])) if has((*before, *after), "@amounts") else None

    def per(found: Found) -> Tokens:
        noun = found["noun"]
        if has(noun[-1:], "@persons|NAME"):
            return marked("PER", found, Per("person"))
        if has(noun[-1:], "@rooms") and (setting.has_places or not setting.plans):
            return marked("PER", found, Per("place"))
        return (Token("PER", found["all"][0].text, Per("step")), Token("NOUN", said(noun), noun))

    tokens = rewrite(tokens, "|".join(_PERIODS), period)
    tokens = rewrite(tokens, "LENGTH", rate)
    tokens = rewrite(
        tokens, "MONEY a night", lambda f: (f["all"][0], Token("PER", "a night", Per("day")))
    )
    return rewrite(tokens, "per|/ noun=WORD", lambda f: per(f) if _is_rate(f) else None)


def _is_rate(found: Found) -> bool:
    return found["all"][0].key == "per" or has(found["before"][-1:], "@amounts")


def _mark_amounts(tokens: Tokens) -> Tokens:
    def percent(found: Found) -> Tokens:
        return marked("PERCENT", found, found["all"][0].value)

    def share(found: Found) -> Tokens | None:
        parts = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
        count = found["count"][0].value.value if has(found["count"], "NUMBER") else 1
        part = parts[found["part"][0].key.removesuffix("s")]
        value = Amount(Fraction(count * 100, part))
        return (Token("PERCENT", said(found["all"][:-1]), value), *found["all"][-1:])

    def once(found: Found) -> Tokens | None:
        opens = has(found["after"][:1], "@determiners|@speakers|@crowd|NAME|it|they|he|she")
        is_link = found["after"] and (opens or found["after"][0].is_content)
        limited = has(found["before"][-1:], "@limits")
        is_once = found["all"][0].text.lower() == "once"
        return marked("ONCE", found) if is_once and is_link and not limited else None

    def prefixed(found: Found) -> Tokens | None:
        word, amount = found["how"][0], found["amount"][0]
        how = ">" if word.text.lower() in ("past", "beyond") else HOW.get(word.key)
        if amount.value.how or how is None:
            return None
        return marked(amount.key, found, replace(amount.value, how=how))

    def suffixed(found: Found) -> Tokens | None:
        amount = found["amount"][0]
        if amount.value.how or has(found["after"][:1], "@amounts"):
            return None
        return marked(amount.key, found, replace(amount.value, how=HOW[found["how"][0].key]))

    tokens = rewrite(tokens, "NUMBER %|PERCENT%", percent)
    parts = "half|third|thirds|quarter|quarters|fifth|tenth"
    tokens = rewrite(tokens, f"count=a|NUMBER? part={parts} of|the|our|my", share)
    tokens = rewrite(tokens, "TIMES", once)
    tokens = rewrite(tokens, "between|from? low=@amounts joint=to|-|and|or high=@amounts", _range)
    tokens = rewrite(tokens, "MONEY", _price_range)
    tokens = rewrite(tokens, "amount=@amounts how=ORLESS|ORMORE|MAX|MIN|EXACT", suffixed)
    tokens = rewrite(
        tokens,
        "NUMBER kind=INAROW|more|full|clear|whole? unit=days|day|hours|minutes|weeks|months",
        _late_unit,
    )
    prefixes = "MAX|MIN|MORE|LESS|EXACT|over|under|after"
    tokens = rewrite(
        tokens,
        "a|the|one? full|clear|good|whole amount=@amounts",
        lambda found: found["amount"],
    )
    return rewrite(tokens, f"how={prefixes} a|an|the|our|my? amount=@amounts", prefixed)


def _late_unit(found: Found) -> Tokens | None:
    """ "2 or more days", "3 consecutive days"."""
    amount = found["all"][0].value
    length = parse_length(f"{float(amount.value):g} {found['unit'][0].key}")
    if length is None or amount.upper or has(found["kind"], "more"):
        return None
    if (
        has(found["kind"], "clear")
        and length.unit == "days"
        and has(found["after"][:1], "between|before|after")
    ):
        # Two clear days lie between the 1st and the 4th.
        length = replace(length, count=length.count + 1)
    return (*marked("LENGTH", found, replace(amount, value=length)), *pick(found["kind"], "INAROW"))


def _range(found: Found) -> Tokens | None:
    low, high = found["low"][0], found["high"][0]
    if has(found["joint"], "and") and not has(found["all"][:1], "between"):
        return None
    if low.key not in ("NUMBER", high.key):
        return None
    least, most = low.value.value, high.value.value
    if high.key == "LENGTH":
        lengths = parse_length_range(f"{low.text} to {high.text}")
        return lengths and marked("LENGTH", found, Amount(lengths[0], ">=", lengths[1]))
    if isinstance(most, Money) and not isinstance(least, Money):
        least = replace(most, amount=Decimal(least.numerator) / least.denominator)
    ends = [end.amount if isinstance(end, Money) else end for end in (least, most)]
    return marked(high.key, found, Amount(least, ">=", most)) if ends[0] < ends[1] else None


def _price_range(found: Found) -> Tokens | None:
    price = found["all"][0].value.value
    if price.most is None:
        return None
    ends = Money(price.amount, price.currency), Money(price.most, price.currency)
    return marked("MONEY", found, Amount(ends[0], ">=", ends[1]))


def _mark_links(tokens: Tokens) -> Tokens:
    sides = "before|after|beforehand|afterwards|BEFORE|ONCE"

    def kind(found: Found) -> str:
        return _LINKS.get(found["side"][0].key, "within") if found["side"] else "within"

    def inside(found: Found) -> Tokens | None:
        gap = found["gap"][0].value
        if has(found["all"][:1], "for") and gap.how == ">=":
            gap = replace(gap, how=None)
        if gap.how not in (None, "<=") or gap.upper:
            return None
        return marked("LINK", found, Link(kind(found), Amount(gap.value, "<=")))

    def apart(found: Found) -> Tokens | None:
        before = found["before"]
        if kind(found) == "after" and has(before[-1:], "for") and not has(before, "@waiting"):
            # "Rest for an hour after" says how long, not how much later.
            return None
        return marked("LINK", found, Link(kind(found), found["gap"][0].value))

    def adjacent(found: Found) -> Tokens:
        unit = found["unit"][0].key
        week = Amount(Length(1, "days"), ">=", Length(7, "days"))
        gap = {"week": week, "hour": Amount(Length(HOUR), "<=")}.get(unit, _A_DAY)
        return marked("LINK", found, Link(kind(found), gap))

    def direct(found: Found) -> Tokens | None:
        if has(found["all"][:1], "only") and found["all"][0].text.lower() != "just":
            return None
        return marked("LINK", found, Link(kind(found), direct=True))

    tokens = rewrite(tokens, "on|in|during? the previous day|night|evening", _day_before)
    tokens = rewrite(tokens, "on @articles|any? kind=WORD+ day|days", _kind_of_day)
    tokens = rewrite(tokens, "NEXTDAY", lambda f: marked("LINK", f, Link("after", _A_DAY)))
    tokens = rewrite(tokens, f"within|inside the? next? gap=LENGTH side={sides}|of|from?", inside)
    tokens = rewrite(tokens, f"in|during the last|first? gap=LENGTH side={sides}", inside)
    if has(tokens, "not|no|BANNED"):
        tokens = rewrite(tokens, f"for gap=LENGTH side={sides}", inside)
    tokens = rewrite(tokens, "needs|for? length=LENGTH to verb=@settling side=before", _settles)
    tokens = rewrite(tokens, f"gap=LENGTH side={sides}", apart)
    units = "day|night|evening|morning|week|hour"
    tokens = rewrite(tokens, f"on|in|during? the? unit={units} side={sides}", adjacent)
    tokens = rewrite(tokens, f"DIRECT|right|straight|only side={sides}|FOLLOWED|PRECEDED", direct)
    tokens = rewrite(tokens, "LINK ... ,? LATEST|EARLIEST", _bound_last)
    tokens = rewrite(tokens, "by|from LINK", _at_the_latest)
    return rewrite(
        tokens, f"side={'|'.join(_LINKS)}", lambda found: marked("LINK", found, Link(kind(found)))
    )


def _kind_of_day(found: Found) -> Tokens | None:
    """ "On match days" is on the same day as any match."""
    if has(found["kind"], "rest|free|off") or content(found["after"][:1]):
        return None
    return (Token("SAMEDAY", said(found["all"])), Token("every"), *found["kind"])


def _settles(found: Found) -> Tokens:
    return (*found["verb"], *found["length"], *found["side"])


def _day_before(found: Found) -> Tokens:
    return marked("LINK", found, Link("before", _A_DAY))


def _bound_last(found: Found) -> Tokens | None:
    link, *rest, bound = found["all"]
    if link.value.gap is None:
        return None
    return (Token("by" if bound.key == "LATEST" else "from"), link, *rest)


def _at_the_latest(found: Found) -> Tokens | None:
    """ "No later than 2 days before" is at least 2 days before, and at most 2 days after."""
    link = found["all"][1].value
    if link.gap is None or link.gap.upper:
        return None
    is_floor = (link.kind == "before") == has(found["all"], "by")
    gap = Amount(link.gap.value, ">=" if is_floor else "<=")
    return marked("LINK", found, replace(link, gap=gap))
