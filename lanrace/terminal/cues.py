"""What just happened in a game, for a board that shows moments."""

from lanrace.screens.screen import Playing, ShownCue

OPENING_CUES = 3
"""With no more than these, a game that is first seen has only just begun."""


class Cues:
    def __init__(self) -> None:
        self._game: str | None = None
        self._heard = 0
        self._started: list[tuple[ShownCue, int]] = []

    def take(self, playing: Playing, now_ms: int) -> None:
        """Starts the cues that are new, unless this screen has come in late or has missed some."""
        is_first = self._game is None and len(playing.cues) > OPENING_CUES
        if playing.fingerprint != self._game:
            self._game, self._heard, self._started = playing.fingerprint, 0, []
        news = [cue for cue in playing.cues if cue.number > self._heard]
        follows = bool(news) and news[0].number == self._heard + 1
        self._heard = playing.cues[-1].number if playing.cues else 0
        fresh = news if follows and not is_first else []
        self._started = [(cue, now_ms - age_ms) for cue, age_ms in self.running(now_ms)]
        self._started += [(cue, now_ms) for cue in fresh]

    def running(self, now_ms: int) -> list[tuple[ShownCue, int]]:
        """Those whose time has not yet passed, oldest first, each with its age in milliseconds."""
        ages = ((cue, now_ms - since_ms) for cue, since_ms in self._started)
        return [(cue, age_ms) for cue, age_ms in ages if age_ms < cue.duration_ms]
