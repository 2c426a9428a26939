//! Text to records: page layout, PGN, JSON, and which game it is.

mod assemble;
mod draft;
mod embedded_pgn;
mod found;
mod identify;
mod infer;
pub(crate) mod json;
mod locate;
mod numbering;
mod ownership;
mod page;
pub(crate) mod pgn;
mod reader;
mod reread;
mod splice;

pub(crate) use found::{Found, Origin, Syntax};
pub(crate) use reader::{ReadError, Reader, diagram_on};
pub(crate) use reread::reread_as;
pub(crate) use splice::{Splice, patched};

fn too_many_bytes() -> String {
    "the record is longer than 16 MiB, which is the limit".to_owned()
}

fn too_many_turns() -> String {
    "the record has more than 100,000 turns, which is the limit".to_owned()
}
