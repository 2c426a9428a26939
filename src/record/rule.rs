//! The rule ids that any game can get. Each family has a table like this one for its own.

/// What a fault or warning is about. Its id stays the same from release to release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule(pub &'static (&'static str, &'static str));

impl Rule {
    pub fn id(self) -> &'static str {
        self.0.0
    }

    pub fn meaning(self) -> &'static str {
        self.0.1
    }
}

/// Declares a constant for each rule, and `TABLE` with them all.
macro_rules! rules {
    ($($name:ident = $id:literal: $meaning:literal;)*) => {
        $(pub(crate) const $name: $crate::record::Rule = $crate::record::Rule(&($id, $meaning));)*
        pub(crate) const TABLE: &[$crate::record::Rule] = &[$($name),*];
    };
}
pub(crate) use rules;

rules! {
    SYNTAX = "syntax": "the text is not in the notation, or an action lacks a field";
    BAD_SETUP = "bad-setup": "the start position is missing or impossible";
    GAME_OVER = "game-over": "play goes on after the end";
    TOO_MANY_MOVES = "too-many-moves": "the turn has more moves than are due";
    TOO_FEW_MOVES = "too-few-moves": "the turn has fewer moves than are due";
    DECLARATION = "declaration": "a side is declared twice, or in a game with no chicken opening";
    PASS = "pass": "the player may not pass";
    NO_SUCH_CELL = "no-such-cell": "the cell is a hole or off the board";
    OFF_BOARD = "off-board": "a piece or wall would leave the board";
    EMPTY_CELL = "empty-cell": "a move starts on an empty cell";
    ENEMY_PIECE = "enemy-piece": "a move starts on the opponent's piece";
    OCCUPIED = "occupied": "the target is taken";
    BLOCKED = "blocked": "something is in the way";
    UNREACHABLE = "unreachable": "the piece does not move that way";
    MOVED_TWICE = "moved-twice": "a piece moves twice in a turn";
    OUT_OF_ORDER = "out-of-order": "the parts of a turn are in the wrong order";
    WRONG_ACTION = "wrong-action": "the game has no such action at this point";
    OUT_OF_TURN = "out-of-turn": "a colour moves twice running";
    SETUP_IN_PLAY = "setup-in-play": "stones are set up in the middle of a game";
    WRONG_SEAT = "wrong-seat": "a turn's `seat` is not the player to move";
    FALSE_DETAIL = "false-detail": "an action gives a detail that the play contradicts";
    UNCLOSED_COMMENT = "unclosed-comment": "a PGN comment never ends";
    UNCLOSED_VARIATION = "unclosed-variation": "a PGN variation never ends";
    DIAGRAM_MISMATCH = "diagram-mismatch": "the position reached differs from the diagram";
    UNSUPPORTED = "unsupported": "the record's game is not known";
    RULE_FILE = "rule-file": "a rule file or the errata are invalid";
    GAP = "gap": "turns are left out";
    SEARCH_BUDGET = "search-budget": "a turn has too many readings to follow";
    AMBIGUOUS_TURN = "ambiguous-turn": "a turn has several readings";
    MOVE_NUMBER = "move-number": "a move number is skipped, repeated or wrong";
    FALSE_MARK = "false-mark": "a mark on a move is untrue";
    DECLARER = "declarer": "a declaration names the player who is not to move";
    WRONG_RESULT = "wrong-result": "a result contradicts the play or another result";
    PLAY_AFTER_DRAW = "play-after-draw": "play goes on after a draw that needs no claim";
    MISSING_RESULT = "missing-result": "a PGN game has no result marker";
    RESULT_MISMATCH = "result-mismatch": "a PGN result marker differs from the Result tag";
    REPEATED_TAG = "repeated-tag": "a PGN tag is given twice";
    TAG_SYNTAX = "tag-syntax": "a PGN tag's value is not in double quotes";
    SETUP_TAG = "setup-tag": "the SetUp and FEN tags disagree";
    SGF_SYNTAX = "sgf-syntax": "a `]` in an SGF value has no backslash, and is read as text";
    ENCODING = "encoding": "an SGF game's encoding is guessed";
    LONE_LETTER = "lone-letter": "a letter or two are read as a mark or a remark, and may belong to a move";
    ILLEGAL_VARIATION = "illegal-variation": "a side line breaks a rule";
    RAGGED_DIAGRAM = "ragged-diagram": "a diagram does not fit the board";
    STRAY_DIAGRAM = "stray-diagram": "nothing says which turn a diagram shows";
    DIAGRAM_GLYPH = "diagram-glyph": "a diagram's glyph is read as a similar one";
    PLY_COUNT = "ply-count": "the PlyCount tag is not the number of moves";
    TAB_GAPS = "tab-gaps": "tabs hide the gaps that separate turns";
    UNREAD_MOVES = "unread-moves": "a run of moves belongs to no record, and is not checked";
    UNKNOWN_START = "unknown-start": "a table of a book is not judged, since its start is not known";
    OTHER_GAME = "other-game": "the record is not read as its title says";
    INFERRED_GAME = "inferred-game": "a faulty record's game was inferred";
    COPIES_DIFFER = "copies-differ": "another copy of the game differs";
    STALE_ERRATA = "stale-errata": "an entry of the errata no longer applies";
    UNREAD_PART = "unread-part": "an archive, or a part of a mail, is not read";
}
