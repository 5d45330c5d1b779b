import pytest

from tests.lan.machines import Machine
from tests.lan.network import Network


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
