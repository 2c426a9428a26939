//! The rule ids of this family, with those that all games share.

pub(super) use crate::record::rule::*;

rules! {
    NO_SUCH_PIECE = "no-such-piece": "the mover has no such piece at the origin";
    AMBIGUOUS = "ambiguous": "several legal moves fit";
    NO_CAPTURE = "no-capture": "the move must capture and does not, or the reverse";
    DOUBLE_STEP = "double-step": "the pawn has no double step now";
    EN_PASSANT = "en-passant": "the pawn cannot take en passant now";
    PROMOTION = "promotion": "the new piece is missing or not allowed";
    PLACING = "placing": "the promoted piece cannot be put on that cell";
    ROTATION = "rotation": "the piece cannot turn that way";
    PINNED = "pinned": "the piece is pinned to its king";
    IN_CHECK = "in-check": "the move leaves the king in check";
    INTO_CHECK = "into-check": "the king moves to an attacked cell";
    KING_CAPTURE = "king-capture": "a king is taken in a game that is won by mate";
    CASTLING_RIGHT = "castling-right": "the right to castle is lost";
    CASTLING_BLOCKED = "castling-blocked": "a cell that castling needs is not free";
    CASTLING_ATTACKED = "castling-attacked": "the king castles out of, through or into check";
    MOVE_AFTER_CHECK = "move-after-check": "a series goes on after a check";
    EARLY_CHECK = "early-check": "a series checks before its last move";
    NO_VICTIM = "no-victim": "a weapon or lifted piece hits nothing";
    WRONG_VICTIMS = "wrong-victims": "a weapon hits other pieces than its mark says";
    WRONG_WEAPON = "wrong-weapon": "the game lacks the weapon, or it was used last time";
    CAPTURE_IN_SERIES = "capture-in-series": "a capture shares its turn with another move";
    KING_BLOWS_UP = "king-blows-up": "a capture would remove the mover's own king";
    NOT_IN_HAND = "not-in-hand": "the piece to drop is not in the mover's hand";
    PAWN_DROP = "pawn-drop": "a pawn is dropped on the first or the last rank";
    CANNOT_CHANGE = "cannot-change": "the piece has nothing that it may become";
    WRONG_CHANGE = "wrong-change": "the piece becomes another than the move says";
    MUST_CAPTURE = "must-capture": "a capture is compulsory, and the move is none";
    INERTIA = "inertia": "the piece that moved last can go on, and does not";
    REPETITION = "repetition": "the move brings back an earlier position";
    GIVES_CHECK = "gives-check": "the move gives check, in a game that forbids it";
    FORBIDDEN_MATE = "forbidden-mate": "the move gives a mate that the game forbids";
    ILLEGAL_AT_START = "illegal-at-start": "a move was not legal where its turn began";
    TURN_ENDED = "turn-ended": "a series goes on after a move that ends it";
    WHOLE_TURN = "whole-turn": "a move that must be a whole turn shares it with another";
    NO_SCREEN = "no-screen": "a hopper has not exactly one piece to hop over";
    FROZEN = "frozen": "the piece stands on a frozen cell";
    ROLL = "roll": "the dice do not allow the move";
    UNUSED_DIE = "unused-die": "a die that can be played is not";
    CHANCE_MISSING = "chance-missing": "a chance command is missing";
    CHANCE_UNTIMELY = "chance-untimely": "a chance command is out of place";
    CHANCE_VALUE = "chance-value": "a chance command's value is out of range";
    MISSING_MARK = "missing-mark": "a mark of capture, check or mate is missing";
    LOWER_CASE = "lower-case": "a piece's letter is in lower case";
    IGNORED_FEN = "ignored-fen": "the FEN tag is a known mistake, and is ignored";
    SCORE = "score": "the written score is not the one reached";
}
