"""Consoles without Unicode, full disks, containers and caps on memory."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import blockgames as bg
from blockgames._support import machine
from blockgames.cli import main
from command import PROGRAM

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's own files")


def python(code, **options):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


@pytest.mark.parametrize("charset", ["cp1252", "cp437"])
@pytest.mark.parametrize("command", ["--help", "es --help", "paikau solve --pairs 5"])
def test_a_console_without_unicode(charset, command):
    result = CliRunner(charset).invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code == 0
    assert "\\" not in result.output
    assert any(part in result.output for part in ("Erdos", "-" * 9, "─" * 9))


def test_a_name_that_the_console_cannot_spell_is_escaped(tmp_path):
    (tmp_path / "game.csv").write_text(",Dvořák,♠,a≠b,a∉b\n天,1,2,3,4", "utf-8")
    printed = CliRunner("cp1252").invoke(main, ["solve", str(tmp_path / "game.csv")]).output
    assert all(name in printed for name in ("Dvorák", "\nS ", "\\u5929", "a!=b", "\\u2209"))


@pytest.mark.parametrize("command", ["--help", "paikau solve --pairs 5 --json"])
def test_a_full_disk_is_one_line(command):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([PROGRAM, *command.split()], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 2
    assert result.stderr == b"Error: the output cannot be written: No space left on device\n"


def test_processors_are_those_of_the_affinity():
    def confine():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    code = """if True:
        from blockgames.cli.jobs.executors import executor_for
        from blockgames.es.search.limits import thread_count
        with executor_for(None, None) as executor:
            print(thread_count(None), executor)"""
    assert python(code, preexec_fn=confine) == "1 None\n"


@pytest.mark.parametrize(
    ("groups", "limited"),
    [
        ("0::/", "memory.max"),
        ("0::/jobs/ours", "jobs/memory.max"),
        ("5:cpu:/\n4:memory:/jobs/ours\n0::/", "memory/jobs/ours/memory.limit_in_bytes"),
        ("4:memory:/docker/unseen", "memory/memory.limit_in_bytes"),
    ],
    ids=["v2", "v2 above", "v1", "v1 in a container"],
)
def test_a_control_groups_limit_counts(groups, limited, tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    (tmp_path / "own").write_text(groups)
    (tmp_path / "memory.max").write_text("max\n")
    machine.require_memory(300 * 10**6, "the work")
    (tmp_path / limited).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / limited).write_text(f"{300 * 10**6}\n")
    with pytest.raises(bg.TooLargeError, match=r"needs about 0\.3 GB"):
        machine.require_memory(300 * 10**6, "the work")


def test_memory_goes_back_once_a_large_result_is_dropped():
    code = """if True:
        import time, psutil
        from blockgames import es
        size, deadline = psutil.Process().memory_info, time.monotonic() + 60
        analysis = es.Analysis(es.Game(18, 18))
        held = size().rss
        del analysis
        while size().rss > held / 3 and time.monotonic() < deadline:
            time.sleep(0.05)
        print(size().rss / held)"""
    assert float(python(code)) <= 1 / 3


@pytest.mark.slow
def test_memory_has_gone_back_when_a_long_search_returns():
    code = "from blockgames import es; import psutil; es.survey([20], [20]);"
    assert int(python(code + "print(psutil.Process().memory_info().rss)")) < 200 * 10**6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("megabytes", "status"), [(2600, 0), (1200, 2), (1000, 2), (800, 2), (600, 2), (450, 2)]
)
def test_notes_under_a_cap_are_written_or_refused_in_one_line(megabytes, status, tmp_path):
    def cap():
        # Each processor's threads take address space of their own.
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6,) * 2)

    command = [PROGRAM, "bid", "notes", "sayc", "--output", tmp_path / "sayc.html"]
    result = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True)
    assert result.returncode in (0, status)
    assert len(result.stderr.splitlines()) == result.returncode // 2
