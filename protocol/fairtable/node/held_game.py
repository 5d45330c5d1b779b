"""One game at this peer: its match, its stage, and who chose its seats' moves."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import Any

from fairtable import effects as fx
from fairtable.agree.messages import Forged, state_hash
from fairtable.branch import check_fork
from fairtable.encoding import Malformed, pack, unpack
from fairtable.keys import Identity
from fairtable.match import Match
from fairtable.node.inputs import ChooseMove
from fairtable.node.outputs import GameNews, Output
from fairtable.node.stages import LIVE, Stage
from fairtable.room.notes import Fixture
from fairtable.rules import Choose, Rules, Snatch
from fairtable.terms import Terms

CHOSEN = b"\xc1"
"""Starts a journal row that says who chose a move. No row of a match starts with this byte."""


class HeldGame:
    def __init__(
        self,
        fixture: Fixture,
        rules: Rules[Any],
        identity: Identity,
        seed: bytes,
        now_ms: int,
        journal: Sequence[bytes] = (),
        inherited: bytes = b"",
    ) -> None:
        """With an `identity` that the terms do not list, it is only watched."""
        self.fixture, self.terms, self.id = fixture, fixture.terms, fixture.terms.id
        self.root = fixture.root or self.id
        rows = [row for row in journal if row[:1] != CHOSEN]
        self.match = Match(self.terms, rules, identity, seed, now_ms, rows, inherited)
        self.plays = self.match.me is not None
        self.seats = {who.number: seat for who, seat in fixture.seating().items() if who.key == identity.key}
        """The seat of each of this peer's people."""
        self.stage: Stage = "briefing"
        self.since_ms = now_ms
        self.gathering = False
        """After a restart, it stands still until its peers are back."""
        self.missing: tuple[bytes, ...] = ()
        """Those who cannot be heard, while the rest are too few to go on."""
        self.cheats: set[int] = set()
        self.state: Any = None
        self.ended: fx.Ended | None = None
        self.halted = ""
        self.unearned: frozenset[int] = frozenset()
        """Once it has ended, the seats whose result is not their person's, as far as this peer knows."""
        self.unaudited = True
        self.until_ms = 0
        """It runs until then even if it is released, to tell the others that this peer has left."""
        self.linked: set[bytes] = set()
        self._rules = rules
        self._chosen = Counter(unpack(row[1:], tuple[int, bool]) for row in journal if row[:1] == CHOSEN)
        self._rows: list[fx.Row] = []
        self._stood_in: set[tuple[int, int]] = set()
        self._frames = 0
        self._frames_away: Counter[int] = Counter()
        self._states: deque[tuple[int, bytes]] = deque(maxlen=2)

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
        earlier = self.terms.branch.barred if self.terms.branch else ()
        caught = (self.terms.seats[seat].peer for seat in self.cheats)
        return {self.terms.peers[peer] for peer in (*earlier, *caught) if peer is not None}

    def leads_to(self, terms: Terms) -> bool:
        """Whether those are of a branch from where this game stands, give or take an entry on its way.

        A later position is believed by a player if more peers signed it than could be lying.
        """
        branch = terms.branch
        if branch is None or terms.parent_id != self.id or self.barred.intersection(terms.starters):
            return False
        if branch.step <= self.match.step:
            is_opening = branch.step == 0 and self.match.step <= 1
            return is_opening or (branch.step, state_hash(branch.position)) in self._states
        try:
            fork = check_fork(terms, self._rules) if self.plays else None
        except (Forged, Malformed):
            return False
        return fork is not None and 2 * len(fork.signers) >= max(len(self.roster), 4)

    def choose(self, choice: ChooseMove, now_ms: int) -> None:
        """Raises `Illegal`, and then changes nothing."""
        self.match.choose(choice.seat, choice.move, now_ms, choice.by_person)
        if choice.by_person is not None:
            self._chosen[choice.seat, choice.by_person] += 1
            self._rows.append(fx.Row(CHOSEN + pack((choice.seat, choice.by_person))))

    def played_by_its_person(self, seat: int) -> bool:
        """Whether they chose more than half of its moves. In a race, to sit still is a choice too."""
        by_others = self._chosen[seat, False] + sum(each == seat for each, _ in self._stood_in)
        return self._chosen[seat, True] > by_others or not by_others

    @property
    def mostly_away(self) -> set[int]:
        """The seats that the log shows a stand-in in for most of the game."""
        return {seat for seat, frames in self._frames_away.items() if 2 * frames > self._frames}

    def drain(self, output: Output) -> None:
        effects = self.match.drain()
        rows, self._rows = effects.rows + self._rows, []
        if rows and self.plays and self.stage != "released":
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
                self._count_stand_ins(news)
            case fx.Stepped():
                self._states.append((news.step + 1, news.state_hash))
            case fx.Paused():
                self.missing = tuple(self.terms.peers[peer] for peer in news.missing)
            case fx.Caught():
                self.cheats.update(self.terms.seats_of(news.peer))
            case fx.Halted():
                self.halted = news.why
            case fx.Ended():
                self.ended, self.missing, self.gathering = news, (), False

    def _count_stand_ins(self, frame: fx.Frame) -> None:
        self._frames += 1
        self._frames_away.update(frame.stand_ins)
        own = set(frame.stand_ins).intersection(self.seats.values())
        if own and isinstance(ask := self._rules.ask(frame.state), Choose | Snatch):
            question = -1 - ask.race if isinstance(ask, Snatch) else self._frames
            self._stood_in.update((seat, question) for seat in own.intersection(ask.seats))
