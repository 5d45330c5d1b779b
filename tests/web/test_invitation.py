import io

import pytest
import zxingcpp
from PIL import Image
from playwright.async_api import expect

from fairtable.net.addresses import Address
from lanrace.screens.screen import Screen
from lanrace.web.server import invitation_at
from tests.web.stage import Stage
from tests.web.staged import lobby


@pytest.mark.asyncio(loop_scope="module")
async def test_the_qr_code_waits_for_a_network_and_scans_as_the_link_at_each_address(chromium):
    stage = await Stage.open(chromium, "1280x720", tv=True)
    await stage.enter(Screen(lobby(addresses=(), offline=True)))
    await expect(stage.page.get_by_text("once the laptop is on a network")).to_be_visible(timeout=60_000)
    assert await stage.page.get_by_label("QR code").count() == 0
    for host in ("10.0.0.7", "fd00::7"):
        stage.invitation = invitation_at(Address(host, 7480), "k" * 24)
        await stage.show(Screen(lobby(addresses=(str(Address(host, 27460)),))))
        await stage.finish_reading()
        picture = Image.open(io.BytesIO(await stage.page.screenshot()))
        assert [code.text for code in zxingcpp.read_barcodes(picture)] == [stage.invitation.url]
    await stage.page.context.close()
    assert stage.errors == []
