"""Everything that a person can ask a table to do.

The socket decodes these, the terminal builds them, and `Guest.do` takes them. No command names a seat: it
acts for the guest who gives it. To add one, define it here, list it in its union, and give it a `case` in
`lanrace/table/shell/*_commands.py`. The type checker asks for the last.
"""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from lanrace.games.drawings import MOST_BYTES
from lanrace.screens.avatars import AVATARS
from lanrace.screens.screen import COLOURS, Rival

MOST_VALUE_CHARS = 1000

Short = Annotated[str, Meta(max_length=100)]
Count = Annotated[int, Meta(ge=0, le=1 << 40)]
Typed = Annotated[str, Meta(max_length=MOST_VALUE_CHARS)]
Drawn = Annotated[bytes, Meta(max_length=MOST_BYTES)]


class Tagged(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    """Anything that a page sends. Its tag is its `do` on the socket."""


class Press(Tagged, frozen=True, tag="press"):
    action: Short
    clock_ms: Count = 0
    question: Count | UnsetType | None = UNSET
    """`Playing.question` as the screen showed it. The press is dropped if the game has moved on."""
    race: Count | None = None
    """`Playing.race` as the screen showed it. In a race it is compared in place of `question`."""
    text: Typed | None = None
    drawing: Drawn | None = None
    """These two are for an action that has an `input`. Left out, what was last saved is used."""


class SaveInput(Tagged, frozen=True, tag="input"):
    """What has been typed or drawn so far. It comes back after a reload, and is sent if time runs out."""

    question: Count
    text: Typed | None = None
    drawing: Drawn | None = None


class ReportClock(Tagged, frozen=True, tag="clock"):
    """A screen sends this during a race, about every 50 ms, and in order with its presses."""

    race: Count
    clock_ms: Count


class Rest(Tagged, frozen=True, tag="rest"):
    """Let this peer's bot play the seat until the next press."""


class Skip(Tagged, frozen=True, tag="skip"):
    """Jump over the moves still to be shown."""


class DismissResult(Tagged, frozen=True, tag="dismiss"):
    """A player who puts the result away is ready to play again on the same terms."""


class ReopenResult(Tagged, frozen=True, tag="reopen"):
    """Show the last game's result again."""


class Say(Tagged, frozen=True, tag="say"):
    text: str


class Ready(Tagged, frozen=True, tag="ready"):
    """Agree to the terms in the briefing."""


class SetReading(Tagged, frozen=True, tag="reading"):
    """The rules have been opened or closed. A briefing waits longer for a reader."""

    on: bool


class Vote(Tagged, frozen=True, tag="vote"):
    """Vote for one of the choices of `Lobby.cup.ballot`. A vote can be changed until it is counted."""

    game: Short


class SetWatching(Tagged, frozen=True, tag="watch"):
    """Give up, or ask for, a seat in the games to come."""

    on: bool


class SetGuided(Tagged, frozen=True, tag="coach"):
    """Coach this person until the end of their game."""

    on: bool


class SetAvatar(Tagged, frozen=True, tag="avatar"):
    avatar: Annotated[int, Meta(ge=0, lt=len(AVATARS))]


class SetColour(Tagged, frozen=True, tag="colour"):
    colour: Annotated[int, Meta(ge=0, lt=len(COLOURS))]


class SetBrisk(Tagged, frozen=True, tag="brisk"):
    """Show moves faster, on all of this peer's screens."""

    on: bool


class Leave(Tagged, frozen=True, tag="leave"):
    """The person at the keyboard only gives up their seat. Their machine leaves when the table closes."""


OwnCommand = (
    Press
    | SaveInput
    | ReportClock
    | Rest
    | Skip
    | DismissResult
    | ReopenResult
    | Say
    | Ready
    | SetReading
    | Vote
    | SetWatching
    | SetGuided
    | SetColour
    | SetAvatar
    | SetBrisk
    | Leave
)
"""What a person does for themselves. One that fails is answered by a notice on their screen."""


class PickGame(Tagged, frozen=True, tag="pick"):
    """Pick a single game, which sets any cup aside."""

    game: Short


class PickCup(Tagged, frozen=True, tag="cup"):
    """Begin a cup afresh, or with no name go back to single games."""

    name: Short


class PickUpCup(Tagged, frozen=True, tag="pick-up"):
    """Go on with one of `Lobby.unfinished_cups`, by its `id`."""

    cup: Short


class PickChallenge(Tagged, frozen=True, tag="challenge"):
    """Set up a challenge from `Club.ladders`. Challenges are for playing alone."""

    game: Short
    name: Short


class PickTrack(Tagged, frozen=True, tag="track"):
    track: str
    """An `id` from `Club.shelf`, which may hold a long file name."""


class SetOption(Tagged, frozen=True, tag="option"):
    """A `seats` option may be set for one person. At this machine, a `file` option may be a path."""

    name: Short
    value: Annotated[str, Meta(max_length=MOST_VALUE_CHARS)]
    person: Short | None = None


class SetRivals(Tagged, frozen=True, tag="rivals"):
    rivals: tuple[Rival, ...]


class SetTimer(Tagged, frozen=True, tag="timer"):
    timer_s: Count | None
    """None gives a person the table's timer again."""
    person: Short | None = None


PlanCommand = PickGame | PickCup | PickUpCup | PickChallenge | PickTrack | SetOption | SetRivals | SetTimer
"""What changes the next game."""


class Start(Tagged, frozen=True, tag="start"):
    """Open the briefing. Someone who has played this game before counts as ready.

    While a ballot has votes in it, count them instead.
    """


class StartNow(Tagged, frozen=True, tag="start-now"):
    """End the briefing. Whoever is not ready watches."""


class CallOff(Tagged, frozen=True, tag="call-off"):
    """Go back from the briefing to the lobby."""


class Pause(Tagged, frozen=True, tag="pause"):
    on: bool


class StopForTonight(Tagged, frozen=True, tag="stop"):
    """Close the table on every peer, with every seat kept for `resume`."""


class Branch(Tagged, frozen=True, tag="branch"):
    """Go on without the missing: stop waiting for them after a resume, or else start a branch."""


class EndGame(Tagged, frozen=True, tag="end"):
    """Give up a game that nobody is playing, or that cannot go on."""


class Retake(Tagged, frozen=True, tag="retake"):
    """Ask those playing a branch for the seat that went to a bot."""


class Answer(Tagged, frozen=True, tag="answer"):
    """Answer one of `Screen.questions`."""

    question: Short
    yes: bool


class Remove(Tagged, frozen=True, tag="remove"):
    person: Short


class LetBack(Tagged, frozen=True, tag="let-back"):
    """Undo the removal of someone in `Lobby.removed`."""

    person: Short


class HandOn(Tagged, frozen=True, tag="hand-on"):
    """Make someone else the organiser."""

    person: Short


TableCommand = (
    Start
    | StartNow
    | CallOff
    | Pause
    | StopForTonight
    | Branch
    | EndGame
    | Retake
    | Answer
    | Remove
    | LetBack
    | HandOn
)
"""What runs the table."""


class Rename(Tagged, frozen=True, tag="rename"):
    """In this and the other changes to the league, a person is given by their id or their name."""

    who: Short
    name: Short


class Merge(Tagged, frozen=True, tag="merge"):
    who: Short
    into: Short


class Give(Tagged, frozen=True, tag="give"):
    """Make one seat of a past game someone else's."""

    number: Count
    """An `id` from the history."""
    seat: Count
    to: Short
    new: bool = False
    """`to` is the name of someone whom the league does not know yet."""


class Strike(Tagged, frozen=True, tag="strike"):
    """Leave a past game, and its branches, out of the history and the league."""

    number: Count


class Undo(Tagged, frozen=True, tag="undo"):
    """Undo the change to the league that has this `id`, or else the latest."""

    note: Short = ""


LeagueCommand = Rename | Merge | Give | Strike | Undo
"""What mends the league of the laptop that serves the screen. Its own person or the organiser may."""


class KeepTrack(Tagged, frozen=True, tag="keep-track"):
    """Put one of `Screen.drawn_tracks` on the shelf, and with `race` pick it too."""

    number: Count
    race: bool = False


class DropTrack(Tagged, frozen=True, tag="drop-track"):
    """Throw one of `Screen.drawn_tracks` away. Whoever drew it may, too."""

    number: Count


ShelfCommand = KeepTrack | DropTrack
"""What decides on a guest's track. Those who may mend the league may."""

Command = OwnCommand | PlanCommand | TableCommand | LeagueCommand | ShelfCommand
