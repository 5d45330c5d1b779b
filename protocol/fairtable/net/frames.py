"""A frame is a four-byte big-endian length, then that many bytes."""

from fairtable.encoding import Malformed

HEADER_BYTES = 4


def framed(body: bytes) -> bytes:
    return len(body).to_bytes(HEADER_BYTES, "big") + body


class FrameReader:
    def __init__(self) -> None:
        self._buffer = bytearray()

    @property
    def held_bytes(self) -> int:
        return len(self._buffer)

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next(self, most_bytes: int) -> bytes | None:
        """The next frame, if it has all come. An empty or overlong one is refused on its header alone."""
        if len(self._buffer) < HEADER_BYTES:
            return None
        size = int.from_bytes(self._buffer[:HEADER_BYTES], "big")
        if not 0 < size <= most_bytes:
            raise Malformed(f"a frame of {size} bytes, where 1 to {most_bytes} are allowed")
        end = HEADER_BYTES + size
        if len(self._buffer) < end:
            return None
        body = bytes(self._buffer[HEADER_BYTES:end])
        del self._buffer[:end]
        return body
