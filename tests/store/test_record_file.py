"""A record that the player asked for replaces nothing but another record."""

import errno
import os
import sys

import pytest

from fairtable.record import MAGIC
from lanrace.store.record_file import check_record_path, write_record

OLD, NEW = MAGIC + b"1\nold", MAGIC + b"2\nnew"
not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes and modes")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("before", [{}, {"race": b""}, {"race": OLD}])
def test_a_new_file_an_empty_one_and_a_record_are_written(tmp_path, before):
    for name, data in before.items():
        (tmp_path / name).write_bytes(data)
    check_record_path(tmp_path / "race")
    assert contents(tmp_path) == before
    write_record(tmp_path / "race", NEW)
    assert contents(tmp_path) == {"race": NEW}


@pytest.mark.parametrize("text", [b"Buy milk\n", b"f", b"\n"])
def test_a_file_that_appears_after_the_check_is_left_alone(tmp_path, text):
    check_record_path(path := tmp_path / "notes.txt")
    path.write_bytes(text)
    with pytest.raises(OSError, match="not the record of a game"):
        write_record(path, NEW)
    assert contents(tmp_path) == {"notes.txt": text}


def test_a_full_disk_leaves_the_old_record_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "race").write_bytes(OLD)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_record(tmp_path / "race", NEW)
    assert contents(tmp_path) == {"race": OLD}


@not_on_windows
def test_a_link_stays_a_link_and_a_private_record_stays_private(tmp_path):
    (record := tmp_path / "race").write_bytes(OLD)
    record.chmod(0o600)
    (link := tmp_path / "latest").symlink_to(record)
    write_record(link, NEW)
    assert (link.is_symlink(), record.read_bytes(), record.stat().st_mode & 0o777) == (True, NEW, 0o600)


@not_on_windows
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    check_record_path(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_record(pipe, NEW)
        assert reader.read() == NEW and pipe.is_fifo()
