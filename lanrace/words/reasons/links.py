"""Why a table cannot be found or reached: the likely cause, then the next thing to try."""

from lanrace.words.message import Message, Patterns, _, _later

LOCAL_NETWORK_CURE = _(
    "Allow your terminal in System Settings > Privacy & Security > Local Network, and restart it."
)
WSL_CURE = _("WSL has a network of its own: play from Windows itself, or turn on WSL's mirrored networking.")


def _turned_away(code: str) -> Message:
    """`code` comes from another machine, which may know of reasons that this one does not."""
    return UNWELCOME[code]() if code in UNWELCOME else _("The table turned this machine away.")


def _too_many_machines() -> Message:
    from fairtable.room.notes import MAX_TABLE_PEERS  # The home screen does not wait for the room to load.

    return _(
        "That table is full: it has {most} machines.\nJoin from a phone, or open another table.",
        most=MAX_TABLE_PEERS,
    )


def _too_many_people() -> Message:
    from fairtable.terms import MAX_PEOPLE

    return _(
        "This table is full: it has {most} people.\nAsk the organiser to remove someone who is away.",
        most=MAX_PEOPLE,
    )


UNWELCOME: Patterns = {
    "too many links": _later("That table has as many machines as it can link.\nTry again when one has left."),
    "too many machines": _too_many_machines,
    "too many people": _too_many_people,
    "removed": _later("You were removed from this table. The organiser can let you back."),
}
"""The reasons that are sent to another machine. They have no facts."""

LINKS: Patterns = {
    "turned away": _turned_away,
    "no such interface": _later('This machine has no address "{interface}".\nUse one of: {choices}.'),
    "not an address": _later(
        '"{text}" is not an address.\nType the one on the other machine\'s screen, such as 192.168.1.20, '
        "192.168.1.20:{other_port} or [fd00::20]:{port}."
    ),
    "offline": _later("This machine is on no network.\nJoin the same Wi-Fi as the other one first."),
    "address off the network": _later(
        "{address} is not an address on this network.\nType the one on the other machine's screen."
    ),
    "own address": _later("{address} is this machine.\nType the address on the other machine's screen."),
    "too many dials": _later("{most} addresses are being dialled already.\nTry again in a few minutes."),
    "no temporary file": _later(
        "Could not write a temporary file ({cause}).\nFree some disk space and try again."
    ),
    "no such host": _later(
        'No machine called "{host}" was found.\nType the address on the opener\'s screen instead.'
    ),
    "no address": _later("There is no address to try.\nType the one on the opener's screen."),
    "no such adapter": _later(
        'This machine has no adapter "{zone}" in use.\nLeave out %{zone}: every adapter is then tried.'
    ),
    "outside the interface": _later(
        "{host} is not on the network of {interface}, to which this copy is confined.\nCheck the address, or "
        "choose another interface."
    ),
    "empty code": _later('The code is empty.\nGive a few words, such as "purple otter jam".'),
    "damaged table key": _later(
        "The saved key to that locked table is damaged.\nJoin it again with its code."
    ),
    "another table": _later("Another table is at {host} now.\nLook for tables again."),
    "seeks another table": _later("It is looking for another table."),
    "key in use": _later("Its key is in use at this table."),
    "macos blocks multicast": lambda: _(
        "macOS is keeping this program off the local network.\n{cure}", cure=LOCAL_NETWORK_CURE
    ),
    "multicast blocked": _later(
        "Multicast is blocked here ({detail}), so tables are not listed.\nJoining by address still works."
    ),
    "mdns port taken": _later(
        "Port 5353 cannot be used ({detail}), so a table here is not listed.\nJoining by address still works."
    ),
    "cannot listen": _later(
        "Port {port} cannot be opened: {cause}.\nChoose another with --port, or leave it out."
    ),
    "no such port": _later("it is not a port"),
    "port taken": _later("another program is using it"),
    "code needed": _later("That table is locked.\nAsk someone at it for the code, and give it with --code."),
    "wrong code": _later(
        "That is not the table's code.\nAsk someone at it to say it again; capitals and spaces don't matter."
    ),
    "not locked": _later(
        "That table has no code, so it may not be the one you were told about.\nCheck with whoever opened "
        "it, or join without a code."
    ),
    "too many guesses": _later(
        "That table has been given too many wrong codes.\nCheck the code, wait {seconds} seconds and try "
        "again."
    ),
    "shared key": _later(
        "Another laptop is at that table with a copy of this one's data folder.\nJoin the table again to "
        "play as well."
    ),
    "release and protocol": _later("{release} (protocol {protocol})"),
    "table is newer": _later(
        "That table runs version {there}, which cannot link with this machine's {here}.\nUpgrade this "
        "machine, or play in a browser: ask them for the table's phone link."
    ),
    "table is older": _later(
        "That table runs version {there}, which cannot link with this machine's {here}.\nAsk the players at "
        "that table to upgrade, or play in a browser: ask them for the table's phone link."
    ),
    "heard but shut": _later(
        "A table at {address} can be heard, but a firewall keeps this machine out.\nWait to be dialled "
        "(`lanrace join --wait`), and have its lobby dial this machine."
    ),
    "nobody waiting": _later(
        "Nobody joined from {address}.\nCheck that it is waiting to be dialled, and that its own firewall "
        "lets the call in."
    ),
    "linked already": _later("That table already has a link to this machine.\nTry again."),
    "no table there": _later(
        "No table is open at {address}.\nCheck the address and port on the opener's screen."
    ),
    "not a table": _later(
        "Something is at {address}, but it did not answer as a table.\nCheck the address and port on the "
        "opener's screen, and try again."
    ),
    "silent as offline": _later(
        "Nothing answered at {address}: this machine is on no network.\nJoin the same Wi-Fi as the opener."
    ),
    "silent under wsl": lambda address: _(
        "Nothing answered at {address}.\n{cure}", address=address, cure=WSL_CURE
    ),
    "silent family": _later(
        "Nothing answered at {address}: this machine has no {family} address.\nJoin the same Wi-Fi as the "
        "opener, or try another address from its screen."
    ),
    "silent network": _later(
        "Nothing answered at {address}, which is not on this machine's network ({network}).\nJoin the same "
        "Wi-Fi as the opener, not a guest one, and turn off any VPN."
    ),
    "silent under macos": lambda address: _(
        "Nothing answered at {address}: macOS may be keeping this program off the local network.\n{cure}",
        address=address,
        cure=LOCAL_NETWORK_CURE,
    ),
    "silent host": _later(
        "Nothing answered at {address}: that machine is off or firewalled, or a guest Wi-Fi is keeping "
        "devices apart.\nCheck the address, or move everyone to the main Wi-Fi or a phone's hotspot."
    ),
    "forbidden here": _later(
        "This machine's firewall or VPN forbids reaching {address}.\nLet it use the local network."
    ),
    "silent port": _later(
        "Nothing answered at {address}: its firewall may be in the way, or a guest Wi-Fi that keeps devices "
        "apart.\nLet TCP port {port} in there, or join with --wait and have its lobby dial this machine."
    ),
}
