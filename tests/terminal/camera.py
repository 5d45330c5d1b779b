"""A phone's camera, pointed at a terminal that spaces its rows as Terminal.app does."""

import zxingcpp
from PIL import Image, ImageDraw, ImageFilter

_WIDTH, _HEIGHT = 10, 20
_BLOCKS = {"█": (3, 19), "▀": (3, 10), "▄": (10, 19)}
"""The pixel rows that each glyph covers. Only a cell's background fills the rest."""


def photograph(term, light):
    paper, ink = ("white", "black") if light else ("black", "white")
    picture = Image.new("RGB", (term.screen.columns * _WIDTH, term.screen.lines * _HEIGHT))
    pen = ImageDraw.Draw(picture)
    for y in range(term.screen.lines):
        for x in range(term.screen.columns):
            cell = term.screen.buffer[y][x]
            front, back = (
                usual if colour == "default" else f"#{colour}"
                for colour, usual in ((cell.fg, ink), (cell.bg, paper))
            )
            if cell.reverse:
                front, back = back, front
            left, right, top = x * _WIDTH, (x + 1) * _WIDTH - 1, y * _HEIGHT
            pen.rectangle((left, top, right, top + _HEIGHT - 1), back)
            if cell.data in _BLOCKS:
                start, end = _BLOCKS[cell.data]
                pen.rectangle((left, top + start, right, top + end - 1), front)
            elif cell.data.isascii():
                pen.text((left, top + 3), cell.data.strip(), front)
    return picture.filter(ImageFilter.GaussianBlur(1))


def scanned(term, light=False):
    """The text of each QR code on the screen."""
    return [code.text for code in zxingcpp.read_barcodes(photograph(term, light), try_downscale=False)]
