"""Well-formed lies: a note with some of its fields changed, to values that mean something at this table."""

from collections import defaultdict
from functools import cache

from msgspec import Struct, inspect, structs

from fairtable.encoding import pack
from fairtable.room.notes import MAX_COUNT, Lineup

NUMBERS = (0, 1, 2, 3, 100, 1000, MAX_COUNT)
LEFT_ALONE = {"removed"}
"""Anyone can remove a laptop between games, and then there is nobody left to watch."""

shape_of = cache(inspect.type_info)


class Forger:
    def __init__(self):
        self.seen = defaultdict(dict)
        """Every value in any note so far, by type, in the order seen."""

    def learn(self, value):
        if isinstance(value, Struct):
            self.seen[type(value)][pack(value)] = value
            self.learn(structs.astuple(value))
            self.learn(value.terms.id if isinstance(value, Lineup) else None)
        elif isinstance(value, tuple | dict):
            for item in value.items() if isinstance(value, dict) else value:
                self.learn(item)
        elif isinstance(value, bytes | str):
            self.seen[type(value)][value] = value

    def change(self, dice, value):
        """One field, at any depth. Raises `ValueError` if that does not make a value of its type."""
        field = dice.choice([it for it in shape_of(type(value)).fields if it.name not in LEFT_ALONE])
        old = getattr(value, field.name)
        items = list(old) if isinstance(old, tuple) else []
        if isinstance(old, Struct) and dice.random() < 0.8:
            new = self.change(dice, old)
        elif items and isinstance(items[0], Struct) and dice.random() < 0.7:
            at = dice.randrange(len(items))
            keep = dice.random() < 0.3
            new = (*items[: at + keep], self.change(dice, items[at]), *items[at + 1 :])
        else:
            new = self.invent(dice, field.type)
        return type(value)(**structs.asdict(value) | {field.name: new})

    def invent(self, dice, shape):
        match shape:
            case inspect.BoolType():
                return dice.random() < 0.5
            case inspect.IntType():
                number = max(dice.choice(NUMBERS), shape.ge or 0)
                return number if shape.le is None else min(number, shape.le)
            case inspect.BytesType() | inspect.StrType():
                kind, most = bytes if isinstance(shape, inspect.BytesType) else str, shape.max_length or 999
                fitting = [it for it in self.seen[kind] if (shape.min_length or 0) <= len(it) <= most]
                return dice.choice(fitting[dice.choice((0, -8)) :])
            case inspect.LiteralType():
                return dice.choice(shape.values)
            case inspect.UnionType():
                return self.invent(dice, dice.choice(shape.types))
            case inspect.VarTupleType():
                return tuple(self.invent(dice, shape.item_type) for _ in range(dice.randrange(4)))
            case inspect.TupleType():
                return tuple(self.invent(dice, item) for item in shape.item_types)
            case inspect.DictType():
                keys = [self.invent(dice, shape.key_type) for _ in range(dice.randrange(3))]
                return {key: self.invent(dice, shape.value_type) for key in keys}
            case inspect.StructType() if self.seen[shape.cls] and dice.random() < 0.7:
                return dice.choice(list(self.seen[shape.cls].values()))
            case inspect.StructType():
                return shape.cls(*(self.invent(dice, field.type) for field in shape.fields))
        return None
