"""`verify` tells apart two games with one fingerprint, and needs little memory to do it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from fairtable import effects as e
from fairtable.words import fingerprint_words
from lanrace.table.records.replay import Replay
from tests.core.tables import real_table

OLD_RECORD = Path(__file__).parents[1] / "stored" / "release-0.1.0" / "carts.lanrace"


def test_whoever_did_not_sign_the_ending_is_named_beside_the_result(lanrace):
    sim = real_table("throttle", [None, 0, 1]).start()
    stayer, quitter = sim.nodes
    sim.run(5000, lambda: stayer.heard(e.Frame))
    quitter.match.leave(sim.now, for_good=True)
    sim.finish(10**7)
    Path("game").write_bytes(stayer.match.record())
    words, sentence = fingerprint_words(stayer.match.ending), "P2 did not sign this ending"

    [verdict] = lanrace("verify game --json").events()
    assert (verdict["complete"], verdict["ending"], verdict["unsigned"]) == (True, words, [2])
    told = lanrace("verify game").out
    assert sentence in told and f"Ending: {words}" in told and "Fair" not in told
    assert stayer.match.ending.hex() in told and stayer.match.fingerprint.hex() in told
    result = Replay(stayer.match.record()).result
    assert (result.ending, result.unsigned) == (words, (2,)) and result.notes[0].startswith(sentence)


def test_an_old_record_has_an_ending_too(lanrace):
    [verdict] = lanrace("verify --json", OLD_RECORD).events()
    assert (verdict["ending"], verdict["unsigned"]) == ("goose cape dove hazel pie sloth", [])


def test_a_file_that_is_no_record_gets_every_field_of_a_verdict(lanrace):
    Path("junk").write_text("junk")
    [true], [refusal] = (lanrace("verify --json", file).events() for file in (OLD_RECORD, "junk"))
    assert refusal.keys() == true.keys()


@pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v")
@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_small_record_is_read_in_less_memory_than_the_largest_takes(command):
    program = [sys.executable, "-m", "lanrace", command, "--json", OLD_RECORD]
    ran = subprocess.run(["sh", "-c", 'ulimit -v 250000; exec "$@"', "sh", *program], capture_output=True)
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout.splitlines()[-1])["complete"]
