import asyncio
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.lan.machines import Machine
from tests.lan.network import Network
from tests.lan.phones import WITHOUT_ANIMATION, Laptop, Phone


@pytest.fixture
def lan():
    with Network(6) as network:
        yield network


@pytest.fixture
def on(lan):
    """`on(2)` is the machine at 10.77.0.2."""
    machines = {}

    def machine(number):
        if number not in machines:
            machines[number] = Machine(lan[number])
        return machines[number]

    yield machine
    for one in machines.values():
        one.close()
    assert [fault for one in machines.values() for fault in one.faults] == []


@pytest.fixture
def laptops(lan, tmp_path):
    names = enumerate(("One", "Two", "Three"), 1)
    return [Laptop(name, lan[number], tmp_path, WITHOUT_ANIMATION) for number, name in names]


@pytest.fixture
async def phone(lan):
    """A phone is on a host of its own, or `beside` its laptop, where it stays in touch through a split."""

    async def connect(laptop, name=None, token="", beside=False):
        origin = f"http://{urlsplit(laptop.url).netloc}"
        with (laptop.host if beside else lan[6]).inside():
            socket = await session.ws_connect(f"{laptop.url}/socket", origin=origin)
        page = Phone(socket, len(listening))
        listening.append(asyncio.create_task(page.listen()))
        await page.send("hello", token=token)
        if name:
            await page.send("sit", name=name)
        await page.sees(lambda screen: any(person["you"] for person in screen["lobby"]["people"]))
        return page

    listening = []
    with lan[6].inside():
        async with aiohttp.ClientSession() as session:
            yield connect
            for task in listening:
                task.cancel()
