"""What `verify` prints for a person: enough to compare with what the table saw."""

from fairtable.audit import Verdict, audit
from fairtable.record import NotARecord, read_terms
from fairtable.words import fingerprint_words
from lanrace import games
from lanrace.cli.output import say, show_table
from lanrace.games.contract import BadSetup
from lanrace.table.api.ports import Refused
from lanrace.table.lobby.plans import kit_for
from lanrace.table.present.events import names_of
from lanrace.table.present.results import ABOUT_WORDS, unsigned_notes, verdict_words
from lanrace.words.reasons import explained

_STRENGTH = "Six words are 48 bits, about a day of one GPU to match. If it matters, compare the full hashes."


def check(record: bytes) -> Verdict:
    try:
        return audit(record, kit_for(read_terms(record)).rules)
    except (NotARecord, BadSetup) as error:
        raise Refused(str(error)) from None


def show_verdict(verdict: Verdict) -> None:
    seats, outcome = verdict.terms.shown_seats, verdict.outcome
    say(
        games.find(verdict.terms.game, verdict.terms.rules_version).title,
        *_named("Fingerprint", verdict.fingerprint),
        *_named("Ending", verdict.ending),
    )
    say(ABOUT_WORDS, _STRENGTH, "")
    names, places = names_of(seats), outcome.places if outcome else ()
    rows = [
        (
            place if places else "",
            names[seat],
            seats[seat].kind,
            verdict.checks[seat],
            verdict.drop_outs[seat] or "",
        )
        for place, seat in enumerate(places or range(len(seats)), 1)
    ]
    show_table(("place" if places else "", "name", "seat", "cards", "drop-outs"), rows, right=(0, 4))
    say("")
    if outcome and outcome.won is not None:
        say(f"The table {'won' if outcome.won else 'lost'}.")
    say(
        verdict_words(verdict),
        *unsigned_notes(verdict.terms, verdict.unsigned),
        *map(explained, verdict.problems),
        *map(explained, verdict.notes),
    )


def _named(label: str, hashed: bytes | None) -> tuple[str, ...]:
    return (f"{label}: {fingerprint_words(hashed)}", hashed.hex()) if hashed else (f"{label}: none",)
