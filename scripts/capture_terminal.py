"""Turn a terminal screen into a picture. Needs the `test` extra and DejaVu Sans Mono and Noto Color Emoji.

python scripts/capture_terminal.py                             # the README's picture, from a real race
python scripts/capture_terminal.py --podium                    # the end of a real Grand Prix
python scripts/capture_terminal.py out.png --tmux NAME         # a pane of `tmux -L NAME`; --pane, --light
"""

import argparse
import asyncio
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
CELL_X, CELL_Y, MARGIN = 10, 20, 10
DARK, LIGHT = ("#d8d8d8", "#121212"), ("#1c1c1c", "#ffffff")
BLOCKS = {"█": [(0, 0, 2, 2)], "▀": [(0, 0, 2, 1)], "▄": [(0, 1, 2, 2)], "▚": [(0, 0, 1, 1), (1, 1, 2, 2)]}
EMOJI = re.compile("[\U0001f300-\U0001faff\u2b50]")
BRAILLE = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


@cache
def font(text: str, bold: bool) -> ImageFont.FreeTypeFont:
    if text >= "\u2e80":
        try:
            return ImageFont.truetype("NotoSansCJK-Regular.ttc", 16)
        except OSError:
            pass
    lines = "─" <= text <= "╿"
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * (bold and not lines)}.ttf", 17 if lines else 16.6)


@cache
def emoji(text: str) -> Image.Image:
    """The font has its pictures in one size only."""
    large = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(large).text(
        (0, 0), text, font=ImageFont.truetype("NotoColorEmoji.ttf", 109), embedded_color=True
    )
    return large.resize((2 * CELL_X, CELL_Y - 1), Image.Resampling.LANCZOS)


def picture(screen: pyte.Screen, light: bool = False) -> Image.Image:
    ink, paper = LIGHT if light else DARK
    image = Image.new(
        "RGB", (screen.columns * CELL_X + 2 * MARGIN, screen.lines * CELL_Y + 2 * MARGIN), paper
    )
    draw = ImageDraw.Draw(image)
    cells = []
    for row in range(screen.lines):
        for column in range(screen.columns):
            char = screen.buffer[row][column]
            front, back = colour(char.fg, ink), colour(char.bg, paper)
            front, back = (back, front) if char.reverse else (front, back)
            x, y = MARGIN + column * CELL_X, MARGIN + row * CELL_Y
            draw.rectangle((x, y, x + CELL_X - 1, y + CELL_Y - 1), back)
            cells.append((x, y, char, front))
    for x, y, char, front in cells:
        for left, top, right, bottom in BLOCKS.get(char.data, ()):
            box = (
                x + left * CELL_X // 2,
                y + top * CELL_Y // 2,
                x + right * CELL_X // 2 - 1,
                y + bottom * CELL_Y // 2 - 1,
            )
            draw.rectangle(box, front)
        if "\u2800" <= char.data <= "\u28ff":
            for across, down in (dot for bit, dot in enumerate(BRAILLE) if ord(char.data) >> bit & 1):
                draw.circle((x + 2 + across * CELL_X // 2, y + 2 + down * CELL_Y // 4), 1.7, front)
        elif EMOJI.match(char.data):
            face = emoji(char.data)
            image.paste(face, (x, y), face)
        elif char.data.strip() and char.data not in BLOCKS:
            draw.text((x, y + 16), char.data, front, font(char.data, char.bold), anchor="ls")
        if char.underscore:
            draw.line((x, y + CELL_Y - 2, x + CELL_X - 1, y + CELL_Y - 2), front)
    return image


def colour(name: str, default: str) -> str:
    if name == "default":
        return default
    return f"#{name}" if all(digit in "0123456789abcdef" for digit in name) else name.removeprefix("bright")


def tmux_screen(socket: str, pane: str | None = None) -> pyte.Screen:
    def tmux(command: str, *more: str) -> str:
        target = ["-t", pane] if pane else []
        return subprocess.check_output(["tmux", "-L", socket, command, *target, *more], encoding="utf-8")

    screen = pyte.Screen(*map(int, tmux("display", "-p", "#{pane_width} #{pane_height}").split()))
    pyte.Stream(screen).feed(tmux("capture-pane", "-p", "-e", "-N").removesuffix("\n").replace("\n", "\r\n"))
    return screen


async def played_picture(podium: bool, light: bool) -> Image.Image:
    sys.path.insert(0, str(ROOT))
    from tests.terminal.racing import pose, pose_on_podium

    with tempfile.TemporaryDirectory() as folder:
        async with (pose_on_podium if podium else pose)(Path(folder)) as term:
            return picture(term.screen, light)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", nargs="?", type=Path)
    parser.add_argument("--podium", action="store_true")
    parser.add_argument("--tmux", metavar="SOCKET", help="the name given to tmux -L, or `default`")
    parser.add_argument("--pane", help="as for tmux -t")
    parser.add_argument("--light", action="store_true", help="dark text on white")
    given = parser.parse_args()
    if given.tmux:
        image = picture(tmux_screen(given.tmux, given.pane), given.light)
    else:
        image = asyncio.run(played_picture(given.podium, given.light))
    out = given.out or ROOT / "docs" / "images" / ("podium.png" if given.podium else "terminal.png")
    out.parent.mkdir(parents=True, exist_ok=True)
    image.save(out, optimize=True)


if __name__ == "__main__":
    main()
