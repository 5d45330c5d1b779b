"""What one person asks and others allow: to be someone who is away, or to have a seat in a branch again."""

from typing import Literal

from fairtable.encoding import digest
from fairtable.node.following import Following
from fairtable.node.games import HeldGames
from fairtable.node.held_game import HeldGame
from fairtable.node.inputs import ClaimPlace
from fairtable.node.members import Members
from fairtable.node.outputs import CannotDo, News, Unseated
from fairtable.room.notes import MAX_PEOPLE, MAX_RECENT, Request, Who
from fairtable.room.room import Room
from fairtable.room.times import CLAIM_MS


class Requests:
    def __init__(
        self,
        room: Room,
        members: Members,
        games: HeldGames,
        following: Following,
        entropy: bytes,
        news: list[News],
    ) -> None:
        self.answers: dict[bytes, bool] = {}
        self.retake: Request | None = None
        self._room, self._members, self._games, self._following = room, members, games, following
        self._entropy, self._news = entropy, news
        self._claims: dict[Request, tuple[ClaimPlace, int]] = {}
        self._made = 0
        self._asked_about = b""

    @property
    def own(self) -> tuple[Request, ...]:
        return (*self._claims, *filter(None, [self.retake]))

    @property
    def lost_game(self) -> HeldGame | None:
        """The shelved game that the one being watched is a branch of, with a seat for this peer."""
        game, me = self._games.live, self._room.me
        if game is None or game.plays or game.stage != "playing" or me not in game.terms.peers:
            return None
        if me in game.terms.starters or game.id in self._room.own_results.left:
            return None
        for old in self._games.shelved:
            if old.leads_to(game.terms) and (old.root, old.fixture.players) == (
                game.root,
                game.fixture.players,
            ):
                return old
        return None

    def open_to(self, number: int) -> list[Request]:
        """Those that one of this peer's people may answer."""
        room, game = self._room, self._games.own
        if not (sitter := room.company.people.get(Who(room.me, number))) or not sitter.can_answer:
            return []
        settled = {*self.answers, *(name for card in room.present.values() for name in card.answers)}
        theirs = [(key, request) for key, card in room.present.items() for request in card.requests]
        found = []
        for key, request in (*((room.me, claim) for claim in self._claims), *theirs):
            if request.kind == "claim":
                is_open = request.id not in settled and self._is_away(request.who)
            else:
                is_open = request.id not in self.answers and self._is_returner(key, request)
                is_open = is_open and game is not None and number in game.seats
            found += [request] if is_open else []
        return found

    def decide(self, number: int, request_id: bytes, yes: bool) -> None:
        if all(request.id != request_id for request in self.open_to(number)):
            raise CannotDo("That has been answered already.")
        self._answer(request_id, yes)

    def claim(self, wish: ClaimPlace, now_ms: int) -> None:
        if not self._is_away(wish.who):
            raise CannotDo("That person is not away, so their place cannot be taken.")
        if len(self._claims) >= MAX_RECENT - 1:
            raise CannotDo("Too many people are asking at once. Try again in a moment.")
        self._claims[self._request("claim", wish.who)] = wish, now_ms + CLAIM_MS

    def withdraw(self, number: int) -> None:
        self._claims = {request: each for request, each in self._claims.items() if each[0].number != number}

    def ask_to_retake(self) -> None:
        self.retake = self._request("retake", Who(self._room.me, 0))

    def settle(self, now_ms: int) -> None:
        for request, (wish, until_ms) in list(self._claims.items()):
            said = self._said(request, [self._room.me, *self._room.present])
            if said or now_ms >= until_ms or not self._is_away(request.who):
                del self._claims[request]
                self._conclude(wish, said)
        self._settle_retake(now_ms)
        game = self._games.own
        if game and not any(
            s.can_answer and s.who.key == self._room.me and s.who.number in game.seats
            for s in self._room.company.here
        ):
            for key, card in self._room.present.items():  # With nobody here to ask, nobody here objects.
                for request in card.requests:
                    if request.id not in self.answers and self._is_returner(key, request):
                        self._answer(request.id, True)

    def _conclude(self, wish: ClaimPlace, said: list[bool]) -> None:
        room, game = self._room, self._games.own
        if not (said and all(said) and self._is_away(wish.who)):
            self._news.append(Unseated(wish.number, "refused" if said else "unanswered"))
            return
        member = self._members.place_for(wish.number, room.company.people[wish.who])
        try:
            if self._members.is_gone(member.number):
                self._members.make_room(game.seats if game else ())
        except CannotDo:
            self._news.append(Unseated(wish.number, "made room"))
        else:
            self._members.seat(wish.number, member, briefed=wish.briefed)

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
            if not all(said):
                self.retake = None
            elif players and len(said) == len(players):
                self.retake = None
                self._games.follow(game.fixture, now_ms, plays=True, late=True)

    def _said(self, request: Request, keys: list[bytes]) -> list[bool]:
        room = self._room
        answers = (self.answers if key == room.me else room.present[key].answers for key in keys)
        return [each[request.id] for each in answers if request.id in each]

    def _is_away(self, who: Who) -> bool:
        return who in self._room.company.people and self._room.company.state_of(who) == "away"

    def _is_returner(self, key: bytes, request: Request) -> bool:
        game = self._games.own
        return bool(game and request.kind == "retake" and key == request.who.key and key in game.terms.peers)

    def _request(self, kind: Literal["claim", "retake"], who: Who) -> Request:
        self._made += 1
        return Request(digest("room/request", self._entropy, self._made)[:12], kind, who)

    def _answer(self, request_id: bytes, yes: bool) -> None:
        self.answers = dict([*self.answers.items(), (request_id, yes)][-MAX_PEOPLE:])
