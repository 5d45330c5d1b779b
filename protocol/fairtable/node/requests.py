"""What one person asks and others allow: to be someone who is not here, to come in, or to have a seat again.

A person moves to another peer only with a yes that a third peer, or their old one, has signed. Where
nobody is at a screen to be asked, the peers say yes themselves, so that whoever is here can go on.
"""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.keys import is_signed
from fairtable.node.following import Following
from fairtable.node.games import HeldGames
from fairtable.node.held_game import HeldGame
from fairtable.node.inputs import Knock, SitDown
from fairtable.node.lobby_keeper import LobbyKeeper
from fairtable.node.members import Members
from fairtable.node.outputs import CannotDo, KnockAnswered, News, Unseated
from fairtable.reasons import because
from fairtable.room.notes import (
    MAX_RECENT,
    MAX_REGISTERED,
    Answer,
    Consent,
    Registration,
    Request,
    Who,
)
from fairtable.room.people import CONSENT_LABEL, Attendee, consent_text
from fairtable.room.room import Room
from fairtable.room.times import CLAIM_MS, DOUBT_MS
from fairtable.terms import MAX_PEOPLE
from fairtable.text import MAX_NAME_CHARS, plain


@dataclass(frozen=True)
class _Asked:
    wish: SitDown | Knock
    since_ms: int


