"""The events that `--json` prints about a game."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from fairtable import effects as fx
from fairtable.rules import Outcome
from fairtable.terms import Seat, Terms
from fairtable.text import MAX_NAME_CHARS, plain
from fairtable.words import fingerprint_words
from lanrace.games.contract import Kit
from lanrace.table.api.settings import JsonEvent
from lanrace.words.reasons import explained

if TYPE_CHECKING:
    from fairtable.audit import Verdict


def names_of(seats: Sequence[Seat]) -> tuple[str, ...]:
    return tuple(plain(seat.name, MAX_NAME_CHARS) or f"Seat {n + 1}" for n, seat in enumerate(seats))


def start_event(game: str, fingerprint: str, seats: Sequence[Seat], more: Mapping[str, object]) -> JsonEvent:
    listed = [{"name": name, "kind": seat.kind} for name, seat in zip(names_of(seats), seats, strict=True)]
    return {"event": "start", "game": game, "fingerprint": fingerprint, "seats": listed, **more}


def end_event(state_hash: bytes, outcome: Outcome | None) -> JsonEvent:
    event: JsonEvent = {"event": "end", "state": state_hash.hex()}
    if outcome is None:
        return {**event, "void": True}
    return {**event, "places": list(outcome.places)} if outcome.won is None else {**event, "won": outcome.won}


def verdict_event(verdict: "Verdict") -> JsonEvent:
    return {
        "event": "verdict",
        "ok": verdict.ok,
        "complete": verdict.complete,
        "state": verdict.state_hash.hex() if verdict.state_hash else None,
        "fingerprint": fingerprint_words(verdict.fingerprint) if verdict.fingerprint else None,
        "ending": fingerprint_words(verdict.ending) if verdict.ending else None,
        "unsigned": list(verdict.unsigned),
        "problems": list(map(explained, verdict.problems)),
        "notes": list(map(explained, verdict.notes)),
    }


def refusal_event(why: str) -> JsonEvent:
    """The verdict on a file that is no record."""
    unknown: JsonEvent = {"state": None, "fingerprint": None, "ending": None, "unsigned": []}
    return {"event": "verdict", "ok": False, "complete": False, **unknown, "problems": [why], "notes": []}


class Feed:
    """Turns a match's news into events. All wait for `start`, which may wait for a lot to be drawn."""

    def __init__(self, terms: Terms, kit: Kit[Any]) -> None:
        self._terms = terms
        self._kit = kit
        self._fingerprint: bytes | None = None
        self._opening: Mapping[str, object] | None = None
        self._events: list[JsonEvent] = []
        self._has_started = False

    def hear(self, news: fx.News) -> None:
        match news:
            case fx.Began():
                self._fingerprint = news.fingerprint
            case fx.Frame() if self._opening is None:
                self._opening = self._kit.opening(news.state)
            case fx.Stepped():
                self.add({"event": "step", "step": news.step, "state": news.state_hash.hex()})
            case fx.WentAway():
                self._add_for_seats("away", news.peer, reason=news.reason)
            case fx.CameBack():
                self._add_for_seats("back", news.peer)
            case fx.Caught():
                self._add_for_seats("cheat", news.peer, offence=explained(news.offence))
            case fx.Paused() if news.missing:
                missing = sorted(seat for peer in news.missing for seat in self._terms.seats_of(peer))
                self.add({"event": "paused", "missing": missing})
            case fx.Ended():
                self._opening = self._opening or {}
                self.add(end_event(news.state_hash, news.outcome))
        if not self._has_started and self._fingerprint and self._opening is not None:
            self._has_started, words = True, fingerprint_words(self._fingerprint)
            self._events.insert(
                0, start_event(self._terms.game, words, self._terms.shown_seats, self._opening)
            )

    def add(self, event: JsonEvent) -> None:
        self._events.append(event)

    def take(self) -> list[JsonEvent]:
        """The events that have yet to be passed on."""
        if not self._has_started:
            return []
        events, self._events = self._events, []
        return events

    def _add_for_seats(self, name: str, peer: int, **more: object) -> None:
        for seat in self._terms.seats_of(peer):
            self.add({"event": name, "seat": seat, **more})
