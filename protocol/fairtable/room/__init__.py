"""Everything about a table that is outside a game's log. ROOM.md is its specification.

`room.Room` is the way in. Like a match, it does no I/O, reads no clock and knows no game.
"""
