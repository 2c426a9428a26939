//! Who plays which colour, and the words of a chicken opening, which [`TurnOrder`] explains.

use super::{Refusal, TurnCounter, TurnOrder, is_player_name};
use crate::record::{Seat, rule};

/// What a player may declare for, to end a chicken opening.
#[derive(Clone, Copy, Default)]
pub(crate) struct Declaration {
    /// The words for the only side that can be taken, its proper name first. There are none in a
    /// game whose notation has no declarations.
    pub sides: &'static [&'static str],
    /// Whether column heads are players' names, which a declaration may then cite.
    pub names_players: bool,
}

impl TurnOrder {
    /// The colour that is played now. Colour 0 is the first player's, or in a chicken game the
    /// one that both play until one of them declares for it.
    pub fn colour(&self, counter: TurnCounter) -> usize {
        self.seat_of_colour(counter, 0).map_or(0, |seat| usize::from(seat != counter.seat()))
    }

    /// Who has a colour; nobody has during a chicken opening.
    pub fn seat_of_colour(&self, counter: TurnCounter, colour: usize) -> Option<Seat> {
        let holder = if self.chicken { counter.declarer()? } else { Seat::First };
        Some(if colour == 0 { holder } else { holder.other() })
    }

    /// The name of each seat's colour, where that is settled.
    pub fn sides(
        &self,
        counter: TurnCounter,
        names: [&'static str; 2],
    ) -> [Option<&'static str>; 2] {
        match self.seat_of_colour(counter, 0) {
            Some(Seat::First) => names.map(Some),
            Some(Seat::Second) => [Some(names[1]), Some(names[0])],
            None => [None; 2],
        }
    }
}

impl Refusal {
    pub fn late_declaration() -> Self {
        Self::illegal(rule::DECLARATION, "a declaration is a whole turn")
    }
}

/// The name in `J takes x`.
pub(super) fn declarer_named(text: &str) -> Option<&str> {
    let mut words = text.split_whitespace();
    let (name, _verb) = (words.next()?, words.next()?);
    (!["I", "adopt", "second"].contains(&name) && is_player_name(name)).then_some(name)
}

/// Whether a turn's text declares: `BLOCK`, `I Block!`, `J takes`, `B takes black.`, `2nd player takes`,
/// `adopt`.
pub(crate) fn is_declaration(text: &str) -> bool {
    let is = |word: &str, wanted: &[&str]| {
        let word = word.trim_end_matches(['!', '?', '.', ',']);
        wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted))
    };
    let name = |word: &str| {
        word.chars().all(|c| c.is_alphabetic() || ".!?,".contains(c))
            && word.starts_with(char::is_alphabetic)
            && !is(word, &["block"])
    };
    let text = ["1st ", "2nd ", "first ", "second "]
        .iter()
        .find_map(|seat| text.strip_prefix(seat).filter(|rest| rest.starts_with("player ")))
        .unwrap_or(text);
    let mut words = text.split_whitespace();
    match [words.next(), words.next(), words.next(), words.next()] {
        [Some(verb), None, ..] => is(verb, &["block", "adopt"]),
        [Some(who), Some(verb), None, _] => {
            name(who) && is(verb, &["takes", "take", "block", "blocks"])
        }
        [Some(who), Some(verb), Some(side), None] => {
            name(who)
                && is(verb, &["takes", "take"])
                && is(side, &["x", "o", "black", "white", "blocker"])
        }
        _ => false,
    }
}
