"""What a screen says and offers in the cart race."""

from collections.abc import Sequence

from msgspec.structs import replace

from fairtable.encoding import pack
from fairtable.rules import Event, Illegal, Move, View
from lanrace.games.carts.plans import Plan
from lanrace.games.carts.presenter import offers, simple, teaching, words
from lanrace.games.carts.presenter.choosing import Choosing, hand_in_order, is_choosing
from lanrace.games.carts.presenter.coaching import coach
from lanrace.games.carts.presenter.drawing import Painter
from lanrace.games.carts.presenter.lining_up import FREE_ONLY, LiningUp, is_racing
from lanrace.games.carts.presenter.staging import closing_line
from lanrace.games.carts.presenter.standing import Standing, answer
from lanrace.games.carts.presenter.telling import Teller, choice_words
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Race
from lanrace.games.hint import Hint
from lanrace.games.presenting import Action, Around, Beat, Draft, Pressed, Scene, Topic
from lanrace.words import Text, _, _n, from_data, joined, listed, ordinal, sentences

_MOST_NAMED = 3


class CartPresenter:
    def __init__(self, rules: CartRules) -> None:
        self._rules = rules
        self._painter = Painter(rules)
        self._good_plans: dict[int, tuple[bytes, dict[simple.Pace, Plan]]] = {}
        """By seat, the last that were worked out, after all that they follow from."""

    def scene(self, view: View[Race], around: Around, draft: Draft) -> Scene:
        race = view.state
        standing = Standing.read(around.standing, race.round)
        if standing.simple and is_racing(view):
            return self._simple_scene(view, around)
        live, choice = _may_answer(view, around), self._choice(view, around, draft)
        asked = choice if live else None
        hint = coach(race, asked, standing, bool(around.standing)) if around.guided else Hint()
        board = self._painter.board(view, choice, live, around.brisk)
        actions = offers.actions(asked, standing) if asked else ()
        preview = offers.preview(choice) if choice else ()
        if board.own and is_racing(view):
            lining_up = LiningUp(self._rules, view, around, choice)
            # The coach brings in Free only after the first round, which shows what it would save.
            if standing.on or not (around.guided and race.round == 1):
                board = replace(board, own=lining_up.drawn_on(board.own))
                actions, preview = actions + lining_up.actions(), preview + lining_up.preview()
            is_first_choice = race.round == 1 and asked is not None and asked.phase == "plan"
            actions += (simple.switch(on=False, in_bar=is_first_choice),)
        return Scene(
            title=self._title(race),
            prompt=offers.prompt(asked, standing) if asked else self._waiting(view, around),
            board=board,
            actions=actions,
            preview=preview,
            coach=hint.keys,
            coach_touch=hint.touch,
            finished=view.seat in race.finished,
            near_end=max(cart.pos for cart in race.carts) >= closing_line(self._rules.road(race)),
        )

    def _simple_scene(self, view: View[Race], around: Around) -> Scene:
        board = self._painter.board(view, None, False, around.brisk)
        board = replace(board, own=board.own and replace(board.own, simple=True))
        plans: tuple[Action, ...] = ()
        if choice := self._simple_choice(view, around):
            board, plans = choice.drawn_on(board), choice.actions()
        return Scene(
            title=self._title(view.state),
            prompt=simple.PROMPT if plans else self._waiting(view, around),
            board=board,
            actions=(*plans, simple.switch(on=True, in_bar=False)),
            coach=simple.COACH if plans and around.guided and view.state.round == 1 else "",
        )

    def _simple_choice(self, view: View[Race], around: Around) -> simple.SimpleChoice | None:
        if view.state.phase != "plan" or (choice := self._choice(view, around, ())) is None:
            return None
        seat, grounds = choice.cart.seat, pack((choice.cart, choice.hand, view.state.sky, view.state.tokens))
        if seat not in self._good_plans or self._good_plans[seat][0] != grounds:
            self._good_plans[seat] = grounds, simple.good_plans(choice)
        return simple.SimpleChoice(choice, self._good_plans[seat][1], around.sent)

    def _title(self, race: Race) -> Text:
        track = from_data(self._rules.data.track.name)
        return _("{track}, round {round}", track=track, round=race.round) if race.round else track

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
        standing = Standing.read(around.standing, view.state.round)
        if action == simple.SIMPLE and is_racing(view):
            switched = Standing(standing.on, standing.round, simple=not standing.simple)
            return Pressed(standing=switched.draft, habit=switched.habit)
        try:
            if standing.simple and is_racing(view):
                if around.sent is None and (plans := self._simple_choice(view, around)):
                    return Pressed(move=plans.press(action))
            elif is_racing(view) and (changed := LiningUp(self._rules, view, around, choice).press(action)):
                habit = changed.habit if action == FREE_ONLY else None
                return Pressed(draft, standing=changed.draft, habit=habit)
            elif choice and around.sent is None:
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
