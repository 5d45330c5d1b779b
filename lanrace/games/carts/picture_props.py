"""What stands in each landscape of a track's picture. Each is drawn round its middle, about 20 units wide."""

from lanrace.games.carts.scenery import Scenery

_DRAWINGS: dict[str, tuple[tuple[str, str], ...]] = {
    "tree": (
        ("M-2 3h4v8h-4z", "#7a5232"),
        ("M-6 5a6 6 0 0 1-1-11a7 7 0 0 1 14 0a6 6 0 0 1-1 11z", "#4f9448"),
    ),
    "pine": (("M-1.5 7h3v4h-3z", "#7a5232"), ("M0-13l6 10h-3l6 10h-18l6-10h-3z", "#2f6f4a")),
    "white-pine": (("M0-13l6 10h-3l6 11h-18l6-11h-3z", "#3f7a63"), ("M0-13l5 8l-5-1l-5 1z", "#fffaf0")),
    "pond": (("M-11 0c0-8 22-8 22 0s-22 8-22 0z", "#7cc3dc"), ("M-4 0h4v-3h3v2l2 1q-4 5-9 0z", "#fffaf0")),
    "house": (
        ("M-8-1h16v10h-16z", "#f3e3c3"),
        ("M-10-1l10-9l10 9z", "#b9523c"),
        ("M-2 3h4v6h-4z", "#7a5232"),
    ),
    "stall": (
        ("M-8-2h16v10h-16z", "#a87a4c"),
        ("M-10-1l2-7h16l2 7z", "#fffaf0"),
        ("M-4-1l1-7h6l1 7z", "#d8452f"),
    ),
    "gorse": (("M-8 5a5 5 0 0 1 3-8a5 5 0 0 1 10 0a5 5 0 0 1 3 8z", "#8d6fa3"),),
    "sheep": (
        ("M-5 3h2v5h-2zM2 3h2v5h-2z", "#3d2f25"),
        ("M-7 0a7 5 0 1 1 0 .1z", "#fffaf0"),
        ("M5-3a3 3 0 1 1 0 .1z", "#3d2f25"),
    ),
    "kiln": (("M-8 10q0-10 5-14v-8h6v8q5 4 5 14z", "#a8503a"), ("M-3 10v-3a3 3 0 0 1 6 0v3z", "#ff7a33")),
    "rock": (("M-9 6l2-8l6-5l7 3l3 10z", "#8b8580"), ("M-7-2l6-5l7 3l-6 3z", "#cfc9c2")),
    "boat": (("M-10 4h20l-4 5h-12z", "#a8503a"), ("M0-12l8 14h-14z", "#fffaf0")),
    "buoy": (("M-4 5l2-10h4l2 10z", "#d8452f"), ("M-3-1h6v3h-6z", "#fffaf0")),
    "salt": (("M-9 6l7-12l4 5l2-2l5 9z", "#fffaf0"),),
    "hay": (("M-8 7q0-15 8-15t8 15z", "#e3b04b"),),
}

SYMBOLS = {
    name: f'<g id="{name}">' + "".join(f'<path d="{path}" fill="{fill}"/>' for path, fill in shapes) + "</g>"
    for name, shapes in _DRAWINGS.items()
}
PROPS: dict[Scenery, tuple[str, ...]] = {
    "millpond": ("tree", "tree", "tree", "tree", "pond", "house"),
    "market": ("house", "house", "stall", "stall", "tree"),
    "common": ("gorse", "gorse", "sheep", "tree"),
    "kilns": ("kiln", "kiln", "rock", "house"),
    "pinewood": ("pine", "pine", "pine", "pine", "rock"),
    "harbour": ("boat", "buoy"),
    "quarry": ("rock", "rock", "rock", "pine"),
    "saltflats": ("salt", "salt", "rock"),
    "snow": ("white-pine", "white-pine", "white-pine", "rock"),
    "farmland": ("hay", "hay", "sheep", "tree", "house"),
}
"""One that is listed more often stands there more often."""
