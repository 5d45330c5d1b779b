"""What is stored of a table so that it can be resumed. A new field needs a default."""

import msgspec
from msgspec import Struct

from fairtable.net.table import Ticket
from fairtable.room.room import Memory
from lanrace.table.api.ports import Refused

FORMAT_VERSION = 1


class SavedPerson(Struct, frozen=True):
    number: int
    name: str
    token: str
    wants_seat: bool
    guided: bool = False


class Saved(Struct, frozen=True):
    table_id: bytes
    memory: Memory
    people: tuple[SavedPerson, ...]
    phone_key: str
    ticket: Ticket | None = None
    """None when playing alone."""


def write_saved(saved: Saved) -> bytes:
    return bytes([FORMAT_VERSION]) + msgspec.msgpack.encode(saved)


def read_saved(data: bytes) -> Saved:
    if data[:1] > bytes([FORMAT_VERSION]):
        raise Refused("That game was saved by a newer lanrace.\nUpgrade lanrace to resume it.")
    try:
        return msgspec.msgpack.decode(data[1:], type=Saved)
    except msgspec.DecodeError as error:
        raise Refused(f"The saved table is damaged ({error}).\nJoin the table again to watch.") from None
