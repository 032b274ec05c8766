def read_again(rules, plans, scorer):
    return [(r, None) for r in rules]
