//! What SGF's moves and set-up come to, and the words for that in a turn's text.

use super::Kind;
use crate::games::core::{STONES, words_of};

pub(crate) const PASS: &str = "pass";
pub(crate) const SWAP_PIECES: &str = "swap-pieces";
pub(crate) const SWAP_SIDES: &str = "swap-sides";
/// It opens a turn that follows a resignation, which the referee then refuses.
pub(crate) const RESIGN: &str = "resign";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Colour {
    Black,
    White,
}

impl Colour {
    pub fn other(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }

    /// `B` or `W`.
    pub fn name(self) -> &'static str {
        ["B", "W"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Black, Self::White].into_iter().find(|colour| colour.name() == name)
    }

    /// `x` or `o`.
    pub fn stone(self) -> char {
        STONES[self as usize]
    }

    pub fn of_stone(stone: &str) -> Option<Self> {
        [Self::Black, Self::White].into_iter().find(|colour| stone.parse() == Ok(colour.stone()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// A cell's name, `pass` or a swap. A point off the board keeps its two letters, and what is
    /// no move at all keeps its brackets.
    Play(Colour, String),
    /// A stone set up on a cell, or the cell cleared.
    Put(Option<Colour>, String),
    ToPlay(Colour),
}

/// The property that sets up stones of a colour, or clears cells.
pub(crate) fn setup_name(colour: Option<Colour>) -> &'static str {
    colour.map_or("AE", |colour| ["AB", "AW"][colour as usize])
}

pub(crate) fn setup_colour(name: &str) -> Option<Option<Colour>> {
    [Some(Colour::Black), Some(Colour::White), None].into_iter().find(|it| setup_name(*it) == name)
}

/// Tracks whose move is due. A turn's text names a colour only if it is not due, or after set-up.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    kind: Kind,
    pub due: Colour,
    follows_setup: bool,
}

impl Order {
    pub fn new(kind: Kind, due: Colour) -> Self {
        Self { kind, due, follows_setup: false }
    }

    fn follow(&mut self, step: &Step) {
        let Step::Play(colour, word) = step else { return self.follows_setup = true };
        let stays = self.kind == Kind::Connect6 || word == SWAP_SIDES || word == RESIGN;
        (self.due, self.follows_setup) = (if stays { *colour } else { colour.other() }, false);
    }

    pub fn end_turn(&mut self) {
        if self.kind == Kind::Connect6 {
            self.due = self.due.other();
        }
    }

    /// Appends the word for the next step of a turn.
    pub fn write(&mut self, step: &Step, text: &mut String) {
        match step {
            Step::Play(colour, word) => {
                // On a page, a bare `pass` in a game without passes has a fault of its own.
                let is_foreign = word == RESIGN
                    || word == PASS && matches!(self.kind, Kind::Gomoku | Kind::Connect6);
                if *colour != self.due || self.follows_setup || is_foreign {
                    text.extend([colour.stone(), ':']);
                }
                text.push_str(word);
            }
            Step::Put(colour, cell) => {
                text.extend([colour.map_or('e', Colour::stone), '+']);
                text.push_str(cell);
            }
            Step::ToPlay(colour) => text.extend([colour.stone(), '+']),
        }
        self.follow(step);
    }

    /// Takes the next step of a turn, whose colour is the one due unless it is given.
    pub fn play(&mut self, colour: Option<Colour>, word: &str) -> Step {
        let step = Step::Play(colour.unwrap_or(self.due), word.to_owned());
        self.follow(&step);
        step
    }

    /// The steps of a turn's text.
    pub fn read(&mut self, text: &str) -> Vec<Step> {
        let mut steps = Vec::new();
        for (_, word) in words_of(text) {
            let (stone, rest) = word.split_at_checked(1).unwrap_or_default();
            let colour = Colour::of_stone(stone);
            steps.push(match (rest.split_at_checked(1), colour) {
                (Some(("+", "")), Some(colour)) => Step::ToPlay(colour),
                (Some(("+", cell)), _) if colour.is_some() || stone == "e" => {
                    Step::Put(colour, cell.to_owned())
                }
                (Some((":", word)), Some(_)) => self.play(colour, word),
                _ => self.play(None, word),
            });
        }
        steps
    }
}
