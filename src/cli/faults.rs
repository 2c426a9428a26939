//! `faults`: every rule id, and what it means.

use std::io::{self, Write};

pub(super) fn list(out: &mut impl Write) -> io::Result<()> {
    crate::games::all_rules()
        .try_for_each(|rule| writeln!(out, "{:19}{}", rule.id(), rule.meaning()))
}
