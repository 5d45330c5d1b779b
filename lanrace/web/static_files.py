"""The page's files as they are sent: joined, compressed, and at an address that changes when they do."""

import gzip
import hashlib
import re
from functools import lru_cache
from pathlib import Path, PurePosixPath

from lanrace import games
from lanrace.web.joining import Module, needed_by, script, without_comments

STATIC = Path(__file__).with_name("static")
# Not `mimetypes`: on Windows the registry may call a script plain text, which browsers then refuse.
CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
PAGE = "index.html"
DIAL = "dial.js"
MAIN = "main.js"
STYLES = "styles.css"
_STYLE_LINK = re.compile(r'<link rel="stylesheet" href="/static/([^"]+)">\s*')


class File:
    def __init__(self, name: str, body: bytes) -> None:
        self.content_type = CONTENT_TYPES[PurePosixPath(name).suffix]
        self.body = body
        self.gzipped = gzip.compress(body, 6, mtime=0)


class StaticFiles:
    """Each file is at `/static/NAME`, and at `/static/VERSION/NAME`, which a browser may keep for good."""

    def __init__(self, own: dict[str, bytes], plugins: dict[str, bytes]) -> None:
        """A plug-in's drawing code joins the boards as it is, and replaces none."""
        # How the files are joined is part of the version too, so it is that of the outcome.
        texts = _joined({name: body.decode() for name, body in own.items()})
        digest = hashlib.sha256(repr((sorted(texts.items()), sorted(plugins.items()))).encode())
        self.version = digest.hexdigest()[:12]
        versioned = f"/static/{self.version}/"
        bodies = plugins | {
            name: text.replace("/static/", versioned).encode() for name, text in texts.items()
        }
        self._files = {name: File(name, body) for name, body in bodies.items()}

    def __getitem__(self, name: str) -> File:
        return self._files[name]

    def at(self, address: str) -> File | None:
        """By what follows `/static/`."""
        return self._files.get(address.removeprefix(f"{self.version}/"))

    def is_lasting(self, address: str) -> bool:
        return address.startswith(f"{self.version}/")


def static_files() -> StaticFiles:
    """It reads the disk, and takes a moment the first time, so call it off the loop."""
    plugins = games.outside().values()
    paths = {f"boards/{name}": path for plugin in plugins for name, path in plugin.web_files.items()}
    return _with_plugins(tuple(_read(paths).items()))


@lru_cache(maxsize=1)
def _with_plugins(plugins: tuple[tuple[str, bytes], ...]) -> StaticFiles:
    own = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*")}
    return StaticFiles(_read(own), dict(plugins))


def _read(paths: dict[str, Path]) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in paths.items() if path.suffix in CONTENT_TYPES}


def _joined(texts: dict[str, str]) -> dict[str, str]:
    """The page is two scripts and a style sheet. A board, which comes after the door, is one of each."""
    sheets = {name: without_comments(text) for name, text in texts.items() if name.endswith(".css")}
    sheets[STYLES] = "".join(sheets[name] for name in _STYLE_LINK.findall(texts[PAGE]))
    link = f'<link rel="stylesheet" href="/static/{STYLES}">\n'
    page = _STYLE_LINK.sub("", texts[PAGE]).replace("</head>", f"{link}</head>")
    return texts | sheets | _scripts(texts) | {PAGE: page}


def _scripts(texts: dict[str, str]) -> dict[str, str]:
    """The modules inside the page's scripts keep their addresses, since plug-ins import them."""
    modules = {name: Module(name, text) for name, text in texts.items() if name.endswith(".js")}

    def joined(entry: str, after: str = "") -> str:
        more = needed_by(entry, modules, needed_by(after, modules) if after else ())
        return script([modules[each] for each in more], modules[entry], after and f"/static/{after}")

    boards = [name for name in modules if PurePosixPath(name).parent.name == "boards"]
    later = {name: joined(name, MAIN) for name in (*needed_by(MAIN, modules), *boards)}
    return later | {DIAL: joined(DIAL), MAIN: joined(MAIN, DIAL)}
