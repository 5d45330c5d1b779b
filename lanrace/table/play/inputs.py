"""What people type and draw for a question. It stays on their own laptop until it is sealed as a move."""

from msgspec.structs import replace

from lanrace.games.inputs import DrawingInput, TextInput
from lanrace.games.presenting import Around, input_action
from lanrace.screens.screen import Entered
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.play.shown_game import ShownGame


def entered_by(game: ShownGame, visitor: Visitor) -> Entered | None:
    """None unless this person is being asked."""
    if (prompt := game.asking(game.seat_of(visitor))) is None:
        return None
    blank = Entered(f"{game.snapshot.terms.root[:8].hex()} {prompt.number}")
    kept = game.visitors.entered.get(visitor.number, blank)
    return kept if kept.key == blank.key else blank


def save_input(game: ShownGame, visitor: Visitor, text: str | None, drawing: bytes | None) -> None:
    """Input that the scene does not ask for is dropped. Raises `Illegal` for bytes that are no drawing."""
    if (text is None and drawing is None) or (entered := entered_by(game, visitor)) is None:
        return
    seat = game.seat_of(visitor)
    action = input_action(game.kit.presenter.scene(game.view(seat), game.around(seat), visitor.draft))
    wanted = action.input if action else None
    if isinstance(wanted, TextInput) and text is not None:
        game.visitors.entered[visitor.number] = Entered(entered.key, text=wanted.take(text).decode())
    elif isinstance(wanted, DrawingInput) and drawing is not None:
        game.visitors.entered[visitor.number] = Entered(entered.key, drawing=wanted.read(drawing))


def around_with_input(game: ShownGame, seat: int | None) -> Around:
    visitor, around = game.visitor_at(seat), game.around(seat)
    entered = entered_by(game, visitor) if visitor else None
    return replace(around, entered=entered.drawing or entered.text.encode()) if entered else around
