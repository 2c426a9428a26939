//! The compiler for game records: reads games as they were published, replays them through the
//! rules, and points at the illegal move.
//!
//! A [`Catalogue`] knows the games. It reads text into [`Record`]s, referees each into a
//! [`Verdict`], and writes records back. [`Catalogue::stream`] does all that for input of any
//! length, with errata and repairs.
//!
//! ```
//! use scoresheet::{Catalogue, Format, Status};
//!
//! let page = "Progressive Chess\n\n1. e4\n2. d5:e4\n3. Nc3:e4 Bb6\n";
//! let games = Catalogue::built_in();
//! let record = games.read("diary.txt", page).remove(0)?;
//!
//! let verdict = games.verify(&record)?;
//! assert_eq!(verdict.status, Status::Illegal);
//! let fault = verdict.fault.unwrap();
//! assert_eq!((fault.turn, fault.line, fault.column, &*fault.text), (3, 5, 11, "Bb6"));
//!
//! let json = games.write(&record, Format::Json)?;
//! assert!(json.contains(r#""from":"d5","to":"e4""#));
//! # Ok::<(), scoresheet::Error>(())
//! ```

#![deny(unsafe_code)]
#![warn(missing_docs)]
// Some helpers serve only the command. The build that has it finds what is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod board;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "draw")]
#[doc(hidden)]
pub mod editor;
mod errata;
mod error;
#[doc(hidden)]
pub mod fuzz;
mod games;
mod input;
mod interpret;
mod play;
mod processor;
mod read;
mod record;
mod referee;
mod repair;
mod stream;
mod write;

#[cfg(feature = "cli")]
pub use cli::{run, run_with, try_choosing};
pub use errata::{Edit, Errata};
pub use error::{Error, ErrorKind};
pub use games::{Catalogue, Game, RulesError};
pub use play::Play;
pub use record::{
    Action, ActionKind, ChanceValue, Claim, Diagram, DiagramStatus, DiagramVerdict, Difference,
    DifferenceKind, Ending, ErrataState, Fault, GameSource, Gap, Likely, Notes, Position, Property,
    Record, Seat, Sides, Source, Status, Tags, Turn, Variation, Verdict, Volcano, Winner,
    WrittenRow,
};
pub use repair::Proposal;
pub use stream::{Batch, Entry, ReadOptions, Stream};
pub use write::Format;