class Requests:
    def __init__(
        self,
        room: Room,
        members: Members,
        games: HeldGames,
        following: Following,
        keeper: LobbyKeeper,
        entropy: bytes,
        news: list[News],
    ) -> None:
        self.answers: dict[bytes, Answer] = {}
        self.retake: Request | None = None
        self._room, self._members, self._games, self._following = room, members, games, following
        self._keeper, self._entropy, self._news = keeper, entropy, news
        self._asked: dict[Request, _Asked] = {}
        self._made = 0
        self._asked_about = b""

    @property
    def own(self) -> tuple[Request, ...]:
        return (*self._asked, *filter(None, [self.retake]))

    @property
    def lost_game(self) -> HeldGame | None:
        """The shelved game that the one being watched is a branch of, with a seat for this peer."""
        game, me = self._games.live, self._room.me
        if game is None or game.plays or game.stage != "playing" or me not in game.terms.peers:
            return None
        if me in game.terms.starters or game.id in self._room.own_games.left:
            return None
        fitting = (old for old in self._games.shelved if old.lineup.players == game.lineup.players)
        return next((old for old in fitting if old.leads_to(game.terms)), None)

    def open_to(self, number: int) -> list[Request]:
        """The requests that one of this peer's people may answer."""
        room, game = self._room, self._games.own
        if not (attendee := room.attendance.people.get(Who(room.me, number))) or not attendee.can_answer:
            return []
        settled = {*self.answers, *(name for card in room.present.values() for name in card.answers)}
        found = []
        for request in (*self._asked, *self._theirs()):
            if request.kind == "retake":
                is_open = request.id not in self.answers and self._is_returner(request)
                is_open = is_open and game is not None and number in game.seats
            elif request.kind == "claim" and request.who.key == room.me and self._is_move(request):
                is_open = request.id not in self.answers and not self._others_can_answer(room.me)
            elif request.kind == "enter":
                is_open = request.id not in settled and self._may_let_in(attendee)
            else:
                is_open = request.id not in settled and bool(self._claimed(request))
            found += [request] if is_open else []
        return found

    def decide(self, number: int, request_id: bytes, yes: bool) -> None:
        if not (request := next((each for each in self.open_to(number) if each.id == request_id), None)):
            raise CannotDo(because("answered"))
        self._answer(request, yes)

    def claim(self, wish: SitDown, attendee: Attendee, now_ms: int) -> None:
        if attendee.state == "here":
            raise CannotDo(because("not away", name=attendee.name))
        place = Who(self._room.me, self._members.number_for(wish.number, attendee))
        self._ask(Request(self._new_id(), "claim", place, attendee.person, attendee.moves + 1), wish, now_ms)

    def knock(self, wish: Knock, now_ms: int) -> None:
        who, name = Who(self._room.me, wish.number), plain(wish.name, MAX_NAME_CHARS)
        self._ask(Request(self._new_id(), "enter", who, name=name), wish, now_ms)

    def withdraw(self, number: int) -> None:
        self._asked = {request: each for request, each in self._asked.items() if each.wish.number != number}

    def ask_to_retake(self) -> None:
        self.retake = Request(self._new_id(), "retake", Who(self._room.me, 0))

    def settle(self, now_ms: int) -> None:
        if owner := self._members.take_owners_claim():
            self.claim(*owner, now_ms)
        for request, asked in list(self._asked.items()):
            if (verdict := self._verdict(request, now_ms - asked.since_ms)) is not None:
                del self._asked[request]
                self._conclude(request, asked.wish, verdict)
        self._settle_retake(now_ms)
        for request in self._theirs():  # With nobody here to ask, nobody here objects.
            if request.id not in self.answers and self._is_for_nobody(request):
                self._answer(request, True)

    def _ask(self, request: Request, wish: SitDown | Knock, now_ms: int) -> None:
        if len(self._asked) >= MAX_RECENT - 2 + (wish.number == 0):
            raise CannotDo(because("too many requests"))
        self._asked[request] = _Asked(wish, now_ms)

    def _verdict(self, request: Request, waited_ms: int) -> Literal["yes", "refused", "unanswered"] | None:
        room = self._room
        said = self._said(request, [room.me, *room.present])
        if not all(answer.yes for answer in said.values()):
            return "refused"
        if waited_ms >= CLAIM_MS or (request.kind == "claim" and not self._claimed(request)):
            return "unanswered"
        if request.kind == "enter":
            return "yes" if said else None
        unasked = waited_ms >= DOUBT_MS and not any(
            attendee.can_answer for attendee in self._bystanders(request)
        )
        if not self._is_move(request):
            return "yes" if said or unasked else None
        is_confirmed = room.me in said or unasked or self._others_can_answer(room.me)
        return "yes" if is_confirmed and (self._consent(request) or not room.lately_present) else None

    def _conclude(
        self, request: Request, wish: SitDown | Knock, verdict: Literal["yes", "refused", "unanswered"]
    ) -> None:
        if isinstance(wish, Knock):
            self._news.append(KnockAnswered(wish.number, verdict == "yes"))
        elif verdict != "yes":
            self._news += [Unseated(wish.number, verdict)] if wish.number else []
        elif attendee := self._claimed(request):
            is_move, consent = self._is_move(request), self._consent(request)
            try:
                self._members.seat_again(wish, attendee, consent if is_move else None, self._games.seated)
            except CannotDo:
                self._news.append(Unseated(wish.number, "made room"))
                return
            if is_move and not consent and (lobby := self._room.lobby):  # This peer is the whole table.
                entry = Registration(attendee.person, request.who, request.moves)
                self._keeper.edit(replace(lobby, register=(*lobby.register, entry)[-MAX_REGISTERED:]))

    def _settle_retake(self, now_ms: int) -> None:
        game = self._games.live
        if game is None or self.lost_game is None:
            self.retake = None
        elif self._asked_about != game.id:
            self._asked_about = game.id
            self.ask_to_retake()
        elif self.retake:
            players = [key for key in self._following.players(game) if key in game.roster]
            said = self._said(self.retake, players)
            if not all(answer.yes for answer in said.values()):
                self.retake = None
            elif players and len(said) == len(players):
                self.retake, seed = None, self.lost_game.match.inheritance()
                self._games.follow(game.lineup, now_ms, plays=True, late=True, inherited=seed)

    def _may_let_in(self, attendee: Attendee) -> bool:
        """After a removal a new browser may be the removed person's, so the organiser is the one asked."""
        lobby, organiser = self._room.lobby, self._room.attendance.organiser
        if lobby and lobby.removed and organiser and organiser.can_answer:
            return organiser.who == attendee.who
        return True

    def _theirs(self) -> list[Request]:
        present = self._room.present
        return [
            request for key, card in present.items() for request in card.requests if request.who.key == key
        ]

    def _said(self, request: Request, keys: list[bytes]) -> dict[bytes, Answer]:
        room = self._room
        answers = {key: self.answers if key == room.me else room.present[key].answers for key in keys}
        return {key: each[request.id] for key, each in answers.items() if request.id in each}

    def _consent(self, request: Request) -> Consent | None:
        room = self._room
        signers = {each.who.key for each in room.lobby.register} if room.lobby else set()
        for key, answer in self._said(request, [key for key in room.present if key in signers]).items():
            if is_signed(key, CONSENT_LABEL, self._consent_text(request), answer.signature):
                return Consent(request.moves, key, answer.signature)
        return None

    def _consent_text(self, request: Request) -> bytes:
        return consent_text(self._room.table_id, request.person or b"", request.who, request.moves)

    def _claimed(self, request: Request) -> Attendee | None:
        """The person whom a claim is for, while it could be granted."""
        attendance = self._room.attendance
        attendee = attendance.by_person.get(request.person or b"")
        may = attendee and attendee.state != "here" and attendee.who not in attendance.removed
        return attendee if may and attendee and request.moves == attendee.moves + 1 else None

    def _is_move(self, request: Request) -> bool:
        attendee = self._claimed(request)
        return attendee is not None and attendee.who != request.who

    def _bystanders(self, request: Request) -> list[Attendee]:
        return [attendee for attendee in self._room.attendance.here if attendee.who != request.who]

    def _others_can_answer(self, key: bytes) -> bool:
        return any(attendee.can_answer and attendee.who.key != key for attendee in self._room.attendance.here)

    def _is_for_nobody(self, request: Request) -> bool:
        if request.kind == "claim":
            return self._is_move(request) and not self._others_can_answer(request.who.key)
        return self._is_returner(request) and not self._following.has_a_player_to_ask

    def _is_returner(self, request: Request) -> bool:
        """Whether it asks for a seat in the game that this peer plays, and not in a branch of that game."""
        game, card = self._games.own, self._room.present.get(request.who.key)
        if not (game and card and request.kind == "retake"):
            return False
        return card.game == game.id and request.who.key in game.terms.peers

    def _new_id(self) -> bytes:
        self._made += 1
        return digest("room/request", self._entropy, self._made)[:12]

    def _answer(self, request: Request, yes: bool) -> None:
        signs = yes and request.kind == "claim"
        answer = Answer(yes, self._room.identity.sign(CONSENT_LABEL, self._consent_text(request)) * signs)
        self.answers = dict([*self.answers.items(), (request.id, answer)][-MAX_PEOPLE:])
