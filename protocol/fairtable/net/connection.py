"""One TCP connection carrying frames inside TLS 1.3.

TLS runs over memory buffers rather than as an asyncio transport, so that a stranger is counted and can be
refused before it costs a key exchange, and every buffer is one whose size is checked here.
"""

import asyncio
import contextlib
import socket
import ssl
from collections.abc import Callable
from typing import cast

from fairtable.encoding import Malformed
from fairtable.net import limits
from fairtable.net.addresses import Address
from fairtable.net.certificate import dialling_context
from fairtable.net.frames import HEADER_BYTES, FrameReader, framed

CALL = b"fairtable calls from port "
"""With a two-byte port, this starts a connection on which the side that connected is the TLS server."""
_TLS_RECORD_BYTES = 1 << 14
_READ_BYTES = 1 << 16


class Connection(asyncio.BufferedProtocol):
    """Small frames are pulled with `read` during the handshake. After `stream`, large ones are pushed."""

    def __init__(self, context: ssl.SSLContext | None = None, certificate: bytes = b"") -> None:
        """The TLS server gives its context and `certificate`. The client learns that in `secure`."""
        self.host = self.own_host = ""
        self.caller: Address | None = None
        """Where the other side listens, if it made this connection to be dialled on it."""
        self.heard = False
        """Set whenever bytes arrive."""
        self.why_closed: str | None = None
        self.gone = asyncio.Event()
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._start_tls(context or dialling_context(), certificate)
        self._secure = False
        self._most_unsent_bytes = _TLS_RECORD_BYTES
        self._room = memoryview(bytearray(_READ_BYTES))
        self._frames = FrameReader()
        self._changed = asyncio.Event()
        self._on_frame: Callable[[bytes], None] | None = None
        self._on_closed: Callable[[], None] | None = None

    async def secure(self) -> None:
        while not self._secure:
            await self._wait()

    async def read(self) -> bytes:
        while (frame := self._frames.next(limits.MAX_HANDSHAKE_FRAME_BYTES)) is None:
            await self._wait()
        return frame

    def trust(self) -> None:
        """The other side has proved itself, so much more may wait to be sent to it."""
        self._most_unsent_bytes = limits.MAX_UNSENT_BYTES

    def stream(self, on_frame: Callable[[bytes], None], on_closed: Callable[[], None]) -> None:
        """Hand over what has come, and all that will. `on_closed` comes once, in a later loop turn."""
        self._on_frame = on_frame
        self._transport.resume_reading()
        if self.why_closed is None:
            self._on_closed = on_closed
        else:
            asyncio.get_running_loop().call_soon(on_closed)
        self._deliver()

    def send(self, *bodies: bytes) -> None:
        if self.why_closed is None and not self._transport.is_closing():
            self._tls.write(b"".join(map(framed, bodies)))
            self._flush()

    def close(self, why: str) -> None:
        """Half-close and linger, since closing with unread input would reset away our last words."""
        if self.why_closed is None:
            self._stop(why)
            self._transport.resume_reading()
            with contextlib.suppress(OSError):
                self._transport.write_eof()
            asyncio.get_running_loop().call_later(limits.LINGER_S, self._cut)

    def abort(self, why: str) -> None:
        self._stop(why)
        self._cut()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        sock = transport.get_extra_info("socket")
        try:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.host = sock.getpeername()[0].partition("%")[0]
            self.own_host = sock.getsockname()[0].partition("%")[0]
        except OSError:
            self.abort("reset at once")
            return
        self._begin()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._room

    def buffer_updated(self, nbytes: int) -> None:
        self.data_received(bytes(self._room[:nbytes]))

    def data_received(self, data: bytes) -> None:
        if self.why_closed is not None:
            return
        self.heard = True
        self._incoming.write(data)
        fault = self._decrypt()
        self._flush()
        if self._on_frame is not None:
            self._deliver()
        else:
            self._changed.set()
            if self._frames.held_bytes > HEADER_BYTES + limits.MAX_HANDSHAKE_FRAME_BYTES:
                self._transport.pause_reading()
        if fault is not None:
            self.abort(fault)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop(str(exc or "closed by the other side"))
        self.gone.set()

    def _begin(self) -> None:
        self.data_received(b"")

    def _start_tls(self, context: ssl.SSLContext, certificate: bytes) -> None:
        self.certificate = certificate
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=bool(certificate))

    def _decrypt(self) -> str | None:
        try:
            if not self._secure:
                self._tls.do_handshake()
                self.certificate = self.certificate or self._tls.getpeercert(binary_form=True) or b""
                self._secure = True
            while plain := self._tls.read(_TLS_RECORD_BYTES):
                self._frames.feed(plain)
                if not (self._incoming.pending or self._tls.pending()):
                    return None
        except ssl.SSLWantReadError:
            return None
        except ssl.SSLError as error:
            return f"TLS failed: {error.reason}"
        return "closed by the other side"

    def _flush(self) -> None:
        if self._outgoing.pending:
            self._transport.write(self._outgoing.read())
            if self._transport.get_write_buffer_size() > self._most_unsent_bytes:
                self.abort("it does not read what is sent")

    def _deliver(self) -> None:
        try:
            while self._on_frame and (frame := self._frames.next(limits.MAX_FRAME_BYTES + 1)) is not None:
                self._on_frame(frame)
        except Malformed as error:
            self.abort(f"it sent {error}")

    async def _wait(self) -> None:
        if self.why_closed is not None:
            raise ConnectionResetError(self.why_closed)
        self._transport.resume_reading()
        self._changed.clear()
        await self._changed.wait()

    def _stop(self, why: str) -> None:
        self._on_frame = None
        if self.why_closed is None:
            self.why_closed = why
            self._changed.set()
            if self._on_closed is not None:
                asyncio.get_running_loop().call_soon(self._on_closed)

    def _cut(self) -> None:
        if not self.gone.is_set():
            self._transport.abort()


class OutgoingCall(Connection):
    """Made by this side, which then acts as if it had accepted it."""

    def __init__(self, context: ssl.SSLContext, certificate: bytes, own_port: int) -> None:
        super().__init__(context, certificate)
        self._own_port = own_port

    def _begin(self) -> None:
        self._transport.write(CALL + self._own_port.to_bytes(2, "big"))


class Accepted(Connection):
    """Its first bytes show whether it is a dialler's or a call. `known` is told before any TLS is done."""

    def __init__(
        self,
        context: ssl.SSLContext,
        certificate: bytes,
        opened: Callable[[Connection], None],
        known: Callable[[Connection], None],
    ) -> None:
        super().__init__(context, certificate)
        self._opened = opened
        self._known = known
        self._first_bytes: bytes | None = b""

    def data_received(self, data: bytes) -> None:
        if self._first_bytes is not None and self.why_closed is None:
            data = self._first_bytes = self._first_bytes + data
            if CALL.startswith(data[: len(CALL)]):
                if len(data) < len(CALL) + 2:
                    return
                self.caller = Address(self.host, int.from_bytes(data[len(CALL) : len(CALL) + 2], "big"))
                self._start_tls(dialling_context(), b"")
                data = data[len(CALL) + 2 :]
            self._first_bytes = None
            self._known(self)
        super().data_received(data)

    def _begin(self) -> None:
        self._opened(self)
        asyncio.get_running_loop().call_later(limits.HANDSHAKE_S, self._give_up)

    def _give_up(self) -> None:
        if self._first_bytes is not None:
            self.abort("it said nothing")
