//! One record as HTML: its verdict, its board and its turns. The report and the web page both show
//! it, with the style sheet and the script of this folder.

mod article;
mod boards;
mod findings;
mod marks;
mod moves;
mod numbers;
mod rows;
mod summary;
mod words;

use maud::{Markup, html};

pub(crate) use self::article::{Article, PLACE_OF_COPIES, copies};
pub(crate) use self::boards::Stock;
pub(crate) use self::findings::edits;
pub(crate) use self::numbers::Numbers;
pub(crate) use self::summary::{Lack, Summary};
use crate::interpret::Judged;
use crate::repair::Repairs;

pub(crate) const STYLE: &str = include_str!("view.css");
pub(crate) const SCRIPT: &str = include_str!("view.js");

/// A record with all that was found out about it.
pub(crate) struct Case<'a> {
    pub judged: &'a Judged,

    /// What the search for a correction gave, if there was one.
    pub repairs: Option<&'a Repairs>,
}

/// The step buttons, which the script copies under each board.
pub(crate) fn controls() -> Markup {
    let button = |to, label, key, icon| {
        html! {
            button type="button" data-to=(to) aria-label=(label) title={ (label) " (" (key) ")" } {
                svg viewBox="0 0 16 16" aria-hidden="true" { path d=(icon) {} }
            }
        }
    };
    html! {
        template #controls {
            div.controls {
                (button("start", "Start", "Home", "M3 3h2v10H3zM13 3v10L6 8z"))
                (button("back", "Previous turn", "left arrow", "M11 3v10L4 8z"))
                (button("forward", "Next turn", "right arrow", "M5 3v10l7-5z"))
                (button("end", "End", "End", "M11 3h2v10h-2zM3 3v10l7-5z"))
            }
            p.turn role="status" {}
            p.keys hidden { "↓ enters a side line, and ↑ leaves it" }
        }
    }
}
