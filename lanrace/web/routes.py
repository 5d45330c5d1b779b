"""What the server answers over HTTP, and the checks on every request."""

import asyncio
import base64
import hmac
import html
import io
import socket
from contextlib import suppress
from string import Template

import segno
from aiohttp import web
from aiohttp.typedefs import Handler

from fairtable.allowance import Allowance
from fairtable.net.addresses import Address
from fairtable.net.limits import now_ms
from lanrace.table.api.ports import Refused
from lanrace.web.channels import PolledChannel, SocketChannel
from lanrace.web.limits import (
    HEARTBEAT_S,
    MAX_CONNECTIONS,
    MAX_MESSAGE_BYTES,
    TV_GUESS_BURST,
    TV_GUESSES_PER_S,
)
from lanrace.web.seal import TAG_BYTES, Seal
from lanrace.web.static_files import CONTENT_TYPES, PAGE, STATIC, File, StaticFiles, static_files
from lanrace.web.visits import Visits
from lanrace.words import _, best_language, worded

FOR_GOOD = "max-age=31536000, immutable"
MOST_READ_BYTES = MAX_MESSAGE_BYTES + TAG_BYTES + 1
"""Releases of aiohttp differ on whether a message at the limit is too big, so the exact check is ours."""
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")
"""Where home networks name their machines. Nobody can register a name under these."""
_NO_KEY = {
    "heading": _("Scan the code to join"),
    "cause": _("This link has no key, or the key of another table."),
    "cure": _(
        "Point your camera at the QR code on the laptop. For a TV, type the TV address shown beside it."
    ),
}


def tv_code(phone_key: str) -> str:
    """Eight characters for a remote control to type. Guesses at it are rationed."""
    return base64.b32encode(hmac.digest(phone_key.encode(), b"lanrace tv", "sha256"))[:8].decode().lower()


def application(visits: Visits) -> web.Application:
    pages = _Pages(visits)
    app = web.Application(
        middlewares=[_only_from_own_page, pages.only_with_key], client_max_size=MOST_READ_BYTES
    )
    app.on_response_prepare.append(_add_policy)
    app.router.add_get("/static/{name:.+}", pages.static)
    app.router.add_get("/{door:join|tv}/{key}{slash:/?}", pages.page)
    app.router.add_get("/{door:join|tv}/{key}/socket", pages.socket)
    app.router.add_post("/{door:join|tv}/{key}/poll", pages.open_channel)
    app.router.add_post("/{door:join|tv}/{key}/poll/{channel}", pages.post)
    app.router.add_post("/{door:join|tv}/{key}/poll/{channel}/replies", pages.collect)
    app.router.add_get("/{door:join}/{key}/record", pages.record)
    app.router.add_get("/{door:join|tv}/{key}/qr.svg", pages.qr)
    app.router.add_get("/{rest:.*}", pages.no_key)
    return app


def _own_hosts(request: web.Request) -> tuple[str, ...]:
    """What a browser puts in `Host` when it came by this machine's address or name, and not a rebound one."""
    host, port = request.get_extra_info("sockname", ("", 0))[:2]
    full_name = socket.gethostname().lower()
    name = full_name.partition(".")[0]
    names = [full_name, name, *(f"{name}.{domain}" for domain in HOME_DOMAINS)]
    names += ["localhost"] if host in ("127.0.0.1", "::1") else []
    return (str(Address(host, port)), *(f"{each}:{port}" for each in names))


@web.middleware
async def _only_from_own_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "").lower()
    if host not in _own_hosts(request):
        raise web.HTTPForbidden(text="Use the address on the laptop's screen, with its numbers.")
    origin = request.headers.get("Origin")
    acts = request.method == "POST" or request.path.endswith("/socket")
    if origin != f"http://{host}" and (origin is not None or acts):
        raise web.HTTPForbidden(text="Only this table's own page may ask for that.")
    return await handler(request)


