"""A player's guesses, from the first to sending them all."""

from dataclasses import dataclass, replace

from fairtable.rules import Move, View
from lanrace.games.doodle.rules import Doodle
from lanrace.games.doodle.state import NO_GUESS, State
from lanrace.games.doodle.themes import name_of
from lanrace.games.presenting import Action, Draft, Pressed
from lanrace.words import _

THING_KEYS = "1234567890ab"


@dataclass(frozen=True)
class Guessing:
    rules: Doodle
    view: View[State]
    seat: int
    artists: tuple[int, ...]
    """Those whose drawings are worth a guess."""
    current: int
    guesses: dict[int, int]
    """By artist."""

    @classmethod
    def of(cls, rules: Doodle, view: View[State], seat: int, draft: Draft) -> "Guessing":
        """A draft is the artist looked at and a guess for each one given, so a laptop may leave meanwhile."""
        given = rules.to_guess(view.state, seat)
        artists = tuple(artist for artist in given if not view.state.players[artist].void)
        current = artists.index(draft[0]) if draft and draft[0] in artists else 0
        guesses = dict.fromkeys(given, NO_GUESS) | dict(zip(given, draft[1:], strict=False))
        return cls(rules, view, seat, artists, current, guesses)

    @property
    def draft(self) -> Draft:
        return self.artists[self.current], *self.guesses.values()

    @property
    def move(self) -> Move:
        return Move(tuple(self.guesses.values()), tuple(self.view.hand))

    @property
    def unguessed(self) -> list[int]:
        """Places in `artists`, starting from the current one."""
        places = (*range(self.current, len(self.artists)), *range(self.current))
        return [at for at in places if self.guesses[self.artists[at]] == NO_GUESS]

    def actions(self) -> tuple[Action, ...]:
        chosen = self.guesses[self.artists[self.current]] if self.artists else NO_GUESS
        things = (
            Action(f"thing {at}", name_of(thing), (THING_KEYS[at],), "board", selected=at + 1 == chosen)
            for at, thing in enumerate(self.view.state.board if self.artists else ())
        )
        following = (self.current + 1) % max(len(self.artists), 1)
        sheets = (
            Action(
                f"sheet {at}",
                _("Drawing {number}", number=at + 1),
                ("n",) if at == following else (),
                "board",
                selected=at == self.current,
            )
            for at in range(len(self.artists))
        )
        send = Action("send", _("Send guesses"), ("enter",), enabled=not self.unguessed, primary=True)
        return (*things, *sheets, send)

    def press(self, action: str) -> Pressed:
        kept = self.draft if self.artists else ()
        if all(each.id != action for each in self.actions()):
            return Pressed(kept, refusal=_("Pick the thing that you think it is."))
        match action.split():
            case "thing", at:
                guessed = replace(self, guesses=self.guesses | {self.artists[self.current]: int(at) + 1})
                return Pressed(replace(guessed, current=next(iter(guessed.unguessed), self.current)).draft)
            case "sheet", at:
                return Pressed(replace(self, current=int(at)).draft)
        if self.unguessed:
            return Pressed(kept, refusal=_("Guess every drawing first."))
        return Pressed(move=self.move)
