"""The next game: its options, its rivals and its data."""
