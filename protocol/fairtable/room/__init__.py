"""Who is at a table, its lobby and its standings. ROOM.md specifies it, and `room.Room` is the way in."""
