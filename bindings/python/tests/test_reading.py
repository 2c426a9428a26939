"""What `read` takes, and what it does with trouble."""

import bz2
import gzip
import io
import itertools
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import scoresheet

GAME = b'[White "Ann"]\n\n1. e4 e5 2. Nf3 *\n\n'
RECORD = b'{"format": "scoresheet/1", "game": "chess", "turns": [{"text": "e4"}]}\n'
STRAY = b"Then came 14. Rxe7 Qxe7 15. Bxf6 gxf6 16. Nd5 Qd8 17. Qh5 Kg7 and he won.\n"
MALFORMED = b'{"format": "scoresheet/1", "game": "chess", "turns": 7}\n'


class File:
    """Gives what an iterator gives, whatever is asked for."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)
        self.left = b""

    def read(self, size):
        self.left = self.left or next(self.pieces)
        if isinstance(self.left, BaseException):
            raise self.left
        data, self.left = self.left[:size], self.left[size:]
        return data


def statuses(source, **options):
    return [entry.status for entry in scoresheet.read(source, **options)]


def python(code, *args):
    run = subprocess.run([sys.executable, "-c", code, *args], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
def test_paths_bytes_and_files_are_read_packed_or_not(tmp_path, pack):
    data, path = pack(2 * GAME), tmp_path / "Müller.pgn"
    path.write_bytes(data)
    with path.open("rb") as file:
        by_bytes = File([*(bytes([byte]) for byte in data), b""])
        for source in [path, str(path), data, bytearray(data), memoryview(data), file, by_bytes]:
            assert statuses(source) == ["legal", "legal"]
        assert not file.closed
    source = list(scoresheet.read(path))[1].verdict["source"]
    assert source == {"path": str(path), "lines": [5, 7], "record": 2}


@pytest.mark.parametrize("source", [io.StringIO("1. e4"), File(["1. e4"]), None, 3])
def test_what_gives_no_bytes_is_refused(source):
    with pytest.raises(TypeError, match="'rb'"):
        scoresheet.read(source)


def test_a_path_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.pgn") as missing:
        scoresheet.read(tmp_path / "absent.pgn")
    assert isinstance(missing.value, scoresheet.Error)
    with pytest.raises(scoresheet.Error, match=tmp_path.name):
        scoresheet.read(tmp_path)
    with pytest.raises(scoresheet.Error, match="A str is a path"):
        scoresheet.read(100 * GAME.decode())


@pytest.mark.parametrize(
    ("data", "game", "kind"),
    [(b"", None, "empty"), (bytes(range(256)), None, "not-text"), (GAME, "chss", "unknown-game")],
)
def test_input_of_no_use_raises_at_once(data, game, kind):
    with pytest.raises(scoresheet.Error) as raised:
        scoresheet.read(data, game=game)
    assert (raised.value.kind, raised.value.line) == (kind, None)


def test_a_malformed_record_is_raised_after_the_others():
    read = []
    with pytest.raises(scoresheet.Error, match=r"^-:2: .*and 1 more") as raised:
        read.extend(scoresheet.read(2 * (RECORD + MALFORMED) + RECORD))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (len(read), error.kind, error.line) == (3, "record", 2)


def test_on_error_is_told_of_each():
    errors = []
    assert len(statuses(2 * (RECORD + MALFORMED), on_error=errors.append)) == 2
    assert [error.line for error in errors] == [2, 4]


def test_packed_data_that_is_cut_off_gives_its_games_and_then_raises():
    read = []
    with pytest.raises(scoresheet.Error, match="cut off"):
        read.extend(scoresheet.read(gzip.compress(100 * GAME)[:-4]))
    assert len(read) >= 99


def test_moves_that_are_not_read_are_warned_of():
    with pytest.warns(scoresheet.ReadWarning) as caught:
        assert statuses(b"Hello.\n\n" + STRAY) == []
    [warning] = caught
    assert (warning.message.kind, warning.message.line) == ("unread-moves", 3)
    assert warning.filename == __file__
    with pytest.warns(scoresheet.ReadWarning, match="^-:7: "):
        assert statuses(b"Chess\n\n1. e4 e5\n2. Nf3 Nc6\n\nHello.\n" + STRAY) == ["legal"]


def test_text_with_no_record_is_warned_of():
    with pytest.warns(scoresheet.ReadWarning, match="^-: no record found"):
        assert statuses(b"Hello.") == []


def test_game_rules_and_errata(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules = tmp_path / "double.toml"
    rules.write_text('id = "double"\nextends = "othello"\nsequence = "1 2*"')
    for named in [[rules], "double.toml", [tmp_path]]:
        [entry] = scoresheet.read(b"1. f5   f6 f4", game="double", rules=named)
        assert (entry.game, entry.status) == ("double", "legal")

    (tmp_path / "scoresheet.toml").write_text('rules = ["double.toml"]\npaths.old = "double"')
    (tmp_path / "old").write_text("1. f5   f6 f4")
    [entry] = scoresheet.read(tmp_path / "old", errata="scoresheet.toml")
    assert (entry.game, entry.verdict["game_source"]) == ("double", "errata")
    slip = root / "corpus/published/slowly-progressive-chess-1.txt"
    assert statuses(slip) == ["illegal"]
    assert statuses(slip, errata=root / "corpus/scoresheet.toml") == ["legal"]

    rules.write_text('id = "double"\nextends = "otello"')
    with pytest.raises(scoresheet.Error, match="did you mean") as raised:
        scoresheet.read(GAME, rules=[rules])
    assert (raised.value.kind, raised.value.line) == ("rules", 2)


@pytest.mark.parametrize("exception", [ConnectionError("gone"), KeyboardInterrupt()])
def test_what_a_file_raises_comes_through_and_cuts_no_game_short(exception):
    with pytest.raises(type(exception)):
        scoresheet.read(File([GAME, exception]))
    reader, read = scoresheet.read(File([20_000 * GAME + GAME[:-6], exception])), []
    with pytest.raises(type(exception)) as raised:
        read.extend(entry.status for entry in reader)
    assert (raised.value, set(read)) == (exception, {"legal"})
    with pytest.raises(scoresheet.Error, match="earlier exception"):
        next(reader)


def test_a_file_that_raises_stop_iteration_does_not_pass_for_the_end():
    with pytest.raises(RuntimeError, match="StopIteration"):
        statuses(File([20_000 * GAME]))


def test_endless_input_is_read_lazily():
    entries = scoresheet.read(File(itertools.repeat(100 * GAME)))
    assert next(entries).tags == {"White": "Ann"}


def test_memory_is_flat():
    code = """if True:
        import gzip, resource, scoresheet
        game = b'[White "Ann"]\\n\\n1. e4 {' + 2000 * b'.' + b'} *\\n\\n'
        for count in [10, 100]:
            packed = count * gzip.compress(500 * game)
            assert sum(len(entry.moves) for entry in scoresheet.read(packed)) == 500 * count
            print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"""
    of_10_megabytes, of_100 = map(int, python(code).split())
    assert of_100 < 1.2 * of_10_megabytes


def test_ctrl_c_stops_a_long_read_and_one_that_waits():
    code = """if True:
        import os, signal, threading, types, scoresheet
        games, main = 9 * b'[A "B"]\\n\\n1. e4 *\\n\\n', threading.get_ident()
        endless = types.SimpleNamespace(read=lambda size: games[:size])
        for file in [endless, open(os.pipe()[0], "rb")]:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            threading.Timer(0.3, signal.pthread_kill, [main, signal.SIGINT]).start()
            try:
                list(scoresheet.read(file))
            except KeyboardInterrupt:
                print("stopped")"""
    assert python(code).split() == ["stopped", "stopped"]


def test_threads_share_a_reader_and_its_entries():
    reader = scoresheet.read(b"".join(GAME.replace(b"Ann", b"%d" % it) for it in range(9000)))
    with ThreadPoolExecutor(4) as pool:
        entries = list(itertools.chain(*pool.map(list, 4 * [reader])))
        assert sorted(int(entry.tags["White"]) for entry in entries) == list(range(9000))
        assert set(pool.map(lambda entry: entry.write("text"), 8 * entries[:1])) == {
            entries[0].write("text")
        }


def test_other_threads_run_while_the_library_works():
    [entry] = scoresheet.read(b"1. e4 e5 2. Nf4 Nc6 3. Ng5 *")
    go, seen, interval = threading.Event(), [], sys.getswitchinterval()
    other = threading.Thread(target=lambda: seen.append(go.wait()))
    other.start()
    # From here the other thread runs only if this one gives the lock up of its own accord.
    sys.setswitchinterval(1000)
    try:
        go.set()
        assert any(entry.repairs() and seen for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_the_deepest_variations_fit_a_thread_with_a_small_stack():
    code = """if True:
        import threading, scoresheet
        def work():
            for depth in [999, 100_000]:
                pgn = b'[A "B"]\\n\\n1. e4 ' + depth * b"(1. d4 " + depth * b")" + b" e6 2. Ke3 *"
                for entry in scoresheet.read(pgn, on_error=lambda error: print("refused")):
                    print(entry.status, bool(entry.write("json") and entry.write("pgn")))
        threading.stack_size(128 << 10)
        threading.Thread(target=work).start()"""
    assert python(code).splitlines() == ["illegal True", "refused"]
