"""The words for each reason that `fairtable` gives. A test holds its codes and these tables together."""

from fairtable.reasons import Reason, Why, why_of
from fairtable.text import plain
from lanrace.words import Message, Text, joined
from lanrace.words.reasons.game import FINDINGS, OFFENCES, STOPS
from lanrace.words.reasons.links import LINKS, UNWELCOME
from lanrace.words.reasons.table import REFUSALS

WORDS = OFFENCES | STOPS | FINDINGS | UNWELCOME | LINKS | REFUSALS
_MOST_FACT_CHARS = 200


def explained(why: Why | BaseException) -> Text:
    """A reason, or an error, as a message. Whatever is words already stays as it is."""
    why = why_of(why) if isinstance(why, BaseException) else why
    if isinstance(why, str):
        return why
    return WORDS[why.code](**{name: _fact(fact) for name, fact in why.facts.items()})


def _fact(fact: Why | int | tuple[str, ...]) -> Text | int:
    """Plain text may have come from another machine."""
    if isinstance(fact, tuple):
        return joined(", ", (plain(name, _MOST_FACT_CHARS) for name in fact))
    if isinstance(fact, Reason):
        return explained(fact)
    return fact if isinstance(fact, int | Message) else plain(fact, _MOST_FACT_CHARS)
