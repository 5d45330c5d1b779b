"""The stage on which pages are tested and pictured."""

import pytest

from tests.web.stage import Stage
from tests.web.staged import lobby, seen

GIVE_UP_ON_THE_SOCKET = "socket.onclose({})"
KEEP_THE_SOCKET = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    window.socket = this;
    send.call(this, data);
  };
}"""


@pytest.mark.asyncio(loop_scope="module")
async def test_a_screen_reaches_a_page_that_has_just_dropped_its_socket(chromium):
    stage = await Stage.open(chromium)
    await stage.page.evaluate(KEEP_THE_SOCKET)
    await stage.page.wait_for_function("window.socket")
    await stage.page.evaluate(GIVE_UP_ON_THE_SOCKET)
    await stage.enter(seen(lobby()))
    assert await stage.page.locator("main.lobby").count() == 1
    await stage.page.context.close()
