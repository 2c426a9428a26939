//! Which form of a message is read, where it has several.

use crate::input::Page;

/// How much of a text may be moves.
#[derive(Clone, Copy, Default)]
pub(super) struct Fullness {
    digits: usize,
    /// Letters that a digit follows.
    cells: usize,
}

impl Fullness {
    pub fn of<'a>(pages: impl Iterator<Item = &'a Page>) -> Self {
        let is_address =
            |word: &&str| word.contains("://") || word.contains('@') && word.len() > 12;
        let words = pages.flat_map(|page| page.text.split_whitespace());
        words.filter(|word| !is_address(word)).map(str::as_bytes).fold(
            Self::default(),
            |sum, word| {
                let is_cell =
                    |pair: &&[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
                Self {
                    digits: sum.digits + word.iter().filter(|byte| byte.is_ascii_digit()).count(),
                    cells: sum.cells + word.windows(2).filter(is_cell).count(),
                }
            },
        )
    }

    /// Whether the other form is a stub or a preview of this one. Digits count as well as cells,
    /// since some notations have no letters.
    pub fn exceeds(self, other: Self) -> bool {
        self.cells > other.cells || self.digits > 2 * other.digits + 3
    }
}
