"""The story of a finished race: places by round, the awards that were earned, and times for the league.

An award goes to the best of all the carts, so it needs the whole log. If a stand-in did the driving that
earned it, nobody gets it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from msgspec.structs import astuple

from lanrace.games.awards import MOST_AWARDS, alone_with_most
from lanrace.games.carts import events as e
from lanrace.games.carts.presenter.words import bend_words, embers
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Race
from lanrace.games.carts.track import Track
from lanrace.games.carts.track_file import BUILT_IN, built_in
from lanrace.games.courses import marked
from lanrace.games.story import Award, Chart, Feat, Logged, Story, Trace
from lanrace.words import Text, _, _n, _p, from_data, joined, ordinal

COMEBACK_PLACES = 2
BOLD_EMBERS = 3
LONG_MOVE_SPACES = 17
MANY_WAKES = 3
MANY_SKIDS = 2

Places = dict[int, tuple[int, ...]]
"""By round, the seats at its end, best first."""


def story(rules: CartRules, log: Sequence[Logged[Race]]) -> Story:
    round_ends = {frame.state.round: frame.state for frame in log if frame.state.round}
    if not round_ends:
        return Story()
    places = {number: rules.outcome(race).places for number, race in round_ends.items()}
    if log[0].state.round:
        return Story(_chart(places))
    awards = tuple(islice(_awards(rules, log, places), MOST_AWARDS))
    return Story(_chart(places), awards, tuple(_feats(rules, log)))


def _chart(places: Places) -> Chart:
    first = min(places)
    traces = (
        Trace(tuple(order.index(seat) + 1 for order in places.values()), seat)
        for seat in sorted(places[first])
    )
    title = _("Places by round, from round {round}", round=first) if first > 1 else _("Places by round")
    return Chart(title, _("Round"), tuple(traces))


def _awards(rules: CartRules, log: Sequence[Logged[Race]], places: Places) -> Iterator[Award]:
    """The rarest first."""
    turns = [
        (turn, frame) for frame in log for turn in frame.events if isinstance(turn, e.Turn | e.VeteranTurn)
    ]
    helped = {turn.seat for turn, frame in turns if turn.seat in frame.stand_ins}

    def unhelped(*awards: Award) -> Iterator[Award]:
        return (award for award in awards if award.seat not in helped)

    yield from unhelped(*_comeback(places), *_start_to_finish(places))
    yield from _boldest_bend(rules, [(turn, frame) for turn, frame in turns if isinstance(turn, e.Turn)])
    yield from _longest_move(turns)
    yield from unhelped(*_most_wakes([turn for turn, _frame in turns]), *_most_skids(log[-1].state))


def _comeback(places: Places) -> Iterator[Award]:
    """Of equal climbs, the later is better. The order after round 1 is still mostly the grid's."""
    last = places[max(places)]
    climbs = [
        (order.index(seat) - end, number, -end)
        for number, order in places.items()
        for end, seat in enumerate(last)
        if number > 1
    ]
    climb, number, end = max(climbs, default=(0, 0, 0))
    if climb >= COMEBACK_PLACES:
        start = ordinal(1 - end + climb)
        if end:
            why = _p(
                "after a name",
                "came from {start} in round {round} to finish {place}",
                start=start,
                round=number,
                place=ordinal(1 - end),
            )
        else:
            why = _p("after a name", "came from {start} in round {round} to win", start=start, round=number)
        yield Award(_("Best comeback"), last[-end], why)


def _start_to_finish(places: Places) -> Iterator[Award]:
    winner = places[max(places)][0]
    if all(order[0] == winner for order in places.values()):
        yield Award(_("Start to finish"), winner, _p("after a name", "led at the end of every round"))


def _boldest_bend(rules: CartRules, turns: Sequence[tuple[e.Turn, Logged[Race]]]) -> Iterator[Award]:
    """The most embers paid at one bend in a turn with no skid. Of equals, the first."""
    tolls = [
        (toll, turn, frame)
        for turn, frame in turns
        for toll in frame.events
        if isinstance(toll, e.Toll) and toll.seat == turn.seat and not turn.skid and toll.paid >= BOLD_EMBERS
    ]
    if not tolls:
        return
    toll, turn, frame = max(tolls, key=lambda each: each[0].paid)
    if turn.seat not in frame.stand_ins:
        bend = bend_words(rules.data.track, toll.pos, toll.limit)
        why = _p(
            "after a name",
            "took {bend} at speed {speed} in round {round}, for {embers}",
            bend=bend,
            speed=turn.speed,
            round=turn.round,
            embers=embers(toll.paid, toll.paid),
        )
        yield Award(_("Boldest bend"), turn.seat, why)


