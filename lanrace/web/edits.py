"""The difference between two screens in few bytes, for the page. `static/edits.js` applies it.

An edit is a list: a script, and then the values that the script takes, in order. In a script, a new value is

    12          that whole number
    + - _ ~     true, false, null, the empty text
    $           the next of the values
    (...)       the old object or list, with the places that differ, each followed by its new value

A place is an item's index, or a field's among the sorted names. It is in base 26, with capitals for all
digits but the last: `a` is 0 and `Ba` is 26. A list may begin with `<2`, as two items leave its front, and
`|7`, as it is cut to seven. An item past its end starts from the one before, or after `@3` from old item 3.

Text is always sent whole, and nothing is compressed, so no size tells how like a secret someone's guess is.
"""

from typing import Any

_SIGNS = ((True, "+"), (False, "-"), (None, "_"))


def edit(old: Any, new: Any) -> list[Any]:
    values: list[Any] = []
    return [_script(old, new, values), *values]


def _script(old: Any, new: Any, values: list[Any]) -> str:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys() and _sorts_alike(new):
        names = enumerate(sorted(new))
        steps = (
            _place(n) + _script(old[name], new[name], values) for n, name in names if old[name] != new[name]
        )
        return f"({''.join(steps)})"
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return f"({_list_script(list(old), list(new), values)})"
    for value, sign in _SIGNS:
        if new is value:
            return sign
    if type(new) is int and new >= 0:
        return str(new)
    if new == "":
        return "~"
    values.append(new)
    return "$"


def _list_script(old: list[Any], new: list[Any], values: list[Any]) -> str:
    """The log and the road slide along, so their items are matched from where the new list begins."""
    drop = old.index(new[0]) if new and isinstance(new[0], dict) and new[0] in old else 0
    kept = old[drop:]
    script = (f"<{drop}" if drop else "") + (f"|{len(new)}" if len(new) < len(kept) else "")
    for index, item in enumerate(new):
        if index < len(kept) and kept[index] == item:
            continue
        start = kept[index] if index < len(kept) else new[index - 1] if index else None
        script += _place(index)
        if (moved := _moved_from(old, start, item)) is not None:
            script, start = f"{script}@{moved}", old[moved]
        script += _script(start, item, values)
    return script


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
