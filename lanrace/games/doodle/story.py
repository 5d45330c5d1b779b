"""The story of a finished game: points by round, the awards, and every drawing for the gallery."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lanrace.games.awards import MOST_AWARDS, alone_with_most
from lanrace.games.doodle import state as s
from lanrace.games.doodle.rules import wrong_guesses
from lanrace.games.doodle.themes import name_of, picture_of
from lanrace.games.story import Award, Chart, Exhibit, Logged, Story, Trace
from lanrace.words import _, _n

LEAST_TO_PRAISE = 2


class Work(NamedTuple):
    """One drawing, just after its answer."""

    state: s.State
    artist: int
    right: Sequence[int]
    stand_ins: Sequence[int]

    def thing(self, number: int = 0) -> int:
        """The code point of a thing on its board, or else of what it was meant to be."""
        return self.state.board[(number or self.state.players[self.artist].thing) - 1]


def story(log: Sequence[Logged[s.State]]) -> Story:
    events = [(frame, event) for frame in log for event in frame.events]
    works = [
        Work(frame.state, e.seat, e.right, frame.stand_ins) for frame, e in events if isinstance(e, s.Answer)
    ]
    points = [event.points for _frame, event in events if isinstance(event, s.Scores)]
    traces = tuple(Trace(values, seat) for seat, values in enumerate(zip(*points, strict=True)))
    chart = Chart(_("Points by round"), _("Round"), traces, places=False) if len(points) > 1 else None
    awards = (
        *_best_artist(works),
        *_best_guesser(works),
        *_best_disguise(works),
        *_mind_reader(works),
        *_modern_art(works),
    )
    return Story(chart, tuple(islice(awards, MOST_AWARDS)), gallery=tuple(map(_exhibit, works)))


def _exhibit(work: Work) -> Exhibit:
    note = _n("{count} right guess", "{count} right guesses", len(work.right))
    drawing = work.state.players[work.artist].drawing
    return Exhibit(work.artist, drawing, name_of(work.thing()), note, picture_of(work.thing()))


def _best_artist(works: Sequence[Work]) -> Iterator[Award]:
    counts = Counter(work.artist for work in works for _seat in work.right)
    for seat in alone_with_most(counts, LEAST_TO_PRAISE):
        why = _n(
            "had their drawings guessed {count} time",
            "had their drawings guessed {count} times",
            counts[seat],
        )
        yield Award(_("Master painter"), seat, why)


def _best_guesser(works: Sequence[Work]) -> Iterator[Award]:
    counts = Counter(seat for work in works for seat in work.right if seat not in work.stand_ins)
    for seat in alone_with_most(counts, LEAST_TO_PRAISE):
        yield Award(
            _("Art detective"), seat, _n("guessed {count} drawing", "guessed {count} drawings", counts[seat])
        )


def _best_disguise(works: Sequence[Work]) -> Iterator[Award]:
    mistakes = [
        (len(by), work, thing) for work in works for thing, by in wrong_guesses(work.state, work.artist)
    ]
    if mistakes and (best := max(mistakes, key=lambda mistake: mistake[0]))[0] >= LEAST_TO_PRAISE:
        count, work, thing = best
        why = _n(
            "drew “{thing}”, and {count} player saw “{mistake}”",
            "drew “{thing}”, and {count} players saw “{mistake}”",
            count,
            thing=name_of(work.thing()),
            mistake=name_of(work.thing(thing)),
        )
        yield Award(_("Best disguise"), work.artist, why)


def _mind_reader(works: Sequence[Work]) -> Iterator[Award]:
    lone = [work for work in works if len(work.right) == 1 and work.right[0] not in work.stand_ins]
    if lone and _doubters(hardest := max(lone, key=_doubters)) >= LEAST_TO_PRAISE:
        why = _("was the only one to see “{thing}”", thing=name_of(hardest.thing()))
        yield Award(_("Mind reader"), hardest.right[0], why)


def _modern_art(works: Sequence[Work]) -> Iterator[Award]:
    missed = [work for work in works if not work.right and work.state.players[work.artist].drawing]
    if missed and _doubters(hardest := max(missed, key=_doubters)) >= LEAST_TO_PRAISE:
        why = _("drew “{thing}”, and nobody could tell", thing=name_of(hardest.thing()))
        yield Award(_("Modern art"), hardest.artist, why)


def _doubters(work: Work) -> int:
    return sum(len(by) for _thing, by in wrong_guesses(work.state, work.artist))
