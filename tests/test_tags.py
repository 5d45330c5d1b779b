"""Stored and sent tags are spelt out, so that renaming a class changes no byte."""

import ast
import pkgutil
from importlib import import_module
from pathlib import Path

from msgspec import Struct

import fairtable
import lanrace


def tagged_classes():
    """Each Struct that is written with a tag, and its `class` statement. A base class is never written."""
    for package in (lanrace, fairtable):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if found.name.endswith("__main__"):
                continue
            module = import_module(found.name)
            for statement in ast.parse(Path(module.__file__).read_text("utf-8")).body:
                kind = getattr(module, statement.name) if isinstance(statement, ast.ClassDef) else object
                if issubclass(kind, Struct) and kind.__struct_config__.tag and not kind.__subclasses__():
                    yield kind, statement


def test_no_tag_comes_from_the_name_of_a_class():
    spelt_out = {
        f"{kind.__module__}.{kind.__name__}": any(
            keyword.arg == "tag" and isinstance(keyword.value, ast.Constant) for keyword in statement.keywords
        )
        for kind, statement in tagged_classes()
    }
    assert {"fairtable.record.Closing", "lanrace.games.carts.events.Turn"} <= spelt_out.keys()
    assert [name for name, has_own in spelt_out.items() if not has_own] == []
