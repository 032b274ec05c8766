from planproof.plan import DAY


def by_day(tasks):
    """Titles in order, under their day's number."""
    days = {}
    for task in tasks:
        days.setdefault(task.step.start.low // DAY + 1, []).append(task.step.title)
    return days


def minutes(tasks):
    return {task.step.title: task.step.duration.low for task in tasks}
