"""Times `scoresheet.read` beside python-chess, in seconds of CPU: python benchmark.py [PGN...]

Without a file it makes games of its own, with tags like those of an online server.
"""

import io
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

import chess.pgn

import scoresheet

Job = Callable[[bytes], list[object]]


def random_games(count: int, seed: int = 0, chess960: bool = False) -> bytes:
    dice, games = random.Random(seed), []
    for number in range(count):
        board = chess.Board.from_chess960_pos(dice.randrange(960)) if chess960 else chess.Board()
        for _ in range(dice.randrange(20, 120)):
            if board.is_game_over():
                break
            moves = list(board.legal_moves)
            # Chance alone would seldom play these.
            rare = [it for it in moves if board.is_castling(it) or board.is_en_passant(it)]
            board.push(dice.choice(rare or moves))
        game = chess.pgn.Game.from_board(board)
        game.headers.update(
            Event="Rated Blitz game",
            Site=f"https://example.org/{number}",
            White=f"player{dice.randrange(9999)}",
            Black=f"player{dice.randrange(9999)}",
            WhiteElo=str(dice.randrange(800, 2800)),
            BlackElo=str(dice.randrange(800, 2800)),
            TimeControl="300+0",
            Termination="Normal",
        )
        games.append(f"{game}\n\n")
    return "".join(games).encode()


def ours(ask: Callable[[scoresheet.Entry], object]) -> Job:
    return lambda pgn: [ask(entry) is None for entry in scoresheet.read(pgn)]


def theirs(ask: Callable[[chess.pgn.Game], object]) -> Job:
    def job(pgn: bytes) -> list[object]:
        text = io.StringIO(pgn.decode())
        return [ask(game) is None for game in iter(lambda: chess.pgn.read_game(text), None)]

    return job


def fens(game: chess.pgn.Game) -> list[str]:
    board = game.board()
    found = [board.fen()]
    for move in game.mainline_moves():
        board.push(move)
        found.append(board.fen())
    return found


JOBS: dict[str, tuple[Job, Job]] = {
    "status and tags": (
        ours(lambda entry: (entry.status, entry.tags)),
        theirs(lambda game: (game.errors, game.headers)),
    ),
    "moves in UCI": (
        ours(lambda entry: entry.uci),
        theirs(lambda game: [move.uci() for move in game.mainline_moves()]),
    ),
    "FENs": (ours(lambda entry: entry.fens), theirs(fens)),
}


def games_a_second(job: Job, pgn: bytes) -> float:
    """Over as many passes as fill a second."""
    start, games = time.process_time(), 0
    while (spent := time.process_time() - start) < 1:
        games += len(job(pgn))
    return games / spent


def main() -> None:
    inputs = {path: Path(path).read_bytes() for path in sys.argv[1:]}
    for name, pgn in (inputs or {"random games": random_games(1000)}).items():
        print(f"{name}, games a second:")
        for title, jobs in JOBS.items():
            our, their = (games_a_second(job, pgn) for job in jobs)
            print(f"  {title:16}{our:9.0f}   python-chess{their:6.0f}   {our / their:4.0f} times")


if __name__ == "__main__":
    main()
