//! Where two lists of words, turns or lines differ.

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

/// The stretches that are equal, and those that are not. The crate's own entry points would
/// compile each of its algorithms for each caller, which is a fifth of this program's code.
pub(crate) fn between(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut hook, old, 0..old.len(), new, 0..new.len());
    hook.into_inner().into_inner().into_ops()
}
