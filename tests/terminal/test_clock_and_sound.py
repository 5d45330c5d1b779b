import asyncio
import sys
import wave

import pytest
from msgspec.structs import replace

from lanrace.terminal import race_clock, sound
from tests.terminal import staging

PLAYING = next(staging.race()).playing


async def test_a_race_is_timed_from_its_first_drawing_and_stands_still_in_a_pause(monkeypatch):
    now, reports = [5000], asyncio.Queue()
    monkeypatch.setattr(race_clock, "now_ms", lambda: now[0])
    clock, racing = (
        race_clock.RaceClock(lambda *report: reports.put_nowait(report)),
        replace(PLAYING, race=7, race_ms=80),
    )
    clock.show(racing)
    now[0] += 300
    clock.show(racing)
    assert await reports.get() == (7, 300)
    clock.show(replace(racing, pause="Ben paused the table."))
    now[0] += 9000
    clock.show(racing)
    now[0] += 20
    assert (clock.read_ms(7), clock.read_ms(8)) == (320, 0)
    clock.show(replace(racing, race=8, race_ms=4000))
    assert clock.read_ms(8) == 4000
    clock.show(None)


def test_each_cue_is_its_own_tune(tmp_path):
    tunes = set()
    for cue in ("turn", "reveal", "move", "good", "bad", "finish"):
        sound.write_tune(tmp_path / "cue.wav", cue)
        with wave.open(str(tmp_path / "cue.wav")) as file:
            assert 0.05 < file.getnframes() / file.getframerate() < 1
            tunes.add(file.readframes(file.getnframes()))
    assert len(tunes) == 6


@pytest.mark.skipif(sys.platform == "win32", reason="Windows plays sounds without another program")
async def test_a_player_that_fails_gives_way_to_the_bell(tmp_path, monkeypatch):
    player = tmp_path / "aplay"
    player.write_text(f'#!/bin/sh\necho "$1" >> "{tmp_path}/played"\nexit 1\n')
    player.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("SSH_CONNECTION")
    bells = []
    speaker = sound.Speaker(lambda: bells.append(1))
    async with asyncio.timeout(60):
        while not bells:
            speaker.play("turn")
            await asyncio.sleep(0.02)
    speaker.close()
    assert (tmp_path / "played").read_text().splitlines()[0].endswith("turn.wav")
