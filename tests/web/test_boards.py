"""What a touch on the boards of carts and paradox does, with the game's own presenter behind the page."""

import pytest
from msgspec.structs import replace

from tests.carts.rig import NAMES, Rig, cart
from tests.carts.test_presenter import BEHIND, player
from tests.paradox.positions import position
from tests.web.staged import playing

pytestmark = pytest.mark.asyncio(loop_scope="module")


class Board:
    """Answers each of the page's presses as a table would, and shows what follows."""

    def __init__(self, stage, game, presenter, view, around):
        self.stage, self.game, self.presenter, self.view, self.around = stage, game, presenter, view, around
        self.draft, self.signals = (), []

    @property
    def screen(self):
        scene = self.presenter.scene(self.view, self.around, self.draft)
        return playing(self.game, scene, self.view.seat, self.around.names)

    async def tap(self, selector):
        await self.stage.settle()
        await self.stage.page.locator(selector).first.tap()
        [request] = await self.stage.requests()
        pressed = self.presenter.press(self.view, self.around, self.draft, request["action"], 0)
        self.draft, self.around = (
            pressed.draft,
            replace(self.around, standing=pressed.standing or self.around.standing),
        )
        self.signals += [pressed.signal] * (pressed.signal is not None)
        await self.stage.show(self.screen)

    async def text(self, selector):
        return " ".join((await self.stage.page.locator(selector).first.inner_text()).split())


async def test_out_of_turn_a_tap_on_a_paradox_is_a_preview_and_only_flag_flags(stage):
    game = position("r1", "b-3")
    board = Board(stage, "paradox", game.presenter, game.view(1), game.around(1))
    await stage.begin(board.screen)
    for selector in (".riddle .face", ".hand .flux", ".riddle .face", ".tile.open"):
        await board.tap(selector)
    assert (await board.text(".preview"), board.signals) == ("That clears it.", [])
    await board.tap("button.flags")
    assert board.signals == [(board.screen.playing.scene.board.panels[0].number,)]


async def test_a_stoke_lined_up_with_free_only_shows_its_price_and_risk(stage):
    screen = player(Rig(cart(8, "3 3 3 3 3 3 3", boiler=2), BEHIND, bends={10: 4}), names=NAMES[:2])
    board = Board(stage, "carts", screen.presenter, screen.view, screen.around)
    await stage.begin(board.screen)
    for selector in (".free-only", ".hand .card"):
        await board.tap(selector)
    assert await board.text(".actions .primary small") == "free"
    assert await board.text(".actions .button:not(.primary) small") == "1-2 embers, skid 50%"
    await board.tap(".actions .button:not(.primary)")
    assert await board.text(".actions .primary small") == "1-2 embers, skid 50%"
    assert await stage.layout_faults() == []
