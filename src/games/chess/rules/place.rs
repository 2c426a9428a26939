//! Where a written move says that a piece stands or goes.

use crate::board::column_letter;
use crate::games::core::listed;

/// The cells on any of some files and any of some ranks, with a bit for each from 0. Algebraic
/// notation names one or all; `B4` in descriptive notation is on either of two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::chess) struct Place {
    pub files: u64,
    pub ranks: u64,
}

/// The file and rank on which a promoted piece is put, if a move names them. Patterns are copied
/// often, and this is far smaller than a [`Place`].
pub(in crate::games::chess) type Placing = Option<(u8, u8)>;

const ALL: u64 = u64::MAX;

impl Default for Place {
    fn default() -> Self {
        Self { files: ALL, ranks: ALL }
    }
}

fn only(set: u64) -> Option<i32> {
    set.is_power_of_two().then_some(set.trailing_zeros() as i32)
}

/// The names of a set's members, or no names for the set of all.
fn names(set: u64, name: fn(i32) -> String) -> Vec<String> {
    (0..64).filter(|at| set != ALL && set >> at & 1 == 1).map(name).collect()
}

impl Place {
    pub fn on_file(file: u8) -> Self {
        Self { files: 1 << file, ranks: ALL }
    }

    pub fn on_rank(rank: u8) -> Self {
        Self { files: ALL, ranks: 1 << rank }
    }

    pub fn at((x, y): (i32, i32)) -> Self {
        Self { files: 1 << x, ranks: 1 << y }
    }

    /// The cells that are in both.
    pub fn and(self, other: Self) -> Self {
        Self { files: self.files & other.files, ranks: self.ranks & other.ranks }
    }

    /// The same files, on any rank.
    pub fn its_files(self) -> Self {
        Self { ranks: ALL, ..self }
    }

    pub fn its_ranks(self) -> Self {
        Self { files: ALL, ..self }
    }

    #[inline]
    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        self.files >> x & self.ranks >> y & 1 == 1
    }

    pub fn names_file(self) -> bool {
        self.files != ALL
    }

    pub fn names_rank(self) -> bool {
        self.ranks != ALL
    }

    #[inline]
    pub fn xy(self) -> Option<(i32, i32)> {
        only(self.files).zip(only(self.ranks))
    }

    pub fn as_placing(self) -> Placing {
        self.xy().map(|(x, y)| (x as u8, y as u8))
    }

    #[inline]
    pub fn is_cell(self) -> bool {
        self.files.is_power_of_two() && self.ranks.is_power_of_two()
    }

    #[inline]
    pub fn is_anywhere(self) -> bool {
        self.files & self.ranks == ALL
    }

    /// As a move spells it: `e4`, `e`, `4` or nothing. Several are listed: `c4 or f4`.
    pub fn text(self) -> String {
        let files = names(self.files, |x| column_letter(x).to_string());
        let ranks = names(self.ranks, |y| (y + 1).to_string());
        if files.is_empty() || ranks.is_empty() {
            return listed(&[files, ranks].concat(), "or");
        }
        let cells =
            files.iter().flat_map(|file| ranks.iter().map(move |rank| format!("{file}{rank}")));
        listed(&cells.collect::<Vec<_>>(), "or")
    }

    /// As a message names it.
    pub fn phrase(self) -> String {
        match (self.names_file(), self.names_rank()) {
            (true, false) => format!("the {}-file", self.text()),
            (false, true) => format!("rank {}", self.text()),
            _ => self.text(),
        }
    }
}
