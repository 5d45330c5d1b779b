"""A whole peer with no I/O: the room, its games and their stages. `node.Node` is the way in."""
