"""The least that opening six sealed plans can cost: six processes that only sign, check, sync and send.

After the last plan come three rounds: votes on the sealed plans, openings, and votes on the openings.
In each, every peer signs once, syncs once, sends to five and checks five. The last plan itself travels
with its author's first vote. Prints the milliseconds of each trial as a `floor` event.
"""

import itertools
import multiprocessing
import os
import socket
import time

from nacl.bindings import crypto_sign, crypto_sign_keypair, crypto_sign_open

from lanrace.cli.output import emit
from lanrace.store import data_folder

PEERS = 6
TRIALS = 150
REST_S = 0.02
BODY = bytes(128)
SIGNED_BYTES = 64 + len(BODY)


def connect_all():
    links = [{} for _ in range(PEERS)]
    with socket.create_server(("127.0.0.1", 0)) as server:
        for one, other in itertools.combinations(range(PEERS), 2):
            links[one][other] = socket.create_connection(server.getsockname())
            links[other][one] = server.accept()[0]
            for link in (links[one][other], links[other][one]):
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return links


def peer(me, links, keys, together, results):
    journal = os.open(data_folder() / f"floor-{me}", os.O_CREAT | os.O_WRONLY)
    os.write(journal, bytes(4096))

    def speak(count):
        signed = b"".join(crypto_sign(BODY, keys[me][1]) for _ in range(count))
        os.pwrite(journal, signed, 0)
        os.fdatasync(journal)
        for link in links.values():
            link.sendall(signed)

    def hear(*others):
        for other in others:
            crypto_sign_open(links[other].recv(SIGNED_BYTES, socket.MSG_WAITALL), keys[other][0])

    times = []
    for _ in range(TRIALS):
        together.wait()
        if me == 0:
            time.sleep(REST_S)
        else:
            hear(0)
        sent_s = time.monotonic()
        for count in (2 if me == 0 else 1, 1, 1):
            speak(count)
            hear(*links)
        times.append((sent_s, time.monotonic()))
    results.put((me, times))


def main():
    fork = multiprocessing.get_context("fork")
    links, keys = connect_all(), [crypto_sign_keypair() for _ in range(PEERS)]
    together, results = fork.Barrier(PEERS), fork.Queue()
    for me in range(PEERS):
        fork.Process(target=peer, args=(me, links[me], keys, together, results), daemon=True).start()
    times = dict(results.get() for _ in range(PEERS))
    took_s = [max(each[n][1] for each in times.values()) - times[0][n][0] for n in range(TRIALS)]
    emit({"event": "floor", "ms": [1000 * seconds for seconds in took_s]})


if __name__ == "__main__":
    main()
