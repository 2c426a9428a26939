"""What an entry gives."""

import doctest
import io
import json
import pickle
import re
from xml.etree import ElementTree

import chess.pgn
import pytest

import scoresheet
from benchmark import fens, random_games


def only(text, **options):
    [entry] = scoresheet.read(text.encode(), **options)
    return entry


@pytest.mark.parametrize("chess960", [False, True])
@pytest.mark.parametrize("as_json", [False, True], ids=["fast path", "general reader"])
def test_moves_and_positions_agree_with_python_chess(chess960, as_json):
    pgn = random_games(25, chess960=chess960)
    entries = list(scoresheet.read(pgn))
    if as_json:
        entries = list(scoresheet.read("".join(it.write("json") for it in entries).encode()))
    assert len(entries) == 25
    text = io.StringIO(pgn.decode())
    for entry in entries:
        game = chess.pgn.read_game(text)
        assert (entry.status, entry.game) == ("legal", "chess960" if chess960 else "chess")
        assert entry.tags == dict(game.headers)
        assert entry.moves == [node.san() for node in game.mainline()]
        assert entry.uci == [node.uci() for node in game.mainline()]
        assert entry.fens == fens(game)


def test_entries_say_what_the_command_says(root, command):
    paths = sorted((root / "corpus").glob("*/*"))
    entries = [entry for path in paths for entry in scoresheet.read(path)]
    verdicts = command("verify", "--no-errata", "--format", "json", *paths).stdout.splitlines()
    records = command("normalize", "--no-errata", *paths).stdout.splitlines()
    assert len(entries) > 30
    for entry, verdict, record in zip(entries, verdicts, records, strict=True):
        verdict = json.loads(verdict)
        verdict.pop("copies", None)
        assert (entry.verdict, entry.record) == (verdict, json.loads(record))
        for name in ["game", "status", "winner", "tags"]:
            assert getattr(entry, name) == verdict[name]


def test_moves_are_the_main_line_in_standard_notation():
    entry = only('[White "A"]\n\n1. e2e4 f6 (1... e5 2. Nf3) 2. d4! {so} g5 3. Qh5 1-0\n')
    assert (entry.moves, entry.winner, entry.fault) == (
        ["e4", "f6", "d4", "g5", "Qh5#"],
        "first",
        None,
    )


def test_a_faulty_game_has_its_fault_its_legal_turns_and_repairs():
    entry = only("1. e4 e5\n2. Nf4 Nc6 3. Ng5 *")
    fault = pickle.loads(pickle.dumps(entry.fault))
    assert (fault.turn, fault.number, fault.line, fault.column) == (3, "2.", 2, 4)
    assert (fault.text, fault.rule) == ("Nf4", "unreachable")
    assert "knight" in fault.message
    assert (entry.moves, entry.uci, len(entry.fens)) == (["e4", "e5"], ["e2e4", "e7e5"], 3)
    assert (entry.position(1)["cells"]["e4"], entry.position(3)) == ("P", None)
    assert entry.repairs()[0]["edits"] == [{"turn": 3, "from": "Nf4", "to": "Nf3"}]
    assert repr(entry) == "<Entry -:1: chess, illegal>"


@pytest.mark.parametrize(
    ("text", "game", "moves"),
    [
        ("Othello\n\n1. f5 d6\n", "othello", ["f5", "d6"]),
        ("Lantern Chess\n\n1. e4 e5\n2. d4 d5\n", None, []),
        ('[FEN "8/8 w"]\n\n1. e4 *', "chess", []),
    ],
)
def test_only_chess_from_a_sound_start_has_uci_and_fens(text, game, moves):
    entry = only(text)
    assert (entry.game, entry.moves, entry.uci, entry.fens) == (game, moves, None, None)


def test_go_has_its_tags_and_winner():
    entry = only("(;GM[1]SZ[9]PB[Ann]RE[W+R];B[ee];W[cc])")
    assert (entry.game, entry.winner, entry.tags["PB"]) == ("go", "second", "Ann")
    assert (len(entry.moves), entry.uci) == (2, None)
    assert ";B[ee]" in entry.write("sgf")


def test_writing():
    entry = only("1. e2e4 e7e5 *")
    assert entry.write("pgn").rstrip().endswith("1. e4 e5 *")
    with pytest.raises(ValueError, match="formats are"):
        entry.write("pdf")
    with pytest.raises(ValueError, match="cannot hold"):
        entry.write("sgf")


def test_a_notebook_draws_the_last_legal_position():
    entry = only("1. e4 e5 2. Ke3 *")
    assert ElementTree.fromstring(entry._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"
    assert entry._repr_svg_() == entry.svg(2)._repr_svg_() != entry.svg(0)
    assert entry.svg(3) is None


def test_the_examples_of_the_manual_and_the_package_run(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.pgn.zst").write_bytes(
        random_games(3) + b'[White "A"]\n\n1. e4 e5 2. Ke3 *\n'
    )
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.S):
        exec(block, names)
    assert list(names["games"]["status"]) == ["legal", "legal", "legal", "illegal"]
    assert doctest.testmod(scoresheet) == (0, 1)
