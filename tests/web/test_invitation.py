import pytest
from playwright.async_api import expect

from lanrace.table.api.screen import Screen
from tests.web.stage import Stage
from tests.web.staged import lobby


@pytest.mark.asyncio(loop_scope="module")
async def test_the_qr_code_waits_for_a_network_and_is_fetched_again_at_each_address(chromium):
    stage = await Stage.open(chromium, "1280x720", tv=True)
    await stage.enter(Screen(lobby(addresses=(), offline=True)))
    await expect(stage.page.get_by_text("once the laptop is on a network")).to_be_visible(timeout=60_000)
    assert await stage.page.get_by_alt_text("QR code").count() == 0
    for address in ("10.0.0.7:27460", "[fd00::7]:27460"):
        async with stage.page.expect_request(lambda request: "qr.svg" in request.url, timeout=60_000):
            await stage.show(Screen(lobby(addresses=(address,))))
    await stage.page.context.close()
    assert stage.errors == []
