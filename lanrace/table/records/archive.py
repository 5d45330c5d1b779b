"""What outlasts a game at this peer: its record, its verdict, and the evidence of a bug."""

from fairtable.audit import Verdict, audit
from fairtable.effects import Mismatch
from fairtable.text import plain
from fairtable.words import fingerprint_words
from lanrace.store import Home, PastGame, PastSeat
from lanrace.table.api.screen import Result
from lanrace.table.api.settings import Player
from lanrace.table.lobby.plans import kit_for
from lanrace.table.present.events import verdict_event
from lanrace.table.present.results import result_of
from lanrace.table.sitting import Sitting


class Archive:
    """Store failures are raised as `StoreError`."""

    def __init__(self, sitting: Sitting, home: Home, player: Player, setup: str) -> None:
        self.verdict: Verdict | None = None
        self.checking = False
        self.copy_failed = False
        self._sitting = sitting
        self._home = home
        self._path = player.record_path
        self._setup = setup

    def result(self, seat: int | None) -> Result:
        sitting = self._sitting
        assert sitting.ended and sitting.latest
        return result_of(
            sitting.terms,
            sitting.kit,
            sitting.latest.state,
            sitting.ended.outcome,
            fingerprint=sitting.match.fingerprint,
            ending=sitting.match.ending,
            unsigned=sitting.match.unsigned,
            marks=sitting.fates.marks(sitting.latest.stand_ins, {}),
            stand_ins=sitting.latest.stand_ins,
            drop_outs=sitting.ended.drop_outs,
            verdict=self.verdict,
            notes=sitting.fates.notes,
            seat=seat,
        )

    def keep(self, *, history: bool = True) -> bytes:
        """Store the record as it stands, and write the copy that the player asked for."""
        sitting, record = self._sitting, self._sitting.match.record()
        if sitting.match.fingerprint is None:
            return record
        if history and sitting.seats:
            self._home.keep_record(sitting.id, record, self._summary(sitting.match.fingerprint))
        if self._path:
            try:
                self._path.write_bytes(record)
            except OSError as error:
                note = (
                    f"Cannot write {self._path}: {error.strerror}. `lanrace history` can export the record."
                )
                sitting.fates.notes += [] if self.copy_failed else [note]
                self.copy_failed = True
        return record

    def check(self) -> None:
        """Keep the record with the seeds that have come, and audit it."""
        sitting, record = self._sitting, self.keep()
        self.checking = True

        def checked(verdict: Verdict) -> None:
            self.verdict, self.checking, sitting.changed = verdict, False, True
            sitting.feed.add(verdict_event(verdict))

        sitting.off_loop(lambda: audit(record, kit_for(sitting.terms).rules), checked)

    def dump(self, mismatch: Mismatch) -> str:
        """Save both states, and say where they first differ."""
        stem = f"{self._sitting.id[:4].hex()}-step{mismatch.step}"
        path = self._home.keep_dump(f"{stem}-ours.msgpack", mismatch.ours)
        name = self._sitting.fates.name_of(mismatch.peer)
        if mismatch.theirs is None:
            return f"The machine of {name} is out of step with this one. That is a bug, and not cheating."
        self._home.keep_dump(f"{stem}-peer{mismatch.peer}.msgpack", mismatch.theirs)
        field = plain(mismatch.field or "no field", 200)
        return (
            f"The state of {name} first differs at {field}. Both are saved in {path.parent} for a bug report."
        )

    def _summary(self, fingerprint: bytes) -> PastGame:
        sitting = self._sitting
        outcome = sitting.ended.outcome if sitting.ended else None
        state = sitting.latest.state if sitting.latest and outcome else None
        seats = tuple(
            PastSeat(
                name,
                sitting.terms.seats[n].kind,
                n in sitting.seats,
                sitting.kit.presenter.result_words(state, n) if outcome else "",
            )
            for n, name in enumerate(sitting.fates.names)
        )
        return PastGame(
            sitting.terms.game,
            fingerprint_words(fingerprint),
            seats,
            outcome.places if outcome else (),
            outcome.won if outcome else None,
            self._setup,
            dict(sitting.kit.measures(state)) if outcome else {},
        )
