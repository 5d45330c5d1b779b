"""A table is named after whoever opened it."""

from lanrace.words import Text, _, as_data


def table_title(opener: str) -> Text:
    return _("{name}'s table", name=opener)


def advertised_title(opener: str) -> str:
    """In English, since every release lists it as it is, and `lanrace join` takes it."""
    return str(as_data(table_title(opener)))
