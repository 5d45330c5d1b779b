"""The unfinished cup for which an evening is kept."""

from fairtable.node.snapshot import TableSnapshot
from fairtable.room.notes import CupSoFar
from lanrace.table.lobby.cup_progress import progress_of
from lanrace.words import Text, _, _n


def unfinished_cup(table: TableSnapshot) -> CupSoFar | None:
    """The latest that is under way, or has been set aside."""
    begun = ((each, progress) for each in table.cups if (progress := progress_of(each)))
    return next((each for each, progress in begun if not progress.is_over and progress.rows()), None)


def saved_cup_words(so_far: CupSoFar | None) -> Text:
    if not (progress := progress_of(so_far)):
        return so_far.definition.name if so_far else ""
    cup, number = progress.cup, progress.number + 1
    if not cup.lives:
        return _("{cup}, game {number} of {legs}", cup=cup.title, number=number, legs=progress.legs)
    return _n(
        "{cup}, leg {number} of {legs}, {count} life left",
        "{cup}, leg {number} of {legs}, {count} lives left",
        progress.lives,
        cup=cup.title,
        number=number,
        legs=progress.legs,
    )
