"""One game at this peer: its match and its stage."""

from collections.abc import Sequence
from typing import Any

from fairtable import effects as fx
from fairtable.keys import Identity
from fairtable.match import Match
from fairtable.node.outputs import GameNews, Output
from fairtable.node.stages import LIVE, Stage
from fairtable.reasons import Reason
from fairtable.room.notes import Lineup
from fairtable.rules import Rules
from fairtable.terms import Terms

_OLD_CHOICE = b"\xc1"
"""Starts a row in which a journal of format 2 noted who chose a move. No row of a match starts so."""


class HeldGame:
    def __init__(
        self,
        lineup: Lineup,
        rules: Rules[Any],
        identity: Identity,
        seed: bytes,
        now_ms: int,
        journal: Sequence[bytes] = (),
        inherited: bytes = b"",
    ) -> None:
        """With an `identity` that the terms do not list, it is only watched."""
        self.lineup, self.terms, self.id = lineup, lineup.terms, lineup.terms.id
        self.root = self.terms.root
        rows = [row for row in journal if row[:1] != _OLD_CHOICE]
        self.match = Match(self.terms, rules, identity, seed, now_ms, rows, inherited)
        self.plays = self.match.me is not None
        self.seats = {who.number: seat for who, seat in lineup.seating().items() if who.key == identity.key}
        """The seat of each of this peer's people."""
        self.stage: Stage = "briefing"
        self.since_ms = now_ms
        self.gathering = False
        """After a restart, the game stands still until its peers are back."""
        self.missing: tuple[bytes, ...] = ()
        """The peers that cannot be heard, while the rest are too few to go on."""
        self.cheats: set[int] = set()
        self.state: Any = None
        self.ended: fx.Ended | None = None
        self.halted: Reason | None = None
        self.unaudited = True
        self.until_ms = 0
        """The game runs until then even if it is released, to tell the others that this peer has left."""
        self.linked: set[bytes] = set()

    @property
    def live(self) -> bool:
        return self.stage in LIVE

    @property
    def roster(self) -> list[bytes]:
        """The peers that the log counts as present."""
        return [self.terms.peers[peer] for peer in self.match.present]

    @property
    def stalled(self) -> bool:
        return self.gathering or bool(self.missing)

    @property
    def barred(self) -> set[bytes]:
        """The peers caught cheating in it, or in a game that it is a branch of."""
        return {self.terms.peers[peer] for peer in self.match.barred}

    def leads_to(self, terms: Terms) -> bool:
        return self.match.leads_to(terms)

    def drain(self, output: Output) -> None:
        effects = self.match.drain()
        if (rows := effects.rows) and self.plays and self.stage != "released":
            output.rows.setdefault(self.id, []).extend(rows)
        self.unaudited |= bool(rows)
        output.sends += effects.sends
        for news in effects.news:
            self._hear(news)
            output.news.append(GameNews(self.id, news))

    def _hear(self, news: fx.News) -> None:
        match news:
            case fx.Frame():
                self.state = news.state
            case fx.Paused():
                self.missing = tuple(self.terms.peers[peer] for peer in news.missing)
            case fx.Caught():
                self.cheats.update(self.terms.seats_of(news.peer))
            case fx.Halted():
                self.halted = news.why
            case fx.Ended():
                self.ended, self.missing, self.gathering = news, (), False
