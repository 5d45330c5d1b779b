"""Checks a record offline: every signature and move, and all that follows from each opened seed."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Struct

from fairtable import record
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.log import Log
from fairtable.agree.step import Diverged, Result, Step
from fairtable.deal.move_count import MoveCount, add_turns
from fairtable.deal.seed_checks import SeedChecks, at_entry
from fairtable.effects import News
from fairtable.encoding import Malformed, unpack
from fairtable.enrolled import true_seeds
from fairtable.keys import is_signed
from fairtable.narrator import Narrator, drop_outs, outcome
from fairtable.reasons import Reason, because
from fairtable.terms import Terms
from fairtable.version2_branch import Departure, check_fork
from fairtable.words import fingerprint_words

Check = Literal["checked", "cheated", "seed not opened", "not checked", ""]

_ORDER = (record.Opening, record.Entered, record.Accused, record.Unsealed, record.Closing)


class Verdict(Struct, frozen=True):
    terms: Terms
    ok: bool
    """The record is sound, and shows no cheat."""
    complete: bool
    """The game is finished, the record is whole and every seed was opened."""
    finished: bool
    state_hash: bytes
    fingerprint: bytes | None
    problems: tuple[Reason, ...]
    notes: tuple[Reason, ...]
    """Why the record is incomplete, and whether it is a branch."""
    outcome: r.Outcome | None
    checks: tuple[Check, ...]
    seeds: tuple[bytes | None, ...]
    drop_outs: tuple[int, ...]
    ending: bytes | None
    """The hash of the last final entry. Games that share a fingerprint and then part ways differ in this."""
    unsigned: tuple[int, ...]
    """The seats of people whose machine did not sign that entry. The rest could have made it without them."""
    moves: tuple[tuple[int, int], ...] = ()
    """By seat, how many of its moves its person chose, and how many a timer or a bot did."""
    state: Any = None
    """The game's last public state."""
    sound: bool = True
    """Nothing in the record is false, though it may convict a cheat. Only a sound record gives a result."""
    left_out: tuple[int, ...] = ()
    """The seats of people whose machine had no part in the branch that this game is."""
    finals: tuple[bytes, ...] = ()
    """The entries that were found true."""
    evidence: dict[int, m.Evidence] = {}
    """The evidence that was found true, by the peer that it convicts."""


def audit(data: bytes, rules: r.Rules[Any], on_news: Callable[[News], None] | None = None) -> Verdict:
    """`on_news` sees the game again, with every hand whose seed is open. Raises `NotARecord`."""
    terms = record.read_terms(data)
    try:
        log = Log(terms, rules)
    except (ValueError, LookupError) as error:
        raise record.NotARecord(f"The position that this branch starts from is damaged ({error}).") from None
    return _Audit(log, on_news).run(data)


