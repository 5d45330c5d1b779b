"""What outlasts a game: its record, its place in the history and its replay."""
