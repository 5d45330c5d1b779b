"""The shelf of tracks, each with its picture."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from lanrace.games.contract import TrackCard
from lanrace.screens.club import ShelfTrack
from lanrace.table.api.ports import Refused
from lanrace.table.records.shelf import own_folder
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import wrap
from lanrace.terminal.list_page import Entry, ListPage, heading
from lanrace.terminal.track_picture import draw_track, track_facts
from lanrace.terminal.widgets import Button, Item

_HEADINGS = {
    "of the day": "Track of the day",
    "built in": "Built in",
    "yours": "Your own",
    "met": "Met at other tables",
}


class ShelfPage(ListPage[str]):
    """Its answer is the `id` of a track."""

    verb = "Race here"
    list_share = 0.36

    def __init__(
        self,
        shelf: Sequence[ShelfTrack],
        data_folder: Path,
        picked: TrackCard | None = None,
        more: Sequence[Button] = (),
    ) -> None:
        """`picked` is the track to start at. The page closes as one of `more` is pressed."""
        self._more, entries = more, []
        for source, title in _HEADINGS.items():
            found = [self._track(track) for track in shelf if track.source == source]
            if source == "yours":
                about = partial(_draw_how_to_add, own_folder(data_folder))
                found.append(Entry(Item("Add one…", self._stay, style="dim", id="add"), "Your own", about))
            entries += [heading(title), *found] if found else []
        at = next((t.id for t in shelf if t.card and picked and _known_by(t.card) == _known_by(picked)), "")
        super().__init__("Tracks", entries, at and f"track {at}")

    def more_buttons(self) -> list[Button]:
        return [Button(each.key, each.label, partial(self._leave_for, each)) for each in self._more]

    def _leave_for(self, button: Button) -> None:
        self.close()
        if callable(button.press):
            button.press()

    def _track(self, track: ShelfTrack) -> Entry:
        name = track.card.name if track.card else f"✗ {track.id.rpartition('/')[2]}"
        item = Item(
            name, partial(self._pick, track), style="" if track.card else "bad", id=f"track {track.id}"
        )
        return Entry(item, name, partial(_draw_shelved, track))

    def _pick(self, track: ShelfTrack) -> None:
        if not track.card:
            raise Refused("Mend this file first. `lanrace tracks` lists all its mistakes.")
        self.close(track.id)

    def _stay(self) -> None:
        raise Refused("Put a track file in that folder, and open this page again.")


def _known_by(card: TrackCard) -> str:
    return card.course or card.name


def _draw_shelved(track: ShelfTrack, canvas: Canvas) -> None:
    if not (card := track.card):
        y = 0
        for mistake in track.trouble.splitlines():
            y = canvas.paragraph(y, mistake, "bad")
        return
    words = [(line, "bold") for line in wrap(track_facts(card), canvas.width)]
    words += [(line, "") for line in wrap(card.blurb, canvas.width)]
    rows = canvas.height - max(len(words), 4) if card.outline else 0
    draw_track(canvas.part(0, 0, canvas.width, rows), card)
    canvas.lines(rows, words)


def _draw_how_to_add(folder: Path, canvas: Canvas) -> None:
    y = canvas.paragraph(0, "Every .toml track file in this folder is on the shelf:")
    y = canvas.paragraph(y + 1, str(folder), "accent")
    canvas.paragraph(y + 1, "A track that you race at someone else's table is kept too.")
