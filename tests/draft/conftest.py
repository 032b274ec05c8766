from functools import partial

import pytest

from planproof.draft import ask_for_outline
from planproof.models import choose_model
from planproof.plan import Request, Span
from planproof.rules import Rule, as_sentence
from planproof.workflow.facts import match_rules
from tests.models.server import ModelServer, draft_reply


def _rule(rule):
    return rule if isinstance(rule, Rule) else Rule(text=rule, sentence=as_sentence(rule))


class Drafter:
    """Drafts against a model that proposes the activities that it is given."""

    def __init__(self, server):
        self.server = server

    def __call__(self, proposed, musts=(), *, variant=0, feedback=None, prefers=(), **request):
        self.server.replies = [proposed if isinstance(proposed, str) else draft_reply(proposed)]
        # A party is the one occasion that gets no meals added.
        request = Request(**{"text": "a party", "span": Span("numbered", 2), **request})
        musts, prefers = list(map(_rule, musts)), list(map(_rule, prefers))
        matcher = partial(match_rules, rules=musts)
        with choose_model(self.server.name) as model:
            return (
                ask_for_outline(request, musts, prefers, variant, feedback, matcher)
                .ask(model)
                .mended(matcher)
            )

    @property
    def prompt(self):
        return self.server.prompts[-1]

    @property
    def day_schema(self):
        schema = self.server.requests[-1]["response_format"]["json_schema"]["schema"]
        days = schema["properties"]["days"]
        return (days.get("items") or days["prefixItems"][-1])["properties"]


@pytest.fixture
def draft(monkeypatch):
    with ModelServer() as server:
        server.use(monkeypatch)
        yield Drafter(server)
