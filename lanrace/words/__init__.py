"""Sentences that are worded last, in the language of whoever reads them.

Code writes a whole sentence with `_` or `_n`, and gets a `Message`. It travels in any `str` field or
exception. Each screen then calls `worded`, which looks it up in a gettext catalogue from `lanrace/locale`.
"""

from lanrace.words.languages import ENGLISH, best_language
from lanrace.words.message import N_, Message, Text, _, _n, _p, from_data
from lanrace.words.phrases import either, joined, listed, ordinal, safe, sentences
from lanrace.words.wording import as_data, as_json, worded

__all__ = [
    "ENGLISH",
    "N_",
    "Message",
    "Text",
    "_",
    "_n",
    "_p",
    "as_data",
    "as_json",
    "best_language",
    "either",
    "from_data",
    "joined",
    "listed",
    "ordinal",
    "safe",
    "sentences",
    "worded",
]
