"""The command that the package installs."""

import os
import signal
import subprocess
import sys
from importlib.metadata import version
from subprocess import PIPE

import scoresheet

GAME = b'[White "Ann"]\n\n1. e4 e5 *\n\n'


def test_it_has_the_version_of_the_package(command):
    assert scoresheet.__version__ == version("scoresheet")
    expected = f"scoresheet {scoresheet.__version__}\n".encode()
    assert command("--version").stdout == expected
    assert subprocess.check_output([sys.executable, "-m", "scoresheet", "--version"]) == expected


def test_exit_codes(command):
    assert command("verify", "-", input=GAME).returncode == 0
    assert command("verify", "-", input=b"1. e4 e5 2. Ke3 *").returncode == 1
    mistaken = command("verfy")
    assert (mistaken.returncode, b"Usage: scoresheet" in mistaken.stderr) == (2, True)


def test_a_path_need_not_be_utf_8(command, tmp_path):
    path = tmp_path / os.fsdecode(b"M\xfcller.pgn")
    path.write_bytes(GAME)
    assert command("verify", path).returncode == 0


def test_ctrl_c_ends_it_at_once(script):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    args = [script, "verify", "-"]
    with subprocess.Popen(args, stdin=PIPE, stderr=PIPE, preexec_fn=as_in_a_terminal) as run:
        # More than a pipe holds, so the command is reading by the time that it is written.
        run.stdin.write(10_000 * GAME)
        run.stdin.flush()
        run.send_signal(signal.SIGINT)
        assert (run.wait(60), run.stderr.read()) == (-signal.SIGINT, b"")


def test_a_closed_pipe_ends_it_quietly(script, tmp_path):
    (tmp_path / "long.pgn").write_bytes(10_000 * GAME)
    with subprocess.Popen([script, "normalize", tmp_path], stdout=PIPE, stderr=PIPE) as run:
        assert run.stdout.readline().startswith(b"{")
        run.stdout.close()
        assert (run.wait(60), run.stderr.read()) == (0, b"")
