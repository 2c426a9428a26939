//! The numeric notation of correspondence chess: `5254` is e2-e4, and `27181` is b7xa8=Q.

use super::Grammar;
use super::lexer::Lexer;
use super::san::San;
use crate::games::chess::rules::Chess;
use crate::games::core::{Played, Search};

#[derive(Clone, Copy)]
pub(super) struct Numeric;

impl Grammar for Numeric {
    type Written = <San as Grammar>::Written;

    fn name(self, _: &Chess) -> &'static str {
        "numeric"
    }

    fn expected(self, _: &Chess) -> &'static str {
        "four digits such as `5254`, and a fifth for promotion"
    }

    fn parse(self, lexer: Lexer, word: &str) -> Option<Self::Written> {
        let digits = word.trim_end_matches(['!', '?', '+', '#']);
        if !(4..=5).contains(&digits.len()) {
            return None;
        }
        let meanings = ["abcdefgh", "12345678", "abcdefgh", "12345678", "qrbn"];
        let letter =
            |(digit, letters): (u8, &str)| letters.chars().nth(digit.checked_sub(b'1')?.into());
        let cells: String = digits.bytes().zip(meanings).map(letter).collect::<Option<_>>()?;
        San.parse(lexer, &(cells + &word[digits.len()..]))
    }

    fn resolve(self, search: &mut Search<Chess>, written: &Self::Written) -> Played<Chess> {
        San.resolve(search, written)
    }
}
