import asyncio

import pytest

from tests.net.peers import Peer


@pytest.fixture
async def peer():
    """Makes peers, closes them afterwards, and fails the test if anything went wrong on the loop."""
    made, faults = [], []
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: faults.append(context))

    def make(*arguments, **options):
        made.append(Peer(*arguments, **options))
        return made[-1]

    yield make
    await asyncio.gather(*(one.mesh.close() for one in made))
    assert faults == []
