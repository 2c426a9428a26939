//! Everything that can stand on a board, each drawn round its own centre.

use std::fmt;

use maud::{Markup, html};

use super::chessmen;
use super::look::{BLACK, LABEL, RIM, WHITE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Shade {
    Light,
    Dark,
}

impl Shade {
    /// The colour of a piece, and of what is drawn on it.
    fn colours(self) -> (&'static str, &'static str) {
        match self {
            Self::Light => (WHITE, INK),
            Self::Dark => (BLACK, "#ecebe6"),
        }
    }
}

const INK: &str = "#17171a";
const ALARM: &str = "#d01818";
const BLOCK_COLOURS: [&str; 8] =
    ["#f2a0a0", "#9cc7f5", "#a9dba0", "#f5dc7d", "#cfb0ee", "#f7bd85", "#93dcd8", "#efb3d8"];

/// The order is that of the layers, from the board up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Symbol {
    /// A cell that has gone since the start.
    Pit,
    Frost,
    /// Asleep, awake or erupted, from 0.
    Volcano(u8),
    /// A hole in a wall; horizontal if true, like the other units.
    Gap(bool),
    Wall(bool),
    /// Half a link between stones, in quarters of a turn, clockwise from the lower right.
    Link(Shade, u8),
    Stone(Shade),
    /// The name of a cell, on the stone that covers it.
    Name(Shade, u32),
    /// One that is as wide as the lines are apart.
    GoStone(Shade),
    Neutral,
    Arrow,
    Crowned(Shade),
    Ball,
    Block(char),
    Chessman(Shade, char),
    /// In eighths of a turn, clockwise from the top.
    Facing(u8),
    /// How many there are of a piece in hand.
    Count(u32),
    Score([i64; 2]),
    MarkedCell,
    MarkedUnit(bool),
}

/// Its id in a document. A site stores one for each change, so they are short.
impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shade = |shade: Shade| if shade == Shade::Light { 'w' } else { 'b' };
        let lie = |horizontal: bool| if horizontal { 'h' } else { 'v' };
        let safe = |letter: char| match letter.is_ascii_alphabetic() {
            true => letter.to_string(),
            false => u32::from(letter).to_string(),
        };
        match *self {
            Self::Pit => write!(f, "pit"),
            Self::Frost => write!(f, "frost"),
            Self::Volcano(state) => write!(f, "volcano{state}"),
            Self::Gap(horizontal) => write!(f, "gap-{}", lie(horizontal)),
            Self::Wall(horizontal) => write!(f, "wall-{}", lie(horizontal)),
            Self::Stone(colour) => write!(f, "{}", shade(colour)),
            Self::Name(colour, name) => write!(f, "{}-name{name}", shade(colour)),
            Self::GoStone(colour) => write!(f, "{}-", shade(colour)),
            Self::Link(colour, way) => write!(f, "{}-link{way}", shade(colour)),
            Self::Neutral => write!(f, "neutral"),
            Self::Arrow => write!(f, "arrow"),
            Self::Crowned(colour) => write!(f, "{}-king", shade(colour)),
            Self::Ball => write!(f, "ball"),
            Self::Block(letter) => write!(f, "block-{}", safe(letter)),
            Self::Chessman(colour, letter) => write!(f, "{}{}", shade(colour), safe(letter)),
            Self::Facing(eighths) => write!(f, "facing{eighths}"),
            Self::Count(count) => write!(f, "count{count}"),
            Self::Score([first, second]) => write!(f, "score{first}_{second}"),
            Self::MarkedCell => write!(f, "mark"),
            Self::MarkedUnit(horizontal) => write!(f, "mark-{}", lie(horizontal)),
        }
    }
}

/// A diagram may hold any character, and XML may not.
fn printable(letter: char) -> char {
    if letter.is_alphanumeric() || letter.is_ascii_punctuation() { letter } else { '?' }
}

fn disc(shade: Shade, radius: u8) -> Markup {
    html! { circle r=(radius) fill=(shade.colours().0) stroke=(INK) stroke-width="1.2" {} }
}

fn lettering(letter: char, colour: &str) -> Markup {
    html! { text y="6" font-size="17" font-weight="bold" fill=(colour) { (printable(letter)) } }
}

/// A man that chess lacks is a counter with its letter.
fn chessman(shade: Shade, letter: char) -> Markup {
    let (body, detail) = shade.colours();
    html! {
        @if let Some((outline, lines)) = chessmen::outline(letter) {
            g stroke-width="1.3" stroke-linejoin="round" stroke-linecap="round" {
                path d=(outline) fill=(body) stroke=(INK) {}
                @if !lines.is_empty() { path d=(lines) fill="none" stroke=(detail) {} }
            }
        } @else {
            (disc(shade, 13))
            (lettering(letter, detail))
        }
    }
}

