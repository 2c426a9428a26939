//! A record's start and legal moves, in the cheapest form that its entry has.

use crate::games::chess::fast::LegalLine;
use crate::interpret::Judged;
use crate::read::sgf::GoLine;

pub(crate) enum MainLine<'a> {
    /// With the game's id.
    Chess(&'static str, LegalLine),
    Go(&'a GoLine),
    Judged(&'a Judged),
}
