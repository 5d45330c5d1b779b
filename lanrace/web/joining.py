"""Joins the page's own modules into one script, so that a phone asks for one file and not seventy.

Each module becomes a function that returns its exports. That is the same as importing it, as long as imports
are by name and have no cycle, no export is a `let`, and no string runs over a line's end. The tests check
that. A plug-in's scripts are never joined, and may do as they like.
"""

import posixpath
import re
from collections.abc import Collection, Mapping

_FROM = re.compile(r'^(import|export) \{([^}]*)\}(?: from "([^"]+)")?;', re.MULTILINE)
_DECLARED = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"^(?:\s+|//.*|/\*(?s:.*?)\*/)+", re.MULTILINE)


def without_comments(source: str) -> str:
    """A script or style sheet without its indents, and the comments that begin a line."""
    return _COMMENT_OR_INDENT.sub("", source)


class Module:
    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.imports: list[str] = []
        self.exports: dict[str, str] = {}
        """The expression that gives each."""
        body = _DECLARED.sub(self._declare, _FROM.sub(self._link, without_comments(source)))
        exports = ", ".join(
            each if each == value else f"{each}: {value}" for each, value in self.exports.items()
        )
        self.joinable = f'$modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n'

    def _declare(self, found: re.Match[str]) -> str:
        self.exports[found[2]] = found[2]
        return found[1]

    def _link(self, found: re.Match[str]) -> str:
        keyword, listed, path = found.groups()
        pairs = [(words[0], words[-1]) for each in listed.split(",") if (words := each.split())]
        if not path:
            self.exports |= {outer: inner for inner, outer in pairs}
            return ""
        self.imports.append(other := posixpath.normpath(posixpath.join(posixpath.dirname(self.name), path)))
        if keyword == "export":
            self.exports |= {outer: f'$modules["{other}"].{inner}' for inner, outer in pairs}
            return ""
        names = ", ".join(inner if inner == outer else f"{inner}: {outer}" for inner, outer in pairs)
        return f'const {{ {names} }} = $modules["{other}"];'

    @property
    def export_line(self) -> str:
        return f'export const {{ {", ".join(self.exports)} }} = $modules["{self.name}"];\n'


def needed_by(entry: str, modules: Mapping[str, Module], loaded: Collection[str] = ()) -> list[str]:
    """`entry` and all that it imports, in the order in which a browser would run them."""
    order: list[str] = []

    def visit(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise ValueError(f"These scripts import each other: {', '.join(importers)}")
        if name not in order and name not in loaded:
            for other in modules[name].imports:
                visit(other, (*importers, name))
            order.append(name)

    visit(entry, ())
    return order


def script(modules: list[Module], entry: Module, after: str = "") -> str:
    """Runs `modules`, and has the exports of `entry`. It shares the modules of the script at `after`."""
    start = f'import {{ $modules as $earlier }} from "{after}";\n' if after else "const $earlier = {};\n"
    joined = "".join(each.joinable for each in modules)
    return f"{start}export const $modules = {{ ...$earlier }};\n{joined}{entry.export_line}"
