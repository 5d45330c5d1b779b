"""The line of text or the drawing that an action asks for. The table is told of it as it grows."""

from lanrace.games.drawings import Stroke, fitted, read_drawing
from lanrace.games.inputs import DrawingInput, TextInput
from lanrace.games.presenting import Action, input_action
from lanrace.screens.commands import SaveInput
from lanrace.screens.screen import Playing
from lanrace.terminal.pad import Pad
from lanrace.terminal.widgets import Field


class Inputs:
    def __init__(self) -> None:
        self.action: Action | None = None
        """The one that asks, while it is open."""
        self._key, self._question = "", 0
        self._pad, self._field = Pad(()), Field("", 0)
        self._saved: tuple[str, tuple[Stroke, ...]] = "", ()

    @property
    def pad(self) -> Pad | None:
        return self._pad if self.action and isinstance(self.action.input, DrawingInput) else None

    @property
    def field(self) -> Field | None:
        return self._field if self.action and isinstance(self.action.input, TextInput) else None

    def follow(self, playing: Playing) -> None:
        entered = playing.entered
        self.action = input_action(playing.scene) if entered and not playing.pause else None
        if entered and self.action and entered.key != self._key:
            wanted = self.action.input
            self._key, self._question = entered.key, playing.question or 0
            self._pad = Pad(read_drawing(entered.drawing))
            self._field = Field(entered.text, wanted.most_chars if isinstance(wanted, TextInput) else 0)
            self._saved = self._field.text, self._pad.strokes

    def key(self, key: str) -> bool:
        taker = self.pad or self.field
        return taker is not None and taker.key(key)

    def unsaved(self) -> SaveInput | None:
        """What to tell the table, once, if anything has changed."""
        now = self._field.text, self._pad.strokes
        if self.action is None or now == self._saved:
            return None
        self._saved = now
        if isinstance(wanted := self.action.input, DrawingInput):
            return SaveInput(self._question, drawing=fitted(self._pad.strokes, wanted.most_bytes))
        return SaveInput(self._question, text=self._field.text)
