//! The values of the options that choose one of a few ways.

use schemars::JsonSchema;
use serde::Deserialize;

choice! {
    /// How a chess game is won.
    Goal {
        /// No king may be left attacked, and none is ever captured.
        Checkmate,
        /// There is no check; whoever loses the king loses.
        CaptureKing,
        /// There is no check; whoever loses every piece loses.
        CaptureAll,
        /// There is no check; whoever loses every piece wins.
        LoseAll,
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