def _longest_move(turns: Sequence[tuple[e.Turn | e.VeteranTurn, Logged[Race]]]) -> Iterator[Award]:
    moves = [(turn.pos - frame.state.carts[turn.seat].run.began, turn, frame) for turn, frame in turns]
    if long := [move for move in moves if move[0] >= LONG_MOVE_SPACES]:
        spaces, turn, frame = max(long, key=lambda move: move[0])
        if turn.seat not in frame.stand_ins:
            yield Award(
                _("Longest move"),
                turn.seat,
                _n(
                    "covered {count} space in round {round}",
                    "covered {count} spaces in round {round}",
                    spaces,
                    round=turn.round,
                ),
            )


def _most_wakes(turns: Sequence[e.Turn | e.VeteranTurn]) -> Iterator[Award]:
    wakes = Counter(turn.seat for turn in turns for leg in turn.moves if leg.by == "wake")
    for seat in alone_with_most(wakes, MANY_WAKES):
        yield Award(
            _("Wake rider"),
            seat,
            _n("rode {count} wake, more than anyone", "rode {count} wakes, more than anyone", wakes[seat]),
        )


def _most_skids(race: Race) -> Iterator[Award]:
    skids = Counter({cart.seat: cart.skids for cart in race.carts if cart.finish_round})
    for seat in alone_with_most(skids, MANY_SKIDS):
        yield Award(
            _("Never gave up"),
            seat,
            _n(
                "skidded {count} time and still finished",
                "skidded {count} times and still finished",
                skids[seat],
            ),
        )


def _feats(rules: CartRules, log: Sequence[Logged[Race]]) -> Iterator[Feat]:
    """A cart with a handicap or upgrades has records of its own. One that a stand-in drove has none."""
    track = rules.data.track
    name, course = _in_the_league(track)
    for cart in log[-1].state.carts:
        seat = cart.seat
        racing = (frame for frame in log if not frame.state.carts[seat].finish_round)
        if cart.veteran or any(seat in frame.stand_ins for frame in racing):
            continue
        helps = (("handicap", 1),) * _has_handicap(rules, seat) + (("upgrades", 1),) * bool(cart.upgrades)
        if cart.finish_round:
            yield Feat(
                seat, "race", name, cart.finish_round, "rounds", course, (("laps", track.laps), *helps)
            )
        if laps := _lap_times(log, seat, track.length):
            yield Feat(seat, "lap", name, min(laps), "rounds", course, helps)


def feat_words(feat: Feat) -> tuple[Text, Text]:
    terms = dict(feat.terms)
    laps = _n("{count} lap", "{count} laps", terms["laps"]) if "laps" in terms else ""
    helped = {
        (True, True): _("with a handicap and upgrades"),
        (True, False): _("with a handicap"),
        (False, True): _("with upgrades"),
    }.get(("handicap" in terms, "upgrades" in terms), "")
    title = _p("a record", "Race") if feat.title == "race" else _p("a record", "Lap")
    return title, joined(", ", [feat.where if feat.course else from_data(feat.where), laps, helped])


def _in_the_league(track: Track) -> tuple[str, str]:
    """A track's label and course. A built-in one, under any name, is known by its own name alone."""
    box = [built_in(name) for name in BUILT_IN]
    if same := next((each for each in box if each.course == track.course), None):
        return same.name, ""
    is_namesake = any(each.name.casefold() == track.name.casefold() for each in box)
    return marked(track.name, track.course) if is_namesake else track.name, track.course


def _has_handicap(rules: CartRules, seat: int) -> bool:
    return any(astuple(rules.data.handicap(seat)))


def _lap_times(log: Sequence[Logged[Race]], seat: int, length: int) -> list[int]:
    """From the round in which the cart crossed the line to that in which it next did."""
    crossings = [0]
    for frame in log:
        for turn in frame.events:
            if isinstance(turn, e.Turn) and turn.seat == seat and turn.pos >= len(crossings) * length:
                crossings.append(turn.round)
    return [after - before for before, after in pairwise(crossings)]
