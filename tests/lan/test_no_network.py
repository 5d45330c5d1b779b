"""The terminal's lobby on a machine whose network comes late."""

from lanrace.store import Home
from lanrace.table.api.settings import Network, Player, Setup
from lanrace.table.connect import opening
from lanrace.terminal.environment import Environment
from lanrace.terminal.run import run_table
from lanrace.web import serve
from tests.terminal.camera import scanned
from tests.terminal.driver import terminal


async def test_the_address_and_the_qr_code_come_with_the_network(lan, tmp_path):
    lan[1].ip("address flush dev eth0")
    with lan[1].inside(), Home(tmp_path) as home:
        table = await opening.host(home, Player("Ana"), Setup(), Network())
        async with terminal(run_table(Environment(home, Network(), serve), table)) as term:
            await term.until("Nobody can join yet: this machine is on no network")
            assert term.shows("Dial a laptop") and not term.shows("127.0.0.1")
            await term.press("p")
            await term.until("The QR code then shows here")
            assert scanned(term) == [] and not term.shows("127.0.0.1")

            lan[1].ip("address add 10.77.0.1/24 dev eth0")
            await term.until("scan this")
            assert scanned(term) == [f"http://10.77.0.1:7480/join/{table.phone_key}"]
            await term.press("escape")
            await term.until("10.77.0.1:27460")
            assert not term.shows("Nobody can join")
