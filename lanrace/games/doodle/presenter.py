"""What the screens of doodle say and offer."""

from collections.abc import Sequence

from msgspec.structs import replace

from fairtable.rules import Event, Move, View
from lanrace.games.doodle import telling
from lanrace.games.doodle.board import Board, Mistake, Sheet, Thing
from lanrace.games.doodle.guessing import Guessing
from lanrace.games.doodle.help import TOPICS, thing_of
from lanrace.games.doodle.rules import DRAWING, Doodle, right_guessers, wrong_guesses
from lanrace.games.doodle.state import NO_GUESS, State
from lanrace.games.doodle.themes import name_of, theme_of
from lanrace.games.presenting import Action, Around, Beat, Draft, Pressed, Scene, Topic
from lanrace.words import Text, _, _n, _p, listed

MOST_AWAITED_NAMES = 3


class DoodlePresenter:
    def __init__(self, rules: Doodle) -> None:
        self._rules = rules

    def scene(self, view: View[State], around: Around, draft: Draft) -> Scene:
        state = view.state
        theme = theme_of(state.board[0]) if state.board else ""
        things: tuple[Thing, ...] = tuple(map(thing_of, state.board))
        board = Board("theme", state.round, theme, things, tuple(player.points for player in state.players))
        title = _(
            "Doodle · round {round} of {rounds}", round=max(state.round, 1), rounds=self._rules.data.rounds
        )
        near_end = state.round == self._rules.data.rounds and state.shown > len(state.ring) // 2
        scene = Scene(title, _("Get ready to draw one of these."), board, near_end=near_end)
        if state.phase == "draw":
            return _drawing(scene, view, around)
        if state.phase == "guess" and view.seat is not None and around.asked:
            return _guessing(scene, Guessing.of(self._rules, view, view.seat, draft), around)
        if state.phase == "guess":
            sheets = tuple(Sheet(state.players[seat].drawing) for seat in _artists(state))
            board = replace(board, stage="wait", sheets=sheets, busy=around.waiting)
            return replace(scene, board=board, prompt=_awaited(view, around, _("What did they draw?")))
        if state.phase in ("show", "pause"):
            return _showing(scene, state, around)
        if state.phase == "roll" or not state.round:
            return scene
        board = replace(
            board, stage="gallery", sheets=tuple(_answered(state, seat) for seat in _artists(state))
        )
        return replace(scene, board=board, prompt=telling.leader_words(state, around.names))

    def press(self, view: View[State], around: Around, draft: Draft, action: str, clock_ms: int) -> Pressed:
        if view.seat is not None and around.asked and view.state.phase == "guess":
            return Guessing.of(self._rules, view, view.seat, draft).press(action)
        if not (around.asked and view.state.phase == "draw" and action == "done"):
            return Pressed(refusal=_("Wait for the others."))
        if not around.entered:
            return Pressed(refusal=_("Draw something first."))
        return Pressed(move=Move(around.entered))

    def drafted_move(self, view: View[State], around: Around, draft: Draft) -> Move | None:
        if view.state.phase != "guess" or view.seat is None or not any(draft[1:]):
            return None
        return Guessing.of(self._rules, view, view.seat, draft).move

    def automatic(self, view: View[State], around: Around) -> Move | None:
        if view.state.phase == "guess" and view.seat is not None:
            guessing = Guessing.of(self._rules, view, view.seat, ())
            return None if guessing.artists else guessing.move
        return Move() if view.state.phase == "pause" else None

    def tell(self, view: View[State], around: Around, events: Sequence[Event]) -> Beat:
        """The rules give one event at a time."""
        return telling.tell(view, around.names, events[0]) if events else Beat()

    def hand_words(self, view: View[State]) -> tuple[str, ...]:
        return tuple(name_of(view.state.board[face - 1]) for face in view.hand.values())

    def result_words(self, state: State, seat: int) -> str:
        return _n("{count} point", "{count} points", state.players[seat].points)

    def help(self) -> tuple[Topic, ...]:
        return TOPICS


def _drawing(scene: Scene, view: View[State], around: Around) -> Scene:
    secret = next((face - 1 for face in view.hand.values()), None)
    sent = around.sent.action if around.sent else None
    sheets = (Sheet(sent, view.seat),) if isinstance(sent, bytes) else ()
    board = replace(scene.board, stage="draw", secret=secret, sheets=sheets, busy=around.waiting)
    if secret is None or not around.asked:
        return replace(scene, board=board, prompt=_awaited(view, around, _("Everybody draw!")))
    return replace(
        scene,
        board=board,
        prompt=_("Draw this, and keep it secret: {thing}", thing=name_of(view.state.board[secret])),
        actions=(Action("done", _p("a drawing", "Finished"), primary=True, input=DRAWING),),
        coach=_("No letters or numbers! Show what sets your thing apart.") if around.guided else "",
    )


def _guessing(scene: Scene, guessing: Guessing, around: Around) -> Scene:
    players = guessing.view.state.players
    guesses = ((players[artist].drawing, guessing.guesses[artist]) for artist in guessing.artists)
    sheets = tuple(
        Sheet(drawing, thing=None if guess == NO_GUESS else guess - 1) for drawing, guess in guesses
    )
    asking = _("What is drawing {number} of {total}?", number=guessing.current + 1, total=len(sheets))
    return replace(
        scene,
        board=replace(
            scene.board,
            stage="guess" if sheets else "wait",
            sheets=sheets,
            current=guessing.current,
            busy=around.waiting,
        ),
        prompt=asking if guessing.unguessed else _("Send your guesses, or change one."),
        actions=guessing.actions(),
        coach=_("Two people may have drawn the same thing.") if around.guided else "",
    )


def _showing(scene: Scene, state: State, around: Around) -> Scene:
    artist = state.artist
    mistakes = tuple(
        Mistake(thing - 1, tuple(by)) for thing, by in wrong_guesses(state, artist)[: state.told]
    )
    board = replace(scene.board, stage="show", mistakes=mistakes)
    if state.phase == "show":
        board = replace(board, sheets=(Sheet(state.players[artist].drawing, artist),))
        return replace(scene, board=board, prompt=_("{name} drew this.", name=around.names[artist]))
    sheet = _answered(state, artist)
    gains = tuple(
        len(sheet.right) if seat == artist else int(seat in sheet.right) for seat in range(len(state.players))
    )
    prompt = telling.verdict_words(state, around.names, artist, sheet.right)
    return replace(scene, board=replace(board, sheets=(sheet,), gains=gains), prompt=prompt)


def _artists(state: State) -> list[int]:
    return [seat for seat in state.ring if not state.players[seat].void]


def _answered(state: State, artist: int) -> Sheet:
    player = state.players[artist]
    return Sheet(player.drawing, artist, player.thing - 1, tuple(right_guessers(state, artist)))


def _awaited(view: View[State], around: Around, for_watchers: Text) -> Text:
    names = [around.names[seat] for seat in around.waiting]
    if 0 < len(names) <= MOST_AWAITED_NAMES:
        return _("Waiting for {names}.", names=listed(names))
    return for_watchers if view.seat is None or not names else _("Wait for the others.")
