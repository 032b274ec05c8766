"""Short forms of a request, for comparing in tests."""

from datetime import date

from planproof.read.request import read_request

WEDNESDAY = date(2027, 1, 6)


def read(text):
    return read_request(text, today=WEDNESDAY)


def minutes(request):
    return [(task.step.title, task.step.duration.low) for task in request.tasks]


def steps(request, title):
    return [task.step for task in request.tasks if task.step.title == title]


def days(request):
    span = request.span
    return f"{span.first_date or span.kind} x{span.days}"


def times(request, minutes):
    return tuple(request.span.write_time(minute).removeprefix("2027-") for minute in minutes)


def busy(request):
    return [(b.who, *times(request, (b.start, b.end))) for b in request.facts.busy]
