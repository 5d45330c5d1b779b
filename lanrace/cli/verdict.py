"""What `verify` prints for a person: enough to compare with what the table saw."""

from fairtable.audit import Verdict, audit
from fairtable.record import read_terms
from fairtable.words import fingerprint_words
from lanrace import games
from lanrace.cli.output import say, show_table
from lanrace.table.feed import names_of


def check(record: bytes) -> Verdict:
    terms = read_terms(record)
    return audit(record, games.find(terms.game).load(terms.data, terms.seats).rules)


def show_verdict(verdict: Verdict) -> None:
    seats, outcome = verdict.terms.seats, verdict.outcome
    words = fingerprint_words(verdict.fingerprint) if verdict.fingerprint else "none"
    say(games.find(verdict.terms.game).title, f"Fingerprint: {words}", "")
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
    if not verdict.ok:
        say("FAILED: this record does not check out.")
    elif verdict.complete:
        say("Verified: every signature, move and deal is true.")
    else:
        say("True as far as it goes, but incomplete.")
    say(*verdict.problems, *verdict.notes)