class _Audit:
    def __init__(self, log: Log, on_news: Callable[[News], None] | None) -> None:
        self._log = log
        self._terms = log.referee.terms
        self._on_news = on_news
        log.referee.is_watched = on_news is not None
        self._problems: list[Reason] = []
        self._finals: list[bytes] = []
        self._evidence: list[m.Evidence] = []
        self._proofs: dict[int, m.Evidence] = {}
        self._given_seeds: list[tuple[int, bytes]] = []
        self._secrets: dict[int, bytes] = {}
        """Those of the given seeds that are true. Nothing is worked out from a false one."""
        self._seed_checks = SeedChecks(log.referee, {})
        self._cheats: dict[int, Reason] = {}
        self._move_counts = dict(log.step.position.move_counts)
        """Counted here as well as in the position, since that of protocols 1 and 2 holds none."""
        self._closed = self._followed = False
        self._outcome: r.Outcome | None = None
        self._departure: Departure | None = None

    def run(self, data: bytes) -> Verdict:
        try:
            self._read(data)
        except record.CutOff:
            pass
        except record.Damaged as error:
            self._problems.append(because("damaged record", entries=len(self._finals), detail=str(error)))
        framing, self._problems = self._problems, []
        self._secrets = true_seeds(self._terms, self._finals, self._given_seeds)
        self._check_fork()
        self._followed = self._replay()
        found = self._seed_checks.offences
        self._cheats = {peer: offence for peer, offence in found.items() if self._is_open(peer)}
        if self._followed:
            self._check_seeds()
            self._check_evidence()
        self._problems += framing
        return self._verdict()

    def _read(self, data: bytes) -> None:
        rank = -1
        for offset, item in record.items(data):
            is_single = isinstance(item, record.Opening | record.Closing)
            if _ORDER.index(type(item)) < rank + is_single:
                raise record.Damaged(f"the item at byte {offset} is out of place")
            rank = _ORDER.index(type(item))
            if isinstance(item, record.Entered):
                self._finals.append(item.final)
            elif isinstance(item, record.Accused):
                self._evidence.append(item.evidence)
            elif isinstance(item, record.Unsealed):
                self._take_seed(item, offset)
            elif isinstance(item, record.Closing):
                self._check_closing(item, data[:offset])
                if len(record.join([item])) - len(record.join([])) + offset != len(data):
                    raise record.Damaged("something follows the closing signature")

    def _take_seed(self, item: record.Unsealed, offset: int) -> None:
        """Reading goes on past a stray seed, so that it cannot hide the true ones after it."""
        last_peer = self._given_seeds[-1][0] if self._given_seeds else -1
        if not (last_peer < item.peer < len(self._terms.peers) or self._problems):
            self._problems.append(because("stray seed", offset=offset))
        self._given_seeds.append((item.peer, item.seed))

    def _check_closing(self, closing: record.Closing, before: bytes) -> None:
        found = len(self._finals), len(self._evidence), len(self._given_seeds)
        for what, have, want in zip(
            ("entries", "pieces of evidence", "seeds"), found, closing.counts, strict=True
        ):
            if have != want:
                raise record.Damaged(f"the record has {have} {what} but was closed with {want}")
        if not is_signed(closing.keeper, "record", hashlib.sha256(before).digest(), closing.signature):
            raise record.Damaged("the closing signature does not match what comes before it")
        self._closed = True

    def _check_fork(self) -> None:
        try:
            self._departure = check_fork(self._terms, self._log.referee.rules)
        except (Malformed, m.Forged) as error:
            self._problems.append(because("false branch", detail=str(error)))

    def _replay(self) -> bool:
        log = self._log
        self._seed_checks = SeedChecks(log.referee, self._secrets)
        narrator = Narrator(log, self._seed_checks.seeds, bots_too=True)
        for number, data in enumerate(self._finals):
            step = log.step
            try:
                result = log.append(unpack(data, m.Final), data)
                self._hold_to_seeds(step, result)
                add_turns(self._move_counts, result.dealer.turns)
                if log.step.need is None:
                    self._outcome = outcome(log.referee.rules, log.step.position)
                news = list(narrator.tell(result)) if self._on_news else []
            except (Malformed, m.Forged, Diverged) as error:
                self._problems.append(because("false entry", number=number, detail=str(error)))
                return False
            except Exception as error:  # Peers in league can sign a branch from a position that cannot be.
                self._problems.append(because("impossible entry", number=number, detail=f"{error!r:.100}"))
                return False
            for item in news:
                assert self._on_news is not None
                self._on_news(item)
        return True

    def _hold_to_seeds(self, step: Step, result: Result) -> None:
        if step.need is not None and result.entry.kind == "play":
            parts = [step.check_part(step.read(signed)) for signed in result.entry.signed]
            self._seed_checks.check_play(step.position, step.need, parts)
        self._seed_checks.check_decks(result.dealer.position)

    def _is_open(self, peer: int) -> bool:
        return peer in self._secrets and bool(self._log.step.position.members[peer].seed_hash)

    def _check_seeds(self) -> None:
        false = {peer for peer, seed in self._given_seeds if self._secrets.get(peer) != seed}
        self._problems += [
            because("false seed", name=self._terms.name_of(peer))
            for peer in range(len(self._terms.peers))
            if peer in false
        ]

    def _check_evidence(self) -> None:
        """Judging a piece can mean replaying the game, so no more are judged than a table can have."""
        most = len(self._terms.peers)
        for number, evidence in enumerate(self._evidence[:most]):
            try:
                peer, offence = self._log.judge(evidence)
            except (Malformed, m.Forged) as error:
                self._problems.append(because("false evidence", number=number, detail=str(error)))
            else:
                step = unpack(evidence.signed[0].body, m.Body).step
                self._cheats.setdefault(peer, at_entry(step, offence))
                self._proofs.setdefault(peer, evidence)
        if self._evidence[most:]:
            self._problems.append(because("too much evidence"))

    def _verdict(self) -> Verdict:
        terms, step = self._terms, self._log.step
        finished = step.need is None
        enrolled = [peer for peer, member in enumerate(step.position.members) if member.seed_hash]
        unopened = [peer for peer in enrolled if not self._is_open(peer)]
        unproved = [peer for peer in self._log.put_out if peer not in self._cheats]
        notes = [because("put out unproved", name=terms.name_of(p)) for p in unproved]
        if terms.protocol > 1 and self._closed and self._followed:
            self._problems, notes = [*self._problems, *notes], []
        notes += [
            because("excused", name=terms.name_of(peer), offence=offence)
            for peer, offence in self._seed_checks.excused.items()
            if self._is_open(peer)
        ]
        notes += self._branch_notes()
        cheats = [
            because("cheated", name=terms.name_of(peer), offence=offence)
            for peer, offence in self._cheats.items()
        ]
        problems = (*cheats, *self._problems)
        if not problems:
            if not self._closed:
                notes.append(because("cut off"))
            if not finished:
                notes.append(because("unfinished", entries=step.number))
            notes += [because("seed not opened", name=self._terms.name_of(p)) for p in unopened]
        if step.position.void:
            too_long = step.number >= terms.max_steps
            notes.append(because("void as too long") if too_long else because("void by a false card"))
        counts = [self._move_counts.get(seat, MoveCount()) for seat in range(len(terms.seats))]
        return Verdict(
            terms,
            ok=not problems,
            complete=finished and self._closed and not unopened and not unproved,
            finished=finished,
            state_hash=m.state_hash(step.encoded),
            fingerprint=self._log.fingerprint,
            problems=problems,
            notes=tuple(notes),
            outcome=self._outcome,
            checks=tuple(self._check(seat.peer, unopened) for seat in terms.seats),
            seeds=tuple(self._secrets[p] if self._is_open(p) else None for p in range(len(terms.peers))),
            drop_outs=drop_outs(self._log),
            ending=self._log.ending,
            unsigned=self._log.unsigned,
            moves=tuple((count.chosen, count.covered) for count in counts),
            state=step.position.game,
            sound=not self._problems,
            left_out=tuple(n for n, seat in enumerate(terms.seats) if seat.peer in self._log.left_out),
            finals=tuple(self._log.finals),
            evidence=self._proofs,
        )

    def _branch_notes(self) -> Iterator[Reason]:
        terms, departure = self._terms, self._departure
        if terms.branch is not None:
            yield because("is a branch", step=terms.branch.step)
        if departure is not None and departure.ending is not None:
            signers = tuple(terms.name_of(peer) for peer in departure.signers)
            yield because("parent ending", ending=fingerprint_words(departure.ending), signers=signers)
        for fork in terms.forks:
            starters = tuple(terms.name_of(peer) for peer in fork.starters)
            ending = fingerprint_words(fork.previous)
            yield because("fork", starters=starters, step=fork.step, ending=ending)

    def _check(self, peer: int | None, unopened: list[int]) -> Check:
        if peer is None:
            return ""
        if peer in self._cheats:
            return "cheated"
        member = self._log.step.position.members[peer]
        if not self._followed or member.barred or not member.seed_hash:
            return "not checked"
        return "seed not opened" if peer in unopened else "checked"
