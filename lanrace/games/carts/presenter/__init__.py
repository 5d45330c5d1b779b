"""What a screen says and offers in the cart race."""

from collections.abc import Sequence

from msgspec.structs import replace

from fairtable.rules import Event, Illegal, Move, View
from lanrace.games.carts.presenter import offers, teaching, words
from lanrace.games.carts.presenter.choosing import Choosing, hand_in_order, is_choosing
from lanrace.games.carts.presenter.coaching import coach
from lanrace.games.carts.presenter.drawing import Painter
from lanrace.games.carts.presenter.lining_up import FREE_ONLY, LiningUp, is_racing
from lanrace.games.carts.presenter.standing import Standing, answer
from lanrace.games.carts.presenter.telling import Teller, choice_words
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Race
from lanrace.games.hint import Hint
from lanrace.games.presenting import Around, Beat, Draft, Pressed, Scene, Topic
from lanrace.words import Text, _, _n, from_data, joined, listed, ordinal, sentences

_MOST_NAMED = 3


class CartPresenter:
    def __init__(self, rules: CartRules) -> None:
        self._rules = rules
        self._painter = Painter(rules)

    def scene(self, view: View[Race], around: Around, draft: Draft) -> Scene:
        race = view.state
        live, choice = _may_answer(view, around), self._choice(view, around, draft)
        asked = choice if live else None
        track, standing = from_data(self._rules.data.track.name), Standing.read(around.standing, race.round)
        hint = coach(race, asked, standing, bool(around.standing)) if around.guided else Hint()
        board = self._painter.board(view, choice, live, around.brisk)
        actions = offers.actions(asked, standing) if asked else ()
        preview = offers.preview(choice) if choice else ()
        if board.own and is_racing(view):
            lining_up = LiningUp(self._rules, view, around, choice)
            board = replace(board, own=lining_up.drawn_on(board.own))
            actions, preview = actions + lining_up.actions(), preview + lining_up.preview()
        return Scene(
            title=_("{track}, round {round}", track=track, round=race.round) if race.round else track,
            prompt=offers.prompt(asked, standing) if asked else self._waiting(view, around),
            board=board,
            actions=actions,
            preview=preview,
            coach=hint.keys,
            coach_touch=hint.touch,
            finished=view.seat in race.finished,
        )

    def _choice(self, view: View[Race], around: Around, draft: Draft) -> Choosing | None:
        """The one being made or just sent. Discards lined up before Free only went off start out lifted."""
        if not (is_choosing(view) and (around.asked or around.sent)):
            return None
        if view.state.phase == "discard" and not draft:
            lined_up = Standing.read(around.standing, view.state.round)
            draft = (0, *lined_up.places(hand_in_order(self._rules, view)))
        return Choosing(self._rules, view, draft, around.sent)

    def _waiting(self, view: View[Race], around: Around) -> Text:
        race = view.state
        if race.phase == "over":
            if (winner := self._rules.outcome(race).places[0]) == view.seat:
                return _("The race is over. You won!")
            return _("The race is over. {name} won!", name=around.names[winner])
        if around.sent and race.phase == "act" and is_choosing(view):
            return self.move_words(view, around.sent)
        done = ""
        if view.seat is not None and view.seat in race.finished:
            done = _("You finished {place}.", place=ordinal(race.finished.index(view.seat) + 1))
        others = [around.names[seat] for seat in around.waiting if seat != view.seat]
        return sentences(done, _waiting_for(race.phase, others) or _meanwhile(race))

    def press(self, view: View[Race], around: Around, draft: Draft, action: str, clock_ms: int) -> Pressed:
        choice = self._choice(view, around, draft)
        try:
            if is_racing(view) and (standing := LiningUp(self._rules, view, around, choice).press(action)):
                habit = standing.habit if action == FREE_ONLY else None
                return Pressed(draft, standing=standing.draft, habit=habit)
            if choice and around.sent is None:
                return choice.press(action)
        except Illegal as error:
            return Pressed(draft, refusal=str(error))
        why = (
            _("Your choice is sent, and final.") if around.sent else _("You have nothing to choose just now.")
        )
        return Pressed(draft, refusal=why)

    def standing_answer(self, view: View[Race], around: Around) -> Move | None:
        standing = Standing.read(around.standing, view.state.round)
        return answer(Choosing(self._rules, view, ()), standing) if is_choosing(view) else None

    def drafted_move(self, view: View[Race], around: Around, draft: Draft) -> Move | None:
        choice = self._choice(view, around, draft)
        return (
            choice.drafted() if choice and (draft or (choice.phase == "discard" and choice.lifted)) else None
        )

    def automatic(self, view: View[Race], around: Around) -> Move | None:
        return Choosing(self._rules, view, ()).automatic() if is_choosing(view) else None

    def tell(self, view: View[Race], around: Around, events: Sequence[Event]) -> Beat:
        return Teller(self._rules, view, around).tell(events)

    def move_words(self, view: View[Race], move: Move) -> str:
        return choice_words(Choosing(self._rules, view, (), move), move)

    def hand_words(self, view: View[Race]) -> tuple[str, ...]:
        faces = [] if view.seat is None else hand_in_order(self._rules, view)
        return tuple(words.card(face, self._rules.kinds[face]).name for face in faces)

    def result_words(self, state: Race, seat: int) -> str:
        cart = state.carts[seat]
        rounds = cart.finish_round
        when = _n("{count} round", "{count} rounds", rounds) if rounds else _("did not finish")
        if cart.veteran:
            return when
        skids = _n("{count} skid", "{count} skids", cart.skids) if cart.skids else _("no skids")
        return joined(", ", (when, skids))

    def help(self) -> tuple[Topic, ...]:
        return teaching.topics(self._rules.data)


def _waiting_for(phase: str, others: Sequence[str]) -> Text:
    if not others:
        return ""
    names = (
        listed(others) if len(others) <= _MOST_NAMED else _n("{count} player", "{count} players", len(others))
    )
    match phase:
        case "plan":
            return _("Waiting for {names} to plan.", names=names)
        case "discard":
            return _("Waiting for {names} to draw.", names=names)
        case "pick":
            return _("Waiting for {names} to pick.", names=names)
        case "act":
            return _("Waiting for {names} to end the turn.", names=names)
    return ""


def _meanwhile(race: Race) -> Text:
    if not race.round:
        return _("The Workshop is open.") if race.stock else _("To the grid!")
    return _("A new round.") if race.phase == "plan" else _("The carts are moving.")


def _may_answer(view: View[Race], around: Around) -> bool:
    return around.asked and around.sent is None and is_choosing(view)
