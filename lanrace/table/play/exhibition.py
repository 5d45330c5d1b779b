"""Bots racing one another, for a TV with nobody at its table. They are dealt on trust, and not recorded."""

import secrets
from collections.abc import Iterator
from itertools import count
from typing import Any

from msgspec import Struct

from fairtable.rules import Move, View
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games import playable
from lanrace.games.contract import Game, Settings
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around
from lanrace.screens.colours import Look, seat_looks
from lanrace.screens.screen import Playing, SeatCard, ShownCue
from lanrace.screens.settings import TRACK
from lanrace.table.lobby.plans import RIVAL_NAMES

_RACERS = 6
_LEVEL = "easy"
"""It thinks the least, so the laptop stays cool however long the TV waits."""
_END_MS = 4000


class Exhibit(Struct, frozen=True):
    playing: Playing
    lines: tuple[str, ...]
    hold_ms: int


def exhibits(seed: bytes | None = None) -> Iterator[Exhibit]:
    """Race after race of the first game that has tracks, going round its tracks."""
    game = next(each for each in playable().values() if each.track_card)
    tracks = next(option.choices for option in game.options if option.name == TRACK)
    stream = Stream(seed or secrets.token_bytes(16))
    for number in count(stream.below(len(tracks))):
        yield from _race(game, tracks[number % len(tracks)].value, f"exhibition {number}", stream)


def _race(game: Game[Any], track: str, name: str, stream: Stream) -> Iterator[Exhibit]:
    names = tuple(stream.shuffled(RIVAL_NAMES)[:_RACERS])
    seats = [Seat(each, "bot", _LEVEL) for each in names]
    kit = game.load(game.prepare(Settings({TRACK: track}), seats), seats)
    looks = zip(names, seat_looks([Look()] * len(names)), strict=True)
    cards = tuple(SeatCard(each, colour=look.colour, avatar=look.avatar) for each, look in looks)
    playout, around, numbers = Playout(kit.rules, stream), Around(names, tuple(range(len(names)))), count(1)

    def decide(view: View[Any]) -> Move:
        return kit.bot(view, _LEVEL, stream)

    lines: list[str] = []
    cues: list[ShownCue] = []
    for events in playout.steps(decide):
        view = playout.view(None)
        beat = kit.presenter.tell(view, around, events)
        lines += [line for line in beat.lines if line not in beat.asides]
        cues += [ShownCue(next(numbers), c.kind, c.seat, c.figures, c.duration_ms) for c in beat.cues]
        if hold_ms := _END_MS if kit.rules.ask(playout.state) is None else beat.hold_ms:
            scene = kit.presenter.scene(view, around, ())
            yield Exhibit(
                Playing(game.name, name, cards, None, scene, cues=tuple(cues)), tuple(lines), hold_ms
            )
            lines, cues = [], []
