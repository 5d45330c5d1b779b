"""A track's course is a hash of what affects play. Its name is only a label, which two tracks may share."""

from collections import defaultdict
from collections.abc import Sequence

from lanrace.words import joined

_MARK_CHARS = 4


def marked(label: str, course: str) -> str:
    """`Orchard Ring #3fa2`, which is the same on every machine."""
    return joined(" #", [label, course[:_MARK_CHARS]])


def told_apart(tracks: Sequence[tuple[str, str]]) -> list[str]:
    """What to show for each label and course in one list. A label that several courses share is marked.

    A track with no course, such as a built-in one, keeps its label.
    """
    courses: dict[str, set[str]] = defaultdict(set)
    for label, course in tracks:
        courses[label.casefold()].add(course)
    return [
        marked(label, course) if course and len(courses[label.casefold()]) > 1 else label
        for label, course in tracks
    ]
