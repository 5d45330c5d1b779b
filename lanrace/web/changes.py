"""The difference between two pieces of JSON, as a program is sent it. The page asks for `edits.py` instead.

A change is `[value]` to replace a thing outright, or an object of the changes to its fields or items. For a
list that object may also hold `drop`, how many items leave its front first, and `length`, its new length.
"""

from typing import Any


def change(old: Any, new: Any) -> Any:
    """For two values that differ."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {name: change(old[name], value) for name, value in new.items() if old[name] != value}
    if isinstance(old, list | tuple) and isinstance(new, list | tuple) and old and new:
        return _list_change(list(old), list(new))
    return [new]


def _list_change(old: list[Any], new: list[Any]) -> dict[str, Any]:
    """The log and the road slide along, so their items are matched from where the new list begins."""
    drop = old.index(new[0]) if new[0] in old else 0
    kept = old[drop:]
    changes: dict[str, Any] = {"drop": drop} if drop else {}
    if len(kept) != len(new):
        changes["length"] = len(new)
    for index, value in enumerate(new):
        if index >= len(kept):
            changes[str(index)] = [value]
        elif kept[index] != value:
            changes[str(index)] = change(kept[index], value)
    return changes
