//! Drafts to judged records. This is the one stage that decides a record's game, gives it its
//! diagrams and applies the errata. It keeps the replay that it decided by.

mod assemble;
mod book;
mod choice;
mod evidence;
mod floating;
mod identify;
mod infer;
mod interpreter;
mod judged;
mod locate;
mod names;
mod numbering;
mod overrule;
mod ownership;
mod page;
mod remarks;
mod reread;
mod setup;
mod sgf;
mod side_lines;
mod splice;
mod stated;
mod trial;

pub(crate) use interpreter::Interpreter;
pub(crate) use judged::{Judged, Origin, Verbatim};
pub(crate) use reread::reread_as;
pub(crate) use splice::patched;