/// It shows round a piece that stands on it.
fn volcano(state: u8) -> Markup {
    let glow = ["#8b8378", "#f08a1d", "#3a3330"][usize::from(state)];
    html! {
        rect x="-18.5" y="-18.5" width="37" height="37" fill="none" stroke=(glow) stroke-width="3" {}
        path d="M-19 19l12-24q7 4 14 0l12 24z" fill="#77604f" stroke="#3a2c22" stroke-linejoin="round" {}
        @match state {
            0 => {},
            1 => path d="M-7-5q7 4 14 0l3-10-6 4-4-8-4 8-6-4z" fill="#f08a1d" stroke="#b4330f" stroke-linejoin="round" {},
            _ => path d="M-7-5q7 4 14 0l6 13-6-4-3 10-4-9-5 7-2-8-5 3z" fill="#c8401a" stroke="#3a2c22" stroke-linejoin="round" {},
        }
    }
}

fn along(horizontal: bool, drawn_flat: Markup) -> Markup {
    html! { g transform=[(!horizontal).then_some("rotate(90)")] { (drawn_flat) } }
}

/// A dashed outline on white, which shows on any ground and without colour.
fn alarm(half_width: i32, half_height: i32) -> Markup {
    let outline = |colour, width, dashes: Option<&str>| {
        html! {
            rect x=(-half_width) y=(-half_height) width=(2 * half_width) height=(2 * half_height) rx="7"
                fill="none" stroke=(colour) stroke-width=(width) stroke-dasharray=[dashes] {}
        }
    };
    html! { (outline("#fff", 5, None)) (outline(ALARM, 3, Some("6 3"))) }
}

impl Symbol {
    pub(super) fn draw(self) -> Markup {
        html! {
            @match self {
                Self::Pit => rect.rim x="-20" y="-20" width="40" height="40" fill=(RIM) {},
                Self::Frost => {
                    rect x="-20" y="-20" width="40" height="40" fill="#a9dcff" opacity=".65" {}
                    path d="M-20 0L0-20M-20 20L20-20M0 20L20 0" stroke="#fff" stroke-width="2" {}
                },
                Self::Volcano(state) => (volcano(state)),
                Self::Gap(horizontal) => (along(horizontal, html! {
                    path d="M-18-6l7 6-7 6zM18-6l-7 6 7 6z" fill="#1d5fa8" {}
                    path d="M-8 0h16" stroke="#1d5fa8" stroke-width="2" stroke-dasharray="2 2.7" {}
                })),
                Self::Wall(horizontal) => (along(horizontal, html! {
                    path d="M-20 0h40" stroke="#4a2a14" stroke-width="7" stroke-linecap="round" {}
                })),
                Self::Stone(shade) => (disc(shade, 15)),
                Self::Name(shade, name) => {
                    text y="4" font-size=(if name < 1000 { 12 } else { 10 }) fill=(shade.colours().1) { (name) }
                },
                Self::GoStone(shade) => (disc(shade, 19)),
                Self::Link(shade, way) => g transform={ "rotate(" (90 * u16::from(way)) ")" } {
                    path d="M0 0L20 20" stroke=(INK) stroke-width="9" {}
                    path d="M0 0L20.4 20.4" stroke=(shade.colours().0) stroke-width="6.6" {}
                },
                Self::Neutral => {
                    circle r="15" fill="#8fa3b8" stroke=(INK) stroke-width="1.2" {}
                    circle r="4" fill=(INK) {}
                },
                Self::Arrow => {
                    path d="M-10-10l20 20M10-10l-20 20" stroke="#8c2f12" stroke-width="6" stroke-linecap="round" {}
                },
                Self::Crowned(shade) => {
                    (disc(shade, 15))
                    path d="M-7 7h14l2.5-11-6 4L0-9l-3.5 9-6-4z" fill=(shade.colours().1) {}
                },
                Self::Ball => {
                    circle r="12" fill="#e2502a" stroke=(INK) stroke-width="1.2" {}
                    circle r="5" fill="none" stroke="#fff" stroke-width="2.5" {}
                },
                Self::Block(letter) => {
                    @let colour = BLOCK_COLOURS[(letter as usize).wrapping_sub('A' as usize) % BLOCK_COLOURS.len()];
                    rect x="-17" y="-17" width="34" height="34" rx="5" fill=(colour) stroke=(INK) stroke-width="1.2" {}
                    (lettering(letter, INK))
                },
                Self::Chessman(shade, letter) => (chessman(shade, letter)),
                Self::Facing(eighths) => {
                    path d="M0-20l6 9h-12z" fill="#1d5fa8" stroke="#fff" transform={ "rotate(" (45 * u16::from(eighths)) ")" } {}
                },
                Self::Count(count) => {
                    circle cx="12" cy="11" r="8" fill="#1d5fa8" stroke="#fff" {}
                    text x="12" y="15" font-size="11" font-weight="bold" fill="#fff" { (count) }
                },
                Self::Score([first, second]) => {
                    text.label y="5" font-size="15" font-weight="bold" fill=(LABEL) { (first) " – " (second) }
                },
                Self::MarkedCell => (alarm(18, 18)),
                Self::MarkedUnit(horizontal) => (along(horizontal, alarm(20, 8))),
            }
        }
    }
}
