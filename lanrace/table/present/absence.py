"""What has become of each peer in a game, and how to say so beside its seats."""

from collections.abc import Collection, Mapping

from fairtable import effects as fx
from fairtable.agree.watch import Silence
from fairtable.terms import Terms
from lanrace.screens.settings import kind_words
from lanrace.table.present.events import names_of
from lanrace.words import Text, _, _n, listed, sentences
from lanrace.words.reasons import explained

_BOT_MARKS = {
    "silent": _("bot, away"),
    "left": _("bot, left"),
    "caught": _("bot, put out"),
    "out of step": _("bot, out of step"),
    "returning": _("bot, returning"),
    "auto": _("bot, auto"),
    "idle": _("bot, idle"),
    "break": _("bot, break"),
    "offline": _("bot, offline"),
    "back": _("bot, back"),
}
"""By why a bot is playing a person's seat."""


class Absences:
    def __init__(self, terms: Terms) -> None:
        self.names = names_of(terms.shown_seats)
        self.notes: list[str] = []
        """What the result should mention."""
        self.fouls: tuple[str, ...] = ()
        """Those of `notes` that tell of cheating."""
        self._terms = terms
        self._away: dict[int, str] = {}
        self._cheats: set[int] = set()

    def name_of(self, peer: int) -> str:
        return listed(self.names[seat] for seat in self._terms.seats_of(peer)) or _("nobody")

    def hear(self, news: fx.News) -> str:
        """A line for the log, if this news calls for one."""
        match news:
            case fx.WentAway():
                self._away[news.peer] = news.reason
                return sentences(*(_went_away(self.names[seat], news.reason) for seat in self._seats(news)))
            case fx.CameBack():
                self._away[news.peer] = "returning"
                return sentences(*(_("{name} is back.", name=self.names[seat]) for seat in self._seats(news)))
            case fx.Caught() if news.peer not in self._cheats:
                self._cheats.add(news.peer)
                self.notes.append(
                    _(
                        "The machine of {names} was caught cheating: {offence}.",
                        names=self.name_of(news.peer),
                        offence=explained(news.offence),
                    )
                )
                self.fouls += (self.notes[-1],)
                return self.notes[-1]
            case fx.LateGrab():
                note = _(
                    "A grab by {name} came long after its time. A slow link can do that.",
                    name=self.names[news.seat],
                )
                self.notes += [] if note in self.notes else [note]
        return ""

    def awaited(self, silence: Silence) -> str:
        """To be followed by the time left."""
        names = [self.names[seat] for peer in silence.peers for seat in self._terms.seats_of(peer)]
        waiting = _n(
            "Waiting for {names}, whose laptop has gone silent.",
            "Waiting for {names}, whose laptops have gone silent.",
            len(silence.peers),
            names=listed(names),
        )
        bots = _n("A bot takes over", "Bots take over", len(names))
        return sentences(waiting, _("The table pauses") if silence.stops_play else bots)

    def marks(self, stand_ins: Collection[int], resting: Mapping[int, str]) -> list[str]:
        marks: list[str] = []
        for number, seat in enumerate(self._terms.seats):
            if seat.peer is None:
                marks.append(kind_words(seat.kind))
            elif seat.peer in self._cheats:
                marks.append(_("bot, cheated") if number in stand_ins else _("cheated"))
            elif number in stand_ins:
                marks.append(_BOT_MARKS[self._away.get(seat.peer, "silent")])
            else:
                marks.append(_BOT_MARKS[resting[number]] if number in resting else "")
        return marks

    def _seats(self, news: fx.WentAway | fx.CameBack) -> tuple[int, ...]:
        return self._terms.seats_of(news.peer)


def _went_away(name: str, reason: str) -> Text:
    what = {
        "silent": _("{name} cannot be reached.", name=name),
        "left": _("{name} left the game.", name=name),
        "caught": _("{name} was put out of the game by the other players' machines.", name=name),
        "out of step": _("{name} is out of step, which is a bug and not cheating.", name=name),
    }
    return sentences(what[reason], _("A bot takes the seat."))
