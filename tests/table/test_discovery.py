"""The home screen's live list of tables."""

from fairtable.net import discovery
from lanrace.table.api.settings import Network
from lanrace.table.connect.opening import Lookout


async def test_a_warning_goes_once_the_network_is_mended(monkeypatch):
    browsers = []

    async def start(browser):
        browser.warning = "Multicast is blocked here."
        browsers.append(browser)

    monkeypatch.setattr(discovery.Browser, "start", start)
    async with Lookout(Network(), lambda: None) as lookout:
        assert lookout.trouble == "Multicast is blocked here."
        browsers[0]._publish()
        assert lookout.trouble == ""


async def test_a_missing_interface_is_named():
    async with Lookout(Network(interface="no-such-adapter"), lambda: None) as lookout:
        assert 'no address "no-such-adapter"' in lookout.trouble
