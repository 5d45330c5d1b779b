"""How a game came out, in words: for the result screen, the command line and the history."""

from collections.abc import Collection, Sequence
from typing import Any

from fairtable.audit import Verdict
from fairtable.rules import Outcome
from fairtable.terms import Terms
from fairtable.text import plain
from fairtable.words import fingerprint_words
from lanrace.games.contract import Kit
from lanrace.games.story import Story
from lanrace.games.teams import Team
from lanrace.screens.screen import Place, Result
from lanrace.table.present.events import names_of
from lanrace.words import _, joined, listed, ordinal, safe, sentences
from lanrace.words.reasons import explained

MAX_NOTE_CHARS = 400
ABOUT_WORDS = _(
    "Compare these words with another screen: the fingerprint names the game, the ending how it went."
)


def place_of(seat: int, places: Sequence[int], level: Sequence[Sequence[int]]) -> int:
    """From 1. Seats that finished level share the best of their places."""
    equals = next((group for group in level if seat in group), (seat,))
    return 1 + min(map(places.index, equals))


def headline(
    names: Sequence[str],
    outcome: Outcome | None,
    level: Sequence[Sequence[int]],
    seat: int | None,
    absent: Collection[int],
    cheats: Collection[int] = (),
) -> str:
    """A bot drove the `absent` seats over the line."""
    if outcome is None:
        return _("No result")
    if outcome.won is not None:
        return _("Everyone wins!") if outcome.won else _("The table lost")
    winner, *joint = [n for n in outcome.places if place_of(n, outcome.places, level) == 1]
    name = names[winner]
    wins = _("A bot wins for {name}", name=name) if winner in absent else _("{name} wins", name=name)
    sharers = (_("a bot for {name}", name=names[n]) if n in absent else names[n] for n in (winner, *joint))
    wins = _("{names} share the win", names=listed(sharers)) if joint else wins
    if winner in cheats:
        return _("{name} came first by cheating, and wins nothing", name=name)
    if seat is None or (joint and seat in (winner, *joint)):
        return wins
    if seat == winner:
        return _("A bot wins for you") if winner in absent else _("You win!")
    return _(
        "{who_wins}. You came {place}", who_wins=wins, place=ordinal(place_of(seat, outcome.places, level))
    )


def team_headline(teams: Sequence[Team], seat: int | None) -> str:
    best = max(team.score for team in teams)
    winner, *joint = [team for team in teams if team.score == best]
    if joint:
        return _("{names} share the win", names=listed(team.name for team in (winner, *joint)))
    return _("Your team wins!") if seat in winner.seats else _("{team} wins", team=winner.name)


def verdict_words(verdict: Verdict | None) -> str:
    if verdict is None:
        return _("Opening the seeds and checking the game…")
    if not verdict.ok:
        return _("This game does not check out.")
    if verdict.complete and verdict.unsigned:
        return _("Every deck and move checks out, but not everyone signed the ending.")
    if verdict.complete:
        return _("Fair: every deck was dealt again and every move checked.")
    unchecked = _names(verdict, ("seed not opened", "not checked"))
    if unchecked:
        return _(
            "Not fully checked: the shuffles and hidden cards of {names} went unchecked.",
            names=listed(unchecked),
        )
    return _("Nothing false was found, but the record is incomplete.")


def unsigned_notes(terms: Terms, unsigned: Collection[int]) -> tuple[str, ...]:
    if not unsigned:
        return ()
    names = listed([name for seat, name in enumerate(names_of(terms.shown_seats)) if seat in unsigned])
    return (_("{names} did not sign this ending, so it rests on the word of the others.", names=names),)


def _names(verdict: Verdict, checks: Collection[str], but: Collection[int] = ()) -> list[str]:
    names = names_of(verdict.terms.shown_seats)
    return [names[seat] for seat, check in enumerate(verdict.checks) if check in checks and seat not in but]


def result_of(
    terms: Terms,
    kit: Kit[Any],
    state: Any,
    outcome: Outcome | None,
    *,
    fingerprint: bytes | None,
    ending: bytes | None,
    unsigned: Sequence[int],
    marks: Sequence[str],
    stand_ins: Collection[int],
    covered: Collection[int] = (),
    drop_outs: Sequence[int],
    verdict: Verdict | None,
    notes: Sequence[str] = (),
    seat: int | None = None,
    story: Story | None = None,
) -> Result:
    names, places = names_of(terms.shown_seats), []
    level, teams = (kit.sharing_places(state), kit.teams(state)) if outcome else ((), ())
    for n in (outcome.places or range(len(names))) if outcome else ():
        peer = terms.seats[n].peer
        seed = verdict.seeds[peer] if verdict and peer is not None else None
        place = place_of(n, outcome.places, level) if outcome and outcome.places else None
        words, check = kit.presenter.result_words(state, n), verdict.checks[n] if verdict else ""
        words = joined(" · ", (*(team.name for team in teams if n in team.seats), words)) if teams else words
        places.append(Place(n, names[n], marks[n], place, words, drop_outs[n], check, (seed or b"").hex()))
    found: tuple[str, ...] = tuple(map(explained, (*verdict.problems, *verdict.notes))) if verdict else ()
    if verdict and verdict.finished and (withheld := _names(verdict, ["seed not opened"], stand_ins)):
        doubt = _("A false shuffle is proved only by its seed, so this result may not be fair.")
        found = (
            sentences(_("{names} played to the end but opened no seed.", names=listed(withheld)), doubt),
            *found,
        )
    cheats = [each.seat for each in places if each.check == "cheated"]
    return Result(
        team_headline(teams, seat)
        if teams and not cheats
        else headline(names, outcome, level, seat, {*stand_ins, *covered}, cheats),
        tuple(places),
        fingerprint_words(fingerprint) if fingerprint else "",
        verdict_words(verdict),
        verdict.ok if verdict else None,
        tuple(safe(note, MAX_NOTE_CHARS) for note in (*unsigned_notes(terms, unsigned), *notes, *found)),
        outcome.won if outcome else None,
        fingerprint_words(ending) if ending else "",
        tuple(unsigned),
        ABOUT_WORDS,
        story.chart if story else None,
        story.awards if story else (),
        reason=kit.ending(state) if outcome else "",
    )


def result_lines(result: Result) -> tuple[str, ...]:
    lines = [result.headline]
    for place in result.places:
        rank, mark = f"{place.place}. " if place.place else "", f" ({place.mark})" if place.mark else ""
        lines.append(f"  {rank}{place.name}{mark}{': ' if place.words else ''}{place.words}")
    words = f"Fingerprint: {result.fingerprint}", f"Ending: {result.ending}", result.about_words
    return (*lines, *words, result.verdict, *(plain(note, MAX_NOTE_CHARS) for note in result.notes))
