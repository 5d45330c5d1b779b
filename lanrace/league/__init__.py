"""What follows from a set of results and a household's notes: history, people, ratings, records and stars.

Nothing here reads a clock or a disk. The same games and notes give the same answers on every machine,
whatever order they came in.
"""
