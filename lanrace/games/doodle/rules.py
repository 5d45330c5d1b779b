"""The rules of doodle.

A round has a board of things from one theme. Each player gets one in secret, and all seal a drawing of it.
The drawings open together. Each player seals guesses at up to six of them, and their own thing opens with
those. The drawings are then shown one at a time: the wrong guesses first, and then the answer. A right guess
is a point for the guesser and one for the artist.
"""

from collections.abc import Mapping, Sequence

from fairtable import rules as r
from fairtable.stream import Stream
from lanrace.games.doodle import state as s
from lanrace.games.doodle.data import Data
from lanrace.games.doodle.state import NO_GUESS, State
from lanrace.games.inputs import DrawingInput
from lanrace.words import _

DRAWING = DrawingInput(most_bytes=2048)
"""Twelve of these fit in a state."""
MOST_GUESSES = 6
READING_S, GUESS_S = 15, 7


class Doodle:
    state_type = State

    def __init__(self, data: Data, seats: int, one_a_laptop: tuple[int, ...]) -> None:
        """`one_a_laptop` are the seats that say when their screens have finished showing a drawing."""
        self.data, self.seats, self._one_a_laptop = data, tuple(range(seats)), one_a_laptop
        self._guesses = min(MOST_GUESSES, seats - 1)

    def start(self) -> State:
        return State([s.Player() for _seat in self.seats])

    def ask(self, state: State) -> r.Ask | None:
        match state.phase:
            case "theme":
                return r.Chance()
            case "roll":
                return r.Roll(tuple((seat, 1) for seat in self.seats), sides=len(state.board))
            case "draw":
                return r.Choose(
                    self.seats, sealed=True, timer_s=self.data.draw_s, max_bytes=DRAWING.most_bytes
                )
            case "guess":
                return r.Choose(self.seats, sealed=True, timer_s=READING_S + GUESS_S * self._guesses)
            case "pause":
                return r.Choose(self._one_a_laptop, counts=False)
            case "show" | "scores":
                return r.Next()
        return None

    def check(self, state: State, seat: int, play: r.Play) -> None:
        if state.phase == "guess":
            if len(play.action) != self._guesses or not all(0 <= n <= len(state.board) for n in play.action):
                raise r.Illegal(_("Guess things that are on the board."))
            if len(play.cards) != 1:
                raise r.Illegal(_("Your own thing opens with your guesses."))
        elif play.action or play.cards:
            raise r.Illegal(_("That is not a drawing."))
        DRAWING.read(play.data)

    def apply(self, state: State, answer: r.Answer) -> Sequence[r.Event]:
        match state.phase, answer:
            case "theme", r.Rolled(stream):
                return [self._begin_round(state, stream)]
            case "roll", r.Hidden(dice):
                for player, (card,) in zip(state.players, dice, strict=True):
                    player.card, player.void = card, player.away
                state.phase = "draw"
                return [s.Dealt()]
            case "draw", r.Chosen(plays):
                for seat, play in plays.items():
                    state.players[seat].drawing = play.data
                state.phase = "guess"
                return [s.Drawn()]
            case "guess", r.Chosen(plays):
                self._open_guesses(state, plays)
                return [self._call_up_next(state)]
            case "show", _:
                return [self._tell_next(state)]
            case "pause", _:
                return [self._call_up_next(state)]
        state.phase = "theme" if state.round < self.data.rounds else "over"
        return []

    def to_guess(self, state: State, seat: int) -> list[int]:
        """The artists whose drawings a seat is given. Every drawing is given to the same number of seats."""
        at = state.ring.index(seat)
        return [state.ring[(at + step) % len(state.ring)] for step in range(1, self._guesses + 1)]

    def hand(self, state: State, seat: int) -> Sequence[int]:
        card = state.players[seat].card
        return () if card is None else (card,)

    def forfeit(self, state: State, seat: int) -> Sequence[r.Event]:
        """A stand-in is dealt another thing, so nobody can ever learn what the drawing was meant to be."""
        player = state.players[seat]
        if player.card is None or player.void:
            return []
        player.void = True
        return [s.Voided(seat)]

    def drop_out(self, state: State, seat: int) -> Sequence[r.Event]:
        return self.forfeit(state, seat)

    def set_aside(self, state: State, seat: int) -> None:
        state.players[seat].away = True

    def at_rest(self, state: State) -> bool:
        return all(player.card is None for player in state.players)

    def can_take_back(self, state: State) -> bool:
        return self.at_rest(state)

    def take_back(self, state: State, seat: int, handles: Mapping[int, int]) -> Sequence[r.Event]:
        state.players[seat].away = False
        return []

    def outcome(self, state: State) -> r.Outcome:
        """Level seats share a place. They are listed in the order of the last lot, which favours no seat."""
        return r.Outcome(tuple(sorted(state.ring, key=lambda seat: -state.players[seat].points)))

    def level(self, state: State) -> list[list[int]]:
        scores = sorted({player.points for player in state.players})
        return [[seat for seat in self.seats if state.players[seat].points == score] for score in scores]

    def _begin_round(self, state: State, stream: Stream) -> r.Event:
        theme = stream.pick([n for n in range(len(self.data.themes)) if n not in state.themes])
        state.themes.append(theme)
        state.board = stream.taken(list(self.data.themes[theme]), self.data.things)
        state.ring = stream.shuffled(self.seats)
        state.players = [s.Player(player.points, player.away) for player in state.players]
        state.round, state.shown, state.phase = state.round + 1, 0, "roll"
        return s.Round(state.round, list(state.board))

    def _open_guesses(self, state: State, plays: Mapping[int, r.Play]) -> None:
        for seat, play in plays.items():
            player, guesses = state.players[seat], zip(self.to_guess(state, seat), play.action, strict=True)
            player.card, player.thing = None, play.faces[0]
            player.guesses = {artist: thing for artist, thing in sorted(guesses) if thing != NO_GUESS}

    def _call_up_next(self, state: State) -> r.Event:
        waiting = [seat for seat in state.ring[state.shown :] if not state.players[seat].void]
        if not waiting:
            state.phase = "scores"
            return s.Scores(state.round, [player.points for player in state.players])
        state.phase, state.shown, state.told = "show", state.ring.index(waiting[0]) + 1, 0
        return s.Shown(state.artist)

    def _tell_next(self, state: State) -> r.Event:
        artist = state.artist
        if untold := wrong_guesses(state, artist)[state.told :]:
            state.told += 1
            return s.WrongGuess(artist, *untold[0])
        right = right_guessers(state, artist)
        for seat in right:
            state.players[seat].points += 1
        state.players[artist].points += len(right)
        state.phase = "pause"
        return s.Answer(artist, state.players[artist].thing, right)


def guessers_of(state: State, artist: int, thing: int) -> list[int]:
    return [seat for seat, player in enumerate(state.players) if player.guesses.get(artist) == thing]


def right_guessers(state: State, artist: int) -> list[int]:
    return guessers_of(state, artist, state.players[artist].thing)


def wrong_guesses(state: State, artist: int) -> list[tuple[int, list[int]]]:
    """Each wrong thing and who guessed it. The favourite comes last, just before the answer."""
    others = (thing for thing in range(1, len(state.board) + 1) if thing != state.players[artist].thing)
    guessed = [(thing, by) for thing in others if (by := guessers_of(state, artist, thing))]
    return sorted(guessed, key=lambda guess: len(guess[1]))
