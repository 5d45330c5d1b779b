import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from tests.lan.network import Network
from tests.needs import needs_browser
from tests.web.evening import BROWSER, Evening
from tests.web.phone import CHROMIUM_FLAGS
from tests.web.sockets import LOOPBACK, serving
from tests.web.stage import Stage


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def chromium():
    """For pages that are staged, and so reach no network."""
    path = needs_browser()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def small_phone(chromium):
    return await Stage.open(chromium, "320x568", clock=True, reduced_motion="reduce")


@pytest_asyncio.fixture(loop_scope="module")
async def stage(small_phone):
    await small_phone.clear()
    yield small_phone
    assert small_phone.errors == []


@pytest.fixture
async def evening(tmp_path):
    chromium = needs_browser()
    with Network(3) as lan:
        with lan[BROWSER].inside():
            playwright = await async_playwright().start()
        try:
            browser = await playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
            evening = Evening(lan, browser, tmp_path)
            yield evening
            evening.close()
            await browser.close()
        finally:
            await playwright.stop()


@pytest.fixture
async def laptop(request):
    with Home() as home:
        player = Player("Laptop", seated=getattr(request, "param", True))
        table = await opening.host(home, player, Setup(timer_s=0), LOOPBACK)
        async with serving(table) as laptop:
            yield laptop
