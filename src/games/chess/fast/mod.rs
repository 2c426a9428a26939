//! Orthodox chess and Chess960 on bitboards, for bulk PGN.
//!
//! This engine only ever says "plainly legal", and explains no fault: whatever it does not pass is
//! played again by the general one.

mod attacks;
mod board;
mod draws;
mod fen;
mod line;
mod loose;
mod moves;
mod roles;
mod san;
mod signs;

pub(crate) use board::{Bitboards, Move, Special};
pub(crate) use draws::QuietRun;
pub(crate) use line::LegalLine;
pub(crate) use loose::Miss;
pub(crate) use san::San;
pub(crate) use signs::{Fate, Letters, find_alphabet};
