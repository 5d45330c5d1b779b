"""A sealed network of three hosts: a laptop that serves phones, a second at a terminal, and Chromium."""

import asyncio
import json
import os
import subprocess
import sys

import pyte

from tests.web.phone import PATIENCE_S, Phone

SERVER, TERMINAL, BROWSER = 1, 2, 3


class Evening:
    def __init__(self, lan, browser, folder):
        self.lan, self.browser, self.folder = lan, browser, folder
        self.phones = []
        self._keyboard = None
        self._terminal = pyte.Screen(80, 24)
        self._terminal_input = pyte.ByteStream(self._terminal)

    async def host(self, game, *options):
        events = self.folder / "events"
        with events.open("wb") as out:
            arguments = ["host", game, "--no-seat", "--json", "--name", "Laptop", "--grace", "120", *options]
            self.laptop = self._start(SERVER, arguments, stdout=out)
        await self._until(lambda: b"\n" in events.read_bytes() or self.laptop.poll() is not None)
        table = json.loads(events.read_text().splitlines()[0])
        self.address, self.url, self.tv_url = table["address"], table["url"], table["tv_url"]

    async def serve_phones(self, host, *options):
        """Another laptop joins without a seat. Returns the address of its page."""
        events = self.folder / f"events-{host}"
        with events.open("wb") as out:
            self._start(
                host, ["join", self.address, "--no-seat", "--json", "--name", "Second", *options], stdout=out
            )
        await self._until(lambda: b"\n" in events.read_bytes())
        return json.loads(events.read_text().splitlines()[0])["url"]

    async def open(self, url, *size, **options):
        self.phones.append(phone := await Phone.open(self.browser, url, *size, **options))
        return phone

    async def guest(self, name, *, guided=False, **options):
        phone = await self.open(self.url, **options)
        await phone.sit(name, guided=guided)
        return phone

    def join_at_a_terminal(self):
        self._keyboard, tty = os.openpty()
        arguments = ["join", self.address, "--name", "Terminal", "--record", self.folder / "terminal.record"]
        self._start(TERMINAL, arguments, stdin=tty, stdout=tty, stderr=tty, start_new_session=True)
        os.close(tty)
        asyncio.get_running_loop().add_reader(self._keyboard, self._read_terminal)

    async def get_the_terminal_ready(self):
        """A briefing ignores keys for its first moment, so one press may not do."""
        await self.terminal_shows(lambda text: "Ready?" in text)
        async with asyncio.timeout(PATIENCE_S):
            while any("Ready?" in row for row in self._terminal.display):
                self.type("\r")
                await asyncio.sleep(1)

    async def let_the_terminal_take_a_break(self):
        """Once its game is on screen, hand the seat to its bot by the menu."""
        await self._press_on_seeing(b"\x1b", lambda text: "Menu" in text and "'s table" not in text)
        await self._press_on_seeing(b"b", lambda text: "Take a break" in text)

    async def download_and_verify(self, phone):
        """Returns the record, having checked it as a stranger would and against the terminal's own copy."""
        await phone.until(lambda: phone.result and phone.result["ok"] is not None)
        async with phone.page.expect_download() as download:
            await phone.page.get_by_role("button", name="Save the record").tap()
        await (await download.value).save_as(record := self.folder / "phone.record")
        await self._until((theirs := self.folder / "terminal.record").exists)
        ours, theirs = await asyncio.gather(*(asyncio.to_thread(_verdict, each) for each in (record, theirs)))
        assert (phone.result["ok"], ours["ok"], ours["complete"]) == (True, True, True)
        assert ours["state"] == theirs["state"]
        assert (
            phone.result["fingerprint"] in await phone.page.locator("[data-section=fairness]").text_content()
        )
        return record.read_bytes()

    def close(self):
        if self._keyboard is not None:
            asyncio.get_running_loop().remove_reader(self._keyboard)
            os.close(self._keyboard)

    async def terminal_shows(self, wanted):
        """The terminal's text, once `wanted` is true of it."""
        try:
            await self._until(lambda: wanted("\n".join(self._terminal.display)))
        except TimeoutError:
            raise AssertionError("\n".join(self._terminal.display)) from None
        return "\n".join(self._terminal.display)

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    async def _press_on_seeing(self, key, wanted):
        await self.terminal_shows(wanted)
        os.write(self._keyboard, key)

    def _start(self, host, arguments, **streams):
        home = {"LANRACE_HOME": str(self.folder / f"home-{host}"), "TERM": "xterm-256color"}
        command = [sys.executable, os.path.join(os.path.dirname(__file__), "brisk.py"), *arguments]
        return self.lan[host].start(command, env=os.environ | home, **streams)

    def _read_terminal(self):
        try:
            self._terminal_input.feed(os.read(self._keyboard, 1 << 16))
        except OSError:
            asyncio.get_running_loop().remove_reader(self._keyboard)

    async def _until(self, condition):
        async with asyncio.timeout(PATIENCE_S):
            while not condition():
                await asyncio.sleep(0.05)


def _verdict(record):
    done = subprocess.run(
        [sys.executable, "-m", "lanrace", "verify", record, "--json"], capture_output=True, check=True
    )
    return json.loads(done.stdout.splitlines()[-1])
