"""What has become of each peer in a game, and how to say so beside its seats."""

from collections.abc import Collection, Mapping

from fairtable import effects as fx
from fairtable.agree.watch import Silence
from fairtable.terms import Terms
from fairtable.text import MAX_CHAT_CHARS, plain
from lanrace.games.wording import listed
from lanrace.table.present.events import names_of

_AWAY = {
    "silent": ("away", "cannot be reached"),
    "left": ("left", "left the game"),
    "caught": ("put out", "was put out of the game by the other players' machines"),
    "out of step": ("out of step", "is out of step, which is a bug and not cheating"),
}


class Fates:
    def __init__(self, terms: Terms) -> None:
        self.names = names_of(terms.shown_seats)
        self.notes: list[str] = []
        """What the result should mention."""
        self._terms = terms
        self._away: dict[int, str] = {}
        self._cheats: set[int] = set()

    def name_of(self, peer: int) -> str:
        return listed(self.names[seat] for seat in self._terms.seats_of(peer)) or "nobody"

    def hear(self, news: fx.News) -> str:
        """A line for the log, if this news calls for one."""
        match news:
            case fx.WentAway():
                self._away[news.peer], what = _AWAY[news.reason]
                return " ".join(f"{self.names[s]} {what}. A bot takes the seat." for s in self._seats(news))
            case fx.CameBack():
                self._away[news.peer] = "returning"
                return " ".join(f"{self.names[seat]} is back." for seat in self._seats(news))
            case fx.Caught() if news.peer not in self._cheats:
                self._cheats.add(news.peer)
                offence = plain(news.offence, MAX_CHAT_CHARS).rstrip(".")
                self.notes.append(f"The machine of {self.name_of(news.peer)} was caught cheating: {offence}.")
                return self.notes[-1]
            case fx.LateGrab():
                note = f"A grab by {self.names[news.seat]} came long after its time. A slow link can do that."
                self.notes += [] if note in self.notes else [note]
        return ""

    def awaited(self, silence: Silence) -> str:
        """To be followed by the time left."""
        names = [self.names[seat] for peer in silence.peers for seat in self._terms.seats_of(peer)]
        laptops = "laptop has" if len(silence.peers) == 1 else "laptops have"
        bots = "A bot takes over" if len(names) == 1 else "Bots take over"
        then = "The table pauses" if silence.stops_play else bots
        return f"Waiting for {listed(names)}, whose {laptops} gone silent. {then}"

    def marks(self, stand_ins: Collection[int], resting: Mapping[int, str]) -> list[str]:
        marks = []
        for number, seat in enumerate(self._terms.seats):
            if seat.peer is None:
                marks.append(seat.kind)
            elif seat.peer in self._cheats:
                marks.append("bot, cheated" if number in stand_ins else "cheated")
            elif number in stand_ins:
                marks.append(f"bot, {self._away.get(seat.peer, 'away')}")
            else:
                marks.append(f"bot, {resting[number]}" if number in resting else "")
        return marks

    def _seats(self, news: fx.WentAway | fx.CameBack) -> tuple[int, ...]:
        return self._terms.seats_of(news.peer)
