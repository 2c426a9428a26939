//! The `[options]` of a chess rule file. With none set, the rules are FIDE's.

/// Declares an option's values, the first being the default.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $(#[$about:meta])* $first:ident, $($rest:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub(in crate::games::chess) enum $name { $(#[$about])* #[default] $first, $($rest)* }
    };
}

mod choices;
mod notation;
mod parts;

pub(super) use choices::*;
pub(crate) use notation::NotationOptions;
pub(super) use parts::*;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::rules::Colour;

/// How a game differs from FIDE chess.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "ChessOptions")]
pub(super) struct Options {
    /// The usual pieces that the game has: some of `KQRBNP`, and all if left out.
    pub usual_pieces: Option<String>,
    /// New and changed pieces, by capital letter.
    pub pieces: BTreeMap<String, PieceSpec>,
    /// The letter of the royal piece; `K` if left out.
    pub king: Option<char>,

    /// How the game is won.
    pub goal: Goal,
    /// Cells on which a king wins by arriving.
    pub king_wins_on: Vec<String>,
    /// Whether the side that moves second draws by arriving there with its next move.
    pub last_chance: bool,
    /// How many checks win the game.
    pub checks_to_win: Option<u8>,
    /// What it means to have no move while not in check.
    pub stalemate: Stalemate,
    /// Where the goal is to capture the king: whether a record that stops at a checkmate is won.
    pub checkmate_counts: bool,

    /// The ranks, counted from a side's own edge, from which a pawn may step twice; `[2]` if left
    /// out.
    pub double_step_ranks: Option<Vec<u8>>,
    /// Whether the double step must be a pawn's first move.
    pub double_step_first_move_only: bool,
    /// Which double steps may be answered en passant.
    pub en_passant: EnPassant,
    /// The ranks from which a double step is open to en passant; all if left out.
    pub en_passant_ranks: Option<Vec<u8>>,
    /// Whether every piece that can move to the skipped cell may take en passant.
    pub en_passant_by_any_piece: bool,
    /// The letters of the pieces that a pawn may become; `QRBN` if left out.
    pub promotion: Option<String>,
    /// Whether the promoted piece may be put on any empty cell, as in `b1=Q@h5`.
    pub promotion_anywhere: bool,
    /// A side that has no pawns, even in a FEN tag.
    pub pawnless: Option<Colour>,

    /// Who may castle.
    pub castling: Castlers,
    /// The files on which the king lands, long then short; if left out, the third from the left and
    /// the second from the right.
    pub castling_files: Option<[char; 2]>,
    /// Whether a king may castle out of, through and into attack.
    pub castling_ignores_attacks: bool,
    /// Whether a FEN tag may give castling rights to a king and rooks on any files, as in Chess960.
    pub shuffled: bool,

    /// The side that takes turn 1.
    pub starts: Colour,
    /// Whose pieces move when.
    pub order: Order,
    /// What a check does to a turn of several moves; `ends-turn` if left out.
    pub check: Option<CheckRule>,
    /// Whether a capture must be the only move of its turn.
    pub capture_is_whole_turn: bool,
    /// The kinds of move that must be the only one of their turn.
    pub whole_turn: Vec<Feat>,
    /// The kinds of move that end a series.
    pub ends_turn: Vec<Feat>,
    /// Whether a turn may stop after any move.
    pub short_turns: bool,
    /// Whether each turn with a capture, or each run of such turns, adds a move to all later ones.
    pub captures_lengthen_turns: Lengthening,

    /// Whether a player who can capture must.
    pub must_capture: bool,
    /// Whether the piece that a player moved last must go on in the same direction, if it can.
    pub inertia: bool,
    /// Whether a move may bring back an earlier position.
    pub repetition: Legality,
    /// Whether a move may give check.
    pub giving_check: Legality,
    /// Whether no piece may move twice in a series.
    pub piece_moves_once: bool,
    /// Whether each move must also be legal in the position in which its turn began.
    pub moves_legal_at_start: bool,
    /// Which mates may be given.
    pub mate: MateRule,

    /// Whether a captured piece goes to the capturer's hand, and may be dropped in place of a move.
    pub drops: bool,
    /// A chain such as `Q>R>B>N>P`: a piece that captures leaves the next one where it stood.
    pub leaves: Option<String>,
    /// What a moved piece becomes. The first entry counts that applies to it.
    pub changes: Vec<ChangeSpec>,
    /// Whether `changes` may turn a piece into a pawn on its last rank; `true` if left out.
    pub demotion_on_last_rank: Option<bool>,
    /// What a moved piece does to the nearest pieces on its rank and file.
    pub field: Option<Field>,
    /// What else a capture removes.
    pub explosion: Option<ExplosionSpec>,

    /// With any weapon, pieces move only to empty cells, and capture from there.
    pub weapons: Vec<Weapon>,
    /// When a weapon is used.
    pub firing: Firing,
    /// What becomes of a piece whose weapon has hit.
    pub aftermath: Aftermath,
    /// The order in which pieces are reduced; `QRBNP` if left out. The last one is removed.
    pub reduction: Option<String>,

    /// The dice that choose the pieces to move.
    pub dice: Option<Dice>,
    /// What may befall the board between turns.
    pub events: Vec<Event>,

    /// The lengths that a FEN tag may give to the board's sides, in place of those of `[board]`.
    pub fen_sides: Vec<u8>,
    /// Whether a move that fits two pieces is left for later turns to settle, and is no fault.
    pub later_turns_settle: bool,

    /// The rule file's `[notation]`.
    #[schemars(skip)]
    pub notation: NotationOptions,
    /// The older place of `notation.routes`.
    pub routes: Option<bool>,
    /// The older place of `notation.numbers`.
    pub numbers: Option<Numbers>,
    /// The older place of `notation.round-pawns`.
    pub round_pawns: Option<bool>,
}

impl Options {
    /// Moves the keys that have an older place to their own.
    pub fn gather_notation(&mut self) {
        let notation = &mut self.notation;
        notation.routes = self.routes.take().unwrap_or(notation.routes);
        notation.numbers = self.numbers.take().unwrap_or(notation.numbers);
        notation.round_pawns = self.round_pawns.take().unwrap_or(notation.round_pawns);
    }

    /// Whether the goal makes a king worth more than other pieces.
    pub fn has_royalty(&self) -> bool {
        matches!(self.goal, Goal::Checkmate | Goal::CaptureKing)
    }
}

/// A kind of piece.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct PieceSpec {
    /// What messages call it.
    pub name: Option<String>,
    /// Its moves in Betza notation, such as `BN`, `NN` or `mWcF`.
    pub moves: Option<String>,
    /// Whether it may also move, capture and promote as a pawn.
    pub pawn_moves: bool,
    /// For a piece that points one way and turns by 45 degrees: the leap, in files and ranks, that
    /// it repeats when facing north, and the one when facing north-east.
    pub facing_rides: Option<[[i8; 2]; 2]>,
}
