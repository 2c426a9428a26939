//! The compiler for game records.

#![forbid(unsafe_code)]

mod board;
mod games;
mod input;
mod read;
mod record;

pub use games::{Catalogue, Game, RulesError};
pub use record::*;
