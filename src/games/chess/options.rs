//! The `[options]` of a chess rule file. With none set, the rules are FIDE's.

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

    /// Whose pieces move when.
    pub order: Order,
    /// What a check does to a turn of several moves; `ends-turn` if left out.
    pub check: Option<CheckRule>,
    /// Whether a capture must be the only move of its turn.
    pub capture_is_whole_turn: bool,
    /// Whether each turn with a capture adds a move to all later turns.
    pub captures_lengthen_turns: bool,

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
    /// Whether a word may hold several moves of one piece, as in `g54:f3` or `Ne2g3f5`.
    pub routes: bool,
    /// What a move number stands for.
    pub numbers: Numbers,
    /// Whether a move that fits two pieces is left for later turns to settle, and is no fault.
    pub later_turns_settle: bool,
    /// Whether diagrams are drawn with the letter `O` for White's pawns. Both ways are read.
    pub round_pawns: bool,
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

/// Declares an option's values, the first being the default.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $(#[$about:meta])* $first:ident, $($rest:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub(super) enum $name { $(#[$about])* #[default] $first, $($rest)* }
    };
}

choice! {
    /// How a chess game is won.
    Goal {
        /// No king may be left attacked, and none is ever captured.
        Checkmate,
        /// There is no check; whoever loses the king loses.
        CaptureKing,
        /// There is no check; whoever loses every piece loses.
        CaptureAll,
    }
}

choice! {
    /// The result for a player who has no move.
    Stalemate {
        /// Nobody wins.
        Draw,
        /// That player loses.
        Loss,
        /// That player wins.
        Win,
        /// White wins, whoever has no move.
        WhiteWins,
        /// Black wins, whoever has no move.
        BlackWins,
    }
}

choice! {
    /// Which double steps are open to capture, always by the opponent's very next move.
    EnPassant {
        /// One that is the last move made.
        LastMove,
        /// Any of the last turn, if the pawn has not moved again.
        LastTurn,
        /// None.
        None,
    }
}

choice! {
    /// The sides that may castle.
    Castlers {
        /// White and Black.
        Both,
        /// White alone.
        White,
        /// Black alone.
        Black,
        /// Neither.
        None,
    }
}

choice! {
    /// Whose pieces move when.
    Order {
        /// Each player moves his own pieces, for as many moves as `sequence` says.
        Alternate,
        /// White and Black move in turn, and `sequence` says how many moves each player chooses.
        BothColours,
        /// Black moves before White on prime move numbers.
        Prime,
    }
}

choice! {
    /// What a check does to a turn of several moves.
    CheckRule {
        /// The turn ends there.
        EndsTurn,
        /// Only the last move of a full turn may give check.
        LastMoveOnly,
        /// The turn goes on, though the king cannot be captured.
        Free,
    }
}

choice! {
    /// A way to capture from the cell that a piece has moved to.
    Weapon {
        /// Removes the enemy pieces on the eight cells around.
        Grenade,
        /// Removes the enemy pieces that the piece attacks.
        MachineGun,
    }
}

choice! {
    /// When a weapon is used.
    Firing {
        /// After every move.
        Automatic,
        /// When the player likes, if it hits something.
        Optional,
        /// The same, but no player uses one weapon twice running.
        Alternating,
    }
}

choice! {
    /// What becomes of a piece whose weapon has hit.
    Aftermath {
        /// Nothing.
        Unchanged,
        /// It is removed too, so a king may not fire.
        Removed,
        /// It becomes the next piece of `reduction`; a king stays a king.
        Reduced,
    }
}

choice! {
    /// What a roll of two dice chooses.
    Dice {
        /// The kinds of piece: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king.
        Pieces,
        /// A rank and a file from which to move.
        Lines,
    }
}

choice! {
    /// Something that befalls the board.
    Event {
        /// After every fifth move a rank and a file freeze for one move of each side.
        Freeze,
        /// A quake and an aftershock each destroy one piece and turn its neighbours into pawns.
        Quake,
        /// One wave destroys up to three files from one side.
        Tsunami,
        /// A volcano awakens, and later erupts along its lines.
        Volcano,
    }
}

choice! {
    /// What a move number stands for.
    Numbers {
        /// White's turn and Black's.
        Pairs,
        /// One turn.
        Turns,
        /// One turn, and the number is its length.
        Lengths,
    }
}

impl Weapon {
    pub fn name(self) -> &'static str {
        match self {
            Self::Grenade => "grenade",
            Self::MachineGun => "machine-gun",
        }
    }
}
