"""The difference between two screens in few bytes, for the page. `static/edits.js` applies it.

An edit is sent as a bare list: a script, and then the values that the script takes, in order.
In a script, a new value is

    12          that whole number
    ^           the old number plus one
    + - _ ~ *   true, false, null, the empty text, the empty list
    $           the next of the values
    (...)       the old object or list, with the places that differ, each followed by its new value
    =7...       the value that follows, which the page also keeps in this field's slot 7
    #7          the value in that slot

A place is an item's index, or a field's among the sorted names. It is in base 26, with capitals for all
digits but the last: `a` is 0 and `Ba` is 26. A list may begin with `<2`, as two items leave its front, and
`|7`, as it is cut to seven. An item past its end starts from the one before, or after `@3` from old item 3.
The brackets that would end a script are left off.

Slots last as long as the connection. Each field has its own, which the items of a list share. Text is never
split, compressed or taken from another field, so no size tells how like a secret someone's guess is.
"""

from collections import OrderedDict, defaultdict
from typing import Any

import msgspec

SLOTS = 500
MOST_KEPT_BYTES = 400

Edit = list[Any]
_SIGNS = ((True, "+"), (False, "-"), (None, "_"))


class _Slots:
    """What the page keeps for one field."""

    def __init__(self) -> None:
        self._numbers: OrderedDict[bytes, int] = OrderedDict()
        """By encoded value, the least lately used first."""

    def recall(self, value: bytes) -> str:
        if value not in self._numbers:
            return ""
        self._numbers.move_to_end(value)
        return f"#{self._numbers[value]}"

    def keep(self, value: bytes) -> str:
        if len(value) > MOST_KEPT_BYTES:
            return ""
        numbers = self._numbers
        numbers[value] = numbers.popitem(last=False)[1] if len(numbers) == SLOTS else len(numbers)
        return f"={numbers[value]}"


class EditWriter:
    """For one connection, whose page must apply every edit in turn."""

    def __init__(self) -> None:
        self._slots: defaultdict[str, _Slots] = defaultdict(_Slots)
        self._values: list[Any] = []

    def edit(self, old: Any, new: Any) -> Edit:
        self._values = []
        return [self._script("", old, new).rstrip(")"), *self._values]

    def _script(self, field: str, old: Any, new: Any) -> str:
        if _have_same_fields(old, new):
            return self._object_script(field, old, new)
        if isinstance(old, list | tuple) and isinstance(new, list | tuple):
            return self._list_script(field, list(old), list(new)) if new else "*"
        for value, sign in _SIGNS:
            if new is value:
                return sign
        if type(new) is int and new >= 0:
            return "^" if type(old) is int and new == old + 1 else str(new)
        if new == "":
            return "~"
        slots, encoded = self._slots[field], msgspec.json.encode(new)
        if script := slots.recall(encoded):
            return script
        self._values.append(new)
        return f"{slots.keep(encoded)}$"

    def _object_script(self, field: str, old: dict[str, Any], new: dict[str, Any]) -> str:
        steps = (
            _place(index) + self._script(f"{field}.{name}", old[name], new[name])
            for index, name in enumerate(sorted(new))
            if old[name] != new[name]
        )
        return f"({''.join(steps)})"

    def _list_script(self, field: str, old: list[Any], new: list[Any]) -> str:
        """The log and the road slide along, so their items are matched from where the new list begins."""
        drop = old.index(new[0]) if isinstance(new[0], dict) and new[0] in old else 0
        kept = old[drop:]
        script = (f"<{drop}" if drop else "") + (f"|{len(new)}" if len(new) < len(kept) else "")
        for index, item in enumerate(new):
            if index >= len(kept) or kept[index] != item:
                start = kept[index] if index < len(kept) else new[index - 1] if index else None
                script += _place(index) + self._item_script(field, old, start, item)
        return f"({script})"

    def _item_script(self, field: str, old: list[Any], start: Any, item: Any) -> str:
        """An item in which several texts change, such as a card or an action, is likely to come again."""
        slots, encoded = self._slots[field], msgspec.json.encode(item)
        if script := slots.recall(encoded):
            return script
        moved = _moved_from(old, start, item)
        script = self._script(field, start if moved is None else old[moved], item)
        if script.count("$") + script.count("#") > 1:
            script = slots.keep(encoded) + script
        return script if moved is None else f"@{moved}{script}"


def _have_same_fields(old: Any, new: Any) -> bool:
    return isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys() and _sorts_alike(new)


def _moved_from(old: list[Any], start: Any, item: Any) -> int | None:
    """Where an item was, if it is not `start`. An object goes by its first field, such as an action's id."""
    if not (isinstance(item, dict) and item and _sorts_alike(item)):
        return None
    name = next(iter(item))

    def is_it(other: Any) -> bool:
        return isinstance(other, dict) and other.get(name) == item[name] and other.keys() == item.keys()

    return None if is_it(start) else next((n for n, other in enumerate(old) if is_it(other)), None)


def _sorts_alike(fields: dict[Any, Any]) -> bool:
    """Whether a browser puts these names in the order that Python does."""
    return all(isinstance(name, str) and name.isascii() for name in fields)


def _place(index: int) -> str:
    higher, last = divmod(index, 26)
    return (_place(higher).upper() if higher else "") + chr(ord("a") + last)