async def _add_policy(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari leaves ws out of 'self'. A policy cannot name an IPv6 address, so there it falls back.
    host = request.headers.get("Host", "").lower()
    sockets = f"ws://{host}" if host in _own_hosts(request) and "[" not in host else ""
    response.headers.update(
        {
            "Content-Security-Policy": (
                f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                f"connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
            ),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
        }
    )
    response.headers.setdefault("Cache-Control", "no-store")


def _sent(request: web.Request, file: File) -> web.Response:
    headers, body = {"Vary": "Accept-Encoding"}, file.body
    if "gzip" in (each.strip() for each in request.headers.get("Accept-Encoding", "").split(",")):
        headers["Content-Encoding"], body = "gzip", file.gzipped
    return web.Response(body=body, headers=headers, content_type=file.content_type, charset="utf-8")


class _Pages:
    def __init__(self, visits: Visits) -> None:
        self._visits = visits
        self._tv_guesses = Allowance(TV_GUESS_BURST, 1000 / TV_GUESSES_PER_S)
        self._preparing = asyncio.get_running_loop().run_in_executor(None, static_files)

    @web.middleware
    async def only_with_key(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if "key" in request.match_info:
            self._check_key(request)
        return await handler(request)

    async def static(self, request: web.Request) -> web.Response:
        files, address = await self._files(), request.match_info["name"]
        if (file := files.at(address)) is None:
            raise web.HTTPNotFound
        response = _sent(request, file)
        if files.is_lasting(address):
            response.headers["Cache-Control"] = FOR_GOOD
        return response

    async def no_key(self, request: web.Request) -> web.Response:
        raise self._forbidden(request)

    async def page(self, request: web.Request) -> web.Response:
        return _sent(request, (await self._files())[PAGE])

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        seal = _seal_for(request)
        websocket = web.WebSocketResponse(heartbeat=HEARTBEAT_S, max_msg_size=MOST_READ_BYTES, compress=False)
        await websocket.prepare(request)
        with suppress(ConnectionError):  # The phone has gone.
            if seal:
                await websocket.send_bytes(seal.public_key)
            await self._visits.attend(SocketChannel(websocket, seal), tv=request.match_info["door"] == "tv")
        return websocket

    async def open_channel(self, request: web.Request) -> web.Response:
        if len(self._visits.polled) >= MAX_CONNECTIONS:
            raise web.HTTPTooManyRequests(text="Too many pages are open. Try again in a moment.")
        seal = _seal_for(request)
        name = self._visits.attend_by_polling(PolledChannel(seal), tv=request.match_info["door"] == "tv")
        key = {"key": base64.b64encode(seal.public_key).decode()} if seal else {}
        return web.json_response({"channel": name} | key)

    async def post(self, request: web.Request) -> web.Response:
        self._channel(request).post(await request.read())
        return web.json_response({})

    async def collect(self, request: web.Request) -> web.Response:
        return web.json_response(body=await self._channel(request).collect(await request.read()))

    async def record(self, request: web.Request) -> web.Response:
        self._check_open_to_all()
        record = self._visits.table.record()
        if record is None:
            raise web.HTTPNotFound(text="No game has finished at this table yet.")
        return web.Response(body=record, content_type="application/octet-stream")

    async def qr(self, request: web.Request) -> web.Response:
        self._check_open_to_all()
        try:
            url = self._visits.invitation().url
        except Refused as refusal:
            raise web.HTTPNotFound(text=str(refusal)) from None
        picture = io.BytesIO()
        segno.make_qr(url).save(picture, kind="svg", light="white", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type=CONTENT_TYPES[".svg"])

    def _channel(self, request: web.Request) -> PolledChannel:
        if (channel := self._visits.polled.get(request.match_info["channel"])) is None:
            raise web.HTTPGone(text="That channel is closed. Open another.")
        return channel

    def _check_open_to_all(self) -> None:
        if self._visits.table.locked:
            raise web.HTTPForbidden(text="This table is locked. Ask for that over the socket, once let in.")

    def _check_key(self, request: web.Request) -> None:
        given, key = request.match_info["key"], self._visits.table.phone_key
        if request.match_info["door"] == "join":
            if not _same(given, key):
                raise self._forbidden(request)
        elif not self._tv_guesses.take(now_ms()):
            raise web.HTTPTooManyRequests(text="Too many wrong TV addresses. Try again in a moment.")
        elif _same(given.lower(), tv_code(key)):
            self._tv_guesses.give_back()
        else:
            raise self._forbidden(request)

    async def _files(self) -> StaticFiles:
        return await asyncio.shield(self._preparing)

    def _forbidden(self, request: web.Request) -> web.HTTPForbidden:
        """This page opens no socket, so it is worded here."""
        wanted = request.headers.get("Accept-Language", "").split(",")
        language = best_language(each.partition(";")[0].strip() for each in wanted)
        words = {name: html.escape(text) for name, text in worded(_NO_KEY, language).items()}
        page = Template((STATIC / "no-key.html").read_text("utf-8"))
        return web.HTTPForbidden(
            text=page.substitute(words, language=language.replace("_", "-")), content_type="text/html"
        )


def _seal_for(request: web.Request) -> Seal | None:
    if "seal" not in request.query:
        return None
    try:
        return Seal.answering(request.query["seal"])
    except ValueError:
        raise web.HTTPBadRequest(text="`seal` must be an X25519 public key, in hex.") from None


def _same(given: str, secret: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, secret)
