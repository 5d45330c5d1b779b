"""Finds where two peers' positions differ, for a bug report."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from fairtable.agree.messages import state_hash
from fairtable.effects import Mismatch
from fairtable.encoding import Malformed, unpack


class Disputes:
    def __init__(self, position_type: Any) -> None:
        self._position_type = position_type
        self._open: dict[int, tuple[Mismatch, bytes]] = {}
        self._seen: set[tuple[int, int]] = set()

    def note(self, peer: int, step: int, their_hash: bytes, ours: bytes) -> Mismatch | None:
        """The news, unless it is known already."""
        if (peer, step) in self._seen:
            return None
        self._seen.add((peer, step))
        mismatch = Mismatch(peer, step, ours, None, None)
        self._open[peer] = mismatch, their_hash
        return mismatch

    def compare(self, theirs: bytes) -> list[Mismatch]:
        """The news again with both states, for each peer that voted for `theirs`, whoever passed it on."""
        their_hash = state_hash(theirs)
        voters = [peer for peer, (_, voted) in self._open.items() if voted == their_hash]
        return [self._explain(self._open.pop(peer)[0], theirs) for peer in voters]

    def _explain(self, mismatch: Mismatch, theirs: bytes) -> Mismatch:
        try:
            positions = [unpack(data, self._position_type) for data in (mismatch.ours, theirs)]
            field = next(_differences("position", *positions), "the encoding")
        except Malformed as error:
            field = f"the shape of the state ({error})"
        return structs.replace(mismatch, theirs=theirs, field=field)


def _differences(path: str, ours: Any, theirs: Any) -> Iterator[str]:
    if ours == theirs:
        return
    if isinstance(ours, Struct) and type(ours) is type(theirs):
        for name in ours.__struct_fields__:
            yield from _differences(f"{path}.{name}", getattr(ours, name), getattr(theirs, name))
    elif isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        for key in ours:
            yield from _differences(f"{path}[{key!r}]", ours[key], theirs[key])
    elif isinstance(ours, list | tuple) and isinstance(theirs, list | tuple) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from _differences(f"{path}[{index}]", *pair)
    else:
        yield f"{path}: {ours!r:.60} here, {theirs!r:.60} there"
