"""The games at this peer: the one on screen, and earlier ones that other peers may still need."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from fairtable import effects as fx
from fairtable.keys import Identity
from fairtable.match import Match
from fairtable.room.following import Followed
from fairtable.room.notes import Card
from lanrace.store import Home
from lanrace.table.lobby.plans import kit_for, setup_words
from lanrace.table.records.archive import Archive
from lanrace.table.sitting import Sitting, Surroundings

LEAVE_MS = 2000
TICK_MS = 200


@dataclass(eq=False)
class Run:
    sitting: Sitting
    archive: Archive
    linked: set[bytes] = field(default_factory=set)
    rows: list[fx.Row] = field(default_factory=list)
    halted: str = ""
    kept: bool = False
    """Whether the history has the record, so that the journal can go."""
    until_ms: int | None = None
    """When to let go of it, even if others are not done with it."""

    @property
    def released(self) -> bool:
        sitting = self.sitting
        if self.until_ms is None or (sitting.ended and self.archive.verdict is None):
            return False
        return sitting.match.can_close or sitting.now_ms >= self.until_ms


class Games:
    def __init__(self, peer: Surroundings, home: Home, identity: Identity) -> None:
        self.current: Run | None = None
        self.runs: list[Run] = []
        self._peer = peer
        self._home = home
        self._identity = identity
        self._tick_ms = 0
        self._inherited = b""

    def begin(self, followed: Followed) -> None:
        """Raises `ValueError` if the terms cannot be played here."""
        peer, terms = self._peer, followed.fixture.terms
        self.retire(terms.grace_ms)
        self.runs = [run for run in self.runs if run.sitting.id != terms.id]
        kit = kit_for(terms)
        journal = self._home.load(terms.id) if followed.plays else ()
        # A listed peer without its journal must never sign in that game again, so it watches as a stranger.
        identity = self._identity if followed.plays else Identity(os.urandom(32))
        match = Match(terms, kit.rules, identity, os.urandom(32), peer.now_ms(), journal, self._inherited)
        sitting = Sitting(peer, followed.fixture, kit, match)
        lobby = peer.room.lobby
        setup = setup_words(lobby.plan) if lobby and lobby.plan.game == terms.game else ""
        self.current = Run(sitting, Archive(sitting, self._home, peer.player, setup))
        self.runs.append(self.current)
        sitting.marks_changed()
        if journal or any(card.stage == "playing" for card in peer.room.cards.values()):
            sitting.catch_up()

    def retire(self, linger_ms: int = 0) -> None:
        if self.current:
            self.current.until_ms, self.current = self._peer.now_ms() + linger_ms, None

    def abandon(self, *, leave: bool = False, for_good: bool = False, branched: bool = False) -> None:
        """Give up the unfinished game on screen for ever, and keep what there is of its record."""
        if run := self.current:
            if branched:
                self._inherited = run.sitting.match.inheritance()
                run.sitting.match.leave_for_branch(run.sitting.now_ms)
            elif leave:
                run.sitting.match.leave(run.sitting.now_ms, for_good=for_good)
            run.archive.keep()
            run.kept = True
            self.retire(LEAVE_MS if leave else 0)

    def unlink(self, key: bytes) -> None:
        for run in self.runs:
            if key in run.linked:
                run.linked.remove(key)
                run.sitting.match.unlink(key)

    def relink(self, neighbours: dict[bytes, Card]) -> None:
        """A neighbour that has moved on from a finished game may still be settling its seeds."""
        for run in self.runs:
            sitting = run.sitting
            following = {key for key, card in neighbours.items() if card.game == sitting.id}
            for key in following - run.linked:
                run.linked.add(key)
                sitting.match.link(key, sitting.now_ms)
            for key in run.linked - following if sitting.match.fingerprint is None else ():
                run.linked.remove(key)
                sitting.match.unlink(key)

    def receive(self, frames: Sequence[tuple[bytes, bytes]], now_ms: int) -> None:
        ticks = now_ms >= self._tick_ms
        self._tick_ms = now_ms + TICK_MS if ticks else self._tick_ms
        for run in self.runs:
            for key, frame in frames:
                run.sitting.match.receive(key, frame, now_ms)
            if ticks:
                run.sitting.match.tick(now_ms)

    def play(self) -> list[tuple[bytes, bytes]]:
        """Run every game until it waits, and give the frames that may leave once `store` has returned."""
        sends: list[tuple[bytes, bytes]] = []
        for run in self.runs:
            self._drain(run, sends)
            if run is self.current:
                run.sitting.advance()
                while self._drain(run, sends):
                    run.sitting.advance()
        return sends

    def store(self) -> None:
        for run in self.runs:
            rows, run.rows = run.rows, []
            if run.sitting.match.me is not None:
                self._home.append(run.sitting.id, rows)

    def sweep(self) -> None:
        """Check the games that have ended, and let go of those that nobody needs."""
        for run in list(self.runs):
            sitting, archive = run.sitting, run.archive
            overdue = run.until_ms is not None and sitting.now_ms >= run.until_ms
            if sitting.ended and not (archive.verdict or archive.checking):
                if sitting.match.seeds_settled or overdue:
                    archive.check()
            elif run.released:
                self.runs.remove(run)
                if run.kept:
                    self._home.drop_journal(sitting.id)

    def _drain(self, run: Run, sends: list[tuple[bytes, bytes]]) -> bool:
        effects = run.sitting.match.drain()
        run.rows += effects.rows
        sends += effects.sends
        for news in effects.news:
            run.sitting.hear(news)
            if isinstance(news, fx.Mismatch):
                self._peer.people.tell_all(run.archive.dump(news), "alarm")
            elif isinstance(news, fx.Halted):
                run.halted = news.why
        return bool(effects.news or effects.rows)
