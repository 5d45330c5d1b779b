"""Write the page's TypeScript declarations from the Python structs: `python -m scripts.page.make_types`.

Left out are the requests that no script writes, and the replies that only other programs are sent.
"""

import json
import re
from functools import reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec import inspect as mi

from lanrace.games import REGISTRY
from lanrace.screens import pages
from lanrace.web import messages
from lanrace.web.static_files import STATIC

TYPES = Path(messages.__file__).with_name("types")
PLAIN = {
    mi.StrType: "string",
    mi.BytesType: "string",
    mi.IntType: "number",
    mi.FloatType: "number",
    mi.BoolType: "boolean",
}
RENAMED: dict[type, str] = {pages.Action: "PageAction"}
"""A game has an `Action` too."""
FOR_OTHER_PROGRAMS = {"change", "history", "ladders", "league", "shelf"}
SCRIPTS = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
WRITTEN_REQUESTS = set(re.findall(r'\bdo: "([\w-]+)"', SCRIPTS))


def is_used(kind: mi.Type) -> bool:
    if not isinstance(kind, mi.StructType):
        return True
    return kind.tag in WRITTEN_REQUESTS if kind.tag_field == "do" else kind.tag not in FOR_OTHER_PROGRAMS


class Declarations:
    def __init__(self) -> None:
        self.structs: dict[str, type] = {}
        self.blocks: list[str] = []

    def name_of(self, kind: mi.Type) -> str:
        match kind:
            case mi.AnyType():
                return "unknown"
            case mi.NoneType():
                return "null"
            case mi.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case mi.UnionType(types):
                return " | ".join(map(self.name_of, filter(is_used, types)))
            case mi.VarTupleType(item) | mi.ListType(item):
                return f"({name})[]" if " | " in (name := self.name_of(item)) else f"{name}[]"
            case mi.TupleType(items):
                return f"[{', '.join(map(self.name_of, items))}]"
            case mi.DictType(_, value):
                return f"Record<string, {self.name_of(value)}>"
            case mi.StructType():
                return self._declare(kind)
        return PLAIN[type(kind)]

    def _declare(self, kind: mi.StructType) -> str:
        name = RENAMED.get(kind.cls, kind.cls.__name__)
        if name not in self.structs:
            self.structs[name] = kind.cls
            lines = [f"{kind.tag_field}: {json.dumps(kind.tag)}"] if kind.tag_field else []
            # A request and a page's kinds may leave out their defaults.
            for field in kind.fields:
                sparing = kind.tag_field == "do" or kind.cls.__struct_config__.omit_defaults
                optional = sparing and not field.required
                lines.append(f"{field.encode_name}{'?' * optional}: {self.name_of(field.type)}")
            self.blocks.append(
                f"export interface {name} {{\n" + "".join(f"  {line};\n" for line in lines) + "}"
            )
        if self.structs[name] is not kind.cls:
            raise TypeError(f"Two structs are called {name}.")
        return name

    def alias(self, name: str, union: Any) -> None:
        members = self.name_of(mi.type_info(union)).split(" | ")
        self.blocks.append(f"export type {name} =" + "".join(f"\n  | {each}" for each in members) + ";")

    def text(self, source: str) -> str:
        return "\n\n".join([f"// Made from {source} by scripts/page/make_types.py.", *self.blocks]) + "\n"


def declarations() -> dict[str, str]:
    """The text of each file, by name."""
    wire = Declarations()
    wire.alias("Request", messages.Request)
    wire.alias("Reply", reduce(or_, messages.Reply.__subclasses__()))
    files = {"messages.d.ts": wire.text(messages.__name__)}
    for game, package in REGISTRY.items():
        module, board = import_module(f"{package}.board"), Declarations()
        for value in vars(module).values():
            if isinstance(value, type) and issubclass(value, Struct) and value.__module__ == module.__name__:
                board.name_of(mi.type_info(value))
        files[f"{game}.d.ts"] = board.text(module.__name__)
    return files


if __name__ == "__main__":
    for file, text in declarations().items():
        (TYPES / file).write_text(text, "utf-8", newline="\n")
