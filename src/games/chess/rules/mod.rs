//! The general engine: any square board, any pieces.
//!
//! A move passes through stages, each in its own file: [`movement`] finds where a piece can go,
//! [`making`] moves it and captures, [`weapons`] adds the aftermath, [`royalty`] guards the kings,
//! and [`turns`] says who moves next. A stage refuses with a [`Violation`], which costs nothing;
//! [`explain`] and [`obstacles`] find the words afterwards.

mod actions;
mod army;
mod betza;
mod build;
mod castling;
mod chance;
mod dice;
mod draws;
mod explain;
mod fen;
mod links;
mod making;
mod movement;
mod obstacles;
mod pattern;
mod pieces;
mod royalty;
mod state;
mod turns;
mod weapons;

use std::sync::Arc;

pub(super) use actions::AnyMove;
pub(super) use army::FACINGS;
pub(super) use castling::Wing;
pub(super) use chance::Chance;
pub(super) use explain::Misfit;
pub(super) use fen::fen_size;
use making::Violation;
pub(super) use movement::{Move, Special};
pub(super) use pattern::{Capture, Change, MovePattern, PieceFilter, Place};
pub(super) use pieces::{Colour, Piece};
pub(super) use royalty::Threat;
pub(super) use state::State;

use self::army::Army;
use self::pieces::Kind;
use super::options::{CheckRule, Options};
use crate::board::{Board, Cell};
use crate::games::core::TurnOrder;

/// One game's rules on one board.
#[derive(Debug)]
pub(super) struct Chess {
    pub board: Arc<Board>,
    pub order: TurnOrder,
    pub options: Options,
    pub army: Army,
    /// Every cell and hole, by its index.
    slots: Vec<Cell>,
    /// The pieces of `[setup]`; without them, each record needs a FEN tag.
    setup: Option<Vec<(Cell, Piece)>>,
    /// Whether each side plays with a king.
    has_king: [bool; 2],
    /// Whether this is FIDE chess or Chess960, in which some positions cannot arise.
    orthodox: bool,
    promotions: Vec<Kind>,
    reduction: Vec<Kind>,
    double_step_ranks: Vec<u8>,
    /// The king's file after castling, by wing.
    castling_files: [i32; 2],
    winning_cells: Vec<Cell>,
    check_rule: CheckRule,
    /// Whether `sequence` gives every turn one move.
    single_moves: bool,
}
