"""Evenings in the data folder: the reader that picks by version, and what is tidied away."""

from contextlib import suppress

import msgspec

from lanrace.store import Home, SavedTable
from lanrace.table.api.ports import Refused
from lanrace.table.records.evening import Evening
from lanrace.words import _

FORMAT_VERSION = 3
MOST_BETWEEN_GAMES = 5
"""How many evenings with no unfinished game or cup each player keeps."""


def write_evening(evening: Evening) -> bytes:
    return bytes([FORMAT_VERSION]) + msgspec.msgpack.encode(evening)


def read_evening(data: bytes, me: bytes = bytes(32)) -> Evening:
    """`me` is the key of its player, and matters only if the evening is to be resumed."""
    if data[:1] > bytes([FORMAT_VERSION]):
        raise Refused(_("That game was saved by a newer lanrace.\nUpgrade lanrace to resume it."))
    try:
        if data[:1] in (b"\1", b"\2"):
            from lanrace.table.records import evening_version_1, evening_version_2

            old = evening_version_1.read(data[1:], me) if data[0] == 1 else evening_version_2.read(data[1:])
            return evening_version_2.brought_up_to_date(old, me)
        return msgspec.msgpack.decode(data[1:], type=Evening)
    except (msgspec.DecodeError, ValueError) as error:
        raise Refused(
            _("The saved table is damaged ({error}).\nJoin the table again to watch.", error=str(error))
        ) from None


def opener_of(saved: SavedTable) -> str:
    """Before version 3 the label was the table's whole title, in English."""
    is_old = saved.data[:1] < bytes([3])
    return saved.label.removesuffix("'s table") if is_old else saved.label


def forget(home: Home, number: int) -> None:
    """Delete a saved table, and the journals that it names."""
    saved = home.forget_saved(number)
    with suppress(Refused):  # One that cannot be read does not say which journals are its own.
        for game_id in read_evening(saved.data).game_ids if saved else ():
            home.drop_journal(game_id)


def tidy(home: Home, spare: Evening | None = None) -> None:
    """Forget old evenings, and drop the journals that a kill left behind. In doubt, everything stays."""
    spoilt: list[str] = []
    own = [saved for saved in home.saved_tables(spoilt.append) if saved.player == home.player]
    try:
        evenings = [read_evening(saved.data) for saved in own]
    except Refused:
        return
    idle = [each for each in evenings if not (each.in_game or each.cup)]
    idle = [each for each in idle if not (spare and spare.table_id == each.table_id)]
    old = idle[MOST_BETWEEN_GAMES:]
    for evening in old:
        home.forget_table(evening.table_id)
    named = {game_id for evening in evenings if evening not in old for game_id in evening.game_ids}
    for game_id in set() if spoilt else set(home.journals()) - named:
        home.drop_journal(game_id)
