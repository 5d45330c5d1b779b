"""A review's lesson on the board: the position as the player saw it, with both choices on the road."""

from typing import Literal

from msgspec.structs import replace

from fairtable.rules import View
from lanrace.games.carts.board import Route
from lanrace.games.carts.forecast import Forecast, Forecaster
from lanrace.games.carts.hand import own_cart
from lanrace.games.carts.presenter import CartPresenter, words
from lanrace.games.carts.presenter.choosing import is_choosing
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Race
from lanrace.games.presenting import Around, Scene
from lanrace.games.story import Position
from lanrace.words import _


def lesson_scene(rules: CartRules, view: View[Race], around: Around, position: Position) -> Scene | None:
    """A plan's `place` is its round. A stoke's is its round, the cart's `pos`, and the embers cooled."""
    race, (round, *stoke) = view.state, position.place
    if race.round != round or race.phase != ("act" if stoke else "plan") or not is_choosing(view):
        return None
    cart = own_cart(view)
    if stoke and (cart.run.stoked or cart.pos != stoke[0]):
        return None
    seer = Forecaster(rules.road(race), view)

    def forecast(choice: tuple[int, ...]) -> Forecast:
        return seer.act(choice[0], stoke[1]) if stoke else seer.plan(len(choice), choice)

    routes = [_route("played", cart.pos, forecast(position.played))]
    if position.better:
        routes.append(_route("better", cart.pos, forecast(position.better)))
    scene = CartPresenter(rules).scene(view, around, ())
    return replace(scene, board=replace(scene.board, routes=tuple(routes), motion=None))


def _route(kind: Literal["played", "better"], pos: int, forecast: Forecast) -> Route:
    slowest, fastest = forecast.endings[0], forecast.endings[-1]
    speed = words.span(slowest.speed, fastest.speed)
    label = _("Played: {choice}", choice=speed) if kind == "played" else _("Better: {choice}", choice=speed)
    return Route(kind, label, pos, slowest.pos, fastest.pos, words.skid_percent(forecast))
