"""Asks a game for its story and its reviews. They are slow, and a fault in one never stops the table."""

import logging
from collections.abc import Sequence
from typing import Any

from fairtable import effects as fx
from lanrace.games.contract import Kit
from lanrace.games.story import Lesson, Story

logger = logging.getLogger(__name__)


def story_of(kit: Kit[Any], log: Sequence[fx.Frame]) -> Story:
    try:
        return kit.story(log)
    except Exception:
        logger.exception("the game could not tell its story")
        return Story()


def review_of(kit: Kit[Any], log: Sequence[fx.Frame], seat: int) -> tuple[Lesson, ...] | None:
    try:
        return tuple(kit.review(log, seat)) if kit.review else None
    except Exception:
        logger.exception("the game could not review seat %d", seat)
        return None
