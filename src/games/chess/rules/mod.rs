//! The general engine: any square board, any pieces.
//!
//! A move passes through stages: [`movement`] finds where a piece can go, [`making`] moves it and
//! captures, [`royalty`] guards the kings, and [`turns`] says who moves next. A variant adds parts
//! to four lists that run between those: [`effects`], [`goals`], [`series`] and [`limits`]. A stage
//! refuses with a [`Violation`], which costs nothing; [`explain`] and [`obstacles`] find the words
//! afterwards.

mod actions;
mod army;
mod betza;
mod build;
mod castling;
mod chance;
mod conflicts;
mod dice;
mod draws;
mod effects;
mod explain;
mod fen;
mod fen_extras;
mod first_files;
mod gaits;
mod goals;
mod legal_moves;
mod limits;
mod links;
mod making;
mod memory;
mod movement;
mod obstacles;
mod pattern;
mod pieces;
mod place;
mod royalty;
mod series;
mod sights;
mod start;
mod state;
mod turns;

use std::sync::{Arc, OnceLock};

pub(super) use actions::AnyMove;
pub(super) use army::FACINGS;
pub(super) use castling::Wing;
pub(super) use chance::Chance;
pub(super) use explain::Misfit;
pub(super) use fen::fen_size;
use making::Violation;
pub(super) use movement::{Move, Special};
pub(super) use pattern::{Capture, Change, MovePattern, PieceFilter};
pub(super) use pieces::{Colour, Piece};
pub(super) use place::{Place, Placing};
pub(super) use royalty::Threat;
pub(super) use state::State;

use self::army::Army;
use self::pieces::Kind;
use super::options::Options;
use crate::board::{Board, Cell};
use crate::games::core::TurnOrder;

/// One game's rules on one board.
#[derive(Debug)]
pub(super) struct Chess {
    pub board: Arc<Board>,
    pub order: TurnOrder,
    pub options: Options,
    pub army: Army,
    sights: OnceLock<Option<sights::Sights>>,
    /// Every cell and hole, by its index.
    slots: Vec<Cell>,
    /// The pieces of `[setup]`; without them, each record needs a FEN tag.
    setup: Option<Vec<(Cell, Piece)>>,
    /// The state that they make, once a record has needed it.
    usual_start: OnceLock<Option<State>>,
    /// Whether each side plays with a king.
    has_king: [bool; 2],
    /// Whether this is FIDE chess or Chess960, in which some positions cannot arise.
    orthodox: bool,
    promotions: Vec<Kind>,
    double_step_ranks: Vec<u8>,
    /// The king's file after castling, by wing.
    castling_files: [i32; 2],
    effects: Vec<Box<dyn effects::Effect>>,
    goals: Vec<goals::Win>,
    series: Vec<series::SeriesRule>,
    limits: Vec<Box<dyn limits::Limit>>,
    /// Whether `sequence` gives every turn one move.
    single_moves: bool,
}
