//! Orthodox chess and Chess960 on bitboards, for bulk PGN.
//!
//! This engine only ever says "plainly legal". It has no messages: whatever it does not pass is
//! played again by the general one.

mod attacks;
mod board;
mod draws;
mod fen;
mod line;
mod moves;
mod san;

pub(crate) use board::{Bitboards, Move, Special};
pub(crate) use draws::QuietRun;
pub(crate) use line::LegalLine;
pub(crate) use san::San;
