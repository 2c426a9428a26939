//! Pieces' letters and figurines, and which alphabets a game's signs leave open.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::board::Role;
use crate::games::chess::notation::{ALL, ALPHABETS, Alphabets, ENGLISH, figurine, signs};

struct Sign {
    /// What it is in each alphabet.
    roles: [Option<Role>; ALPHABETS.len()],
    /// For each role, the alphabets in which it is that.
    meanings: [Alphabets; 6],
    known_in: Alphabets,
    /// Whether it is a capital of another script, which is English only by its looks.
    is_twin: bool,
}

impl Sign {
    fn new(text: &str) -> Self {
        let roles: [_; ALPHABETS.len()] = std::array::from_fn(|alphabet| {
            let named = ALPHABETS[alphabet].piece(text).filter(|(rest, _)| rest.is_empty());
            let letter = text.parse().ok().and_then(figurine).or(named.map(|(_, letter)| letter));
            Role::of_capital(letter? as u8)
        });
        let meanings = Role::ALL
            .map(|role| roles.iter().rfold(0, |set, it| set << 1 | u64::from(*it == Some(role))));
        let is_twin = text.starts_with(|c: char| c.is_uppercase() && !c.is_ascii());
        Self { roles, meanings, known_in: meanings.iter().sum(), is_twin }
    }
}

static CAPITALS: LazyLock<[Sign; 26]> = LazyLock::new(|| {
    std::array::from_fn(|index| Sign::new(&char::from(b'A' + index as u8).to_string()))
});

/// The signs that are not ASCII, sorted by their bytes as a little-endian word.
static OTHERS: LazyLock<(Vec<u64>, Vec<Sign>)> = LazyLock::new(|| {
    let key = |text: &str| text.bytes().rfold(0, |word, byte| word << 8 | u64::from(byte));
    let others = signs().filter(|text| !text.is_ascii()).map(|text| (key(&text), Sign::new(&text)));
    others.collect::<BTreeMap<_, _>>().into_iter().unzip()
});

/// The sign that begins a word of eight bytes, and its length.
#[inline]
fn sign_in(word: u64) -> Option<(&'static Sign, usize)> {
    if let letter @ b'A'..=b'Z' = word as u8 {
        return Some((&CAPITALS[usize::from(letter - b'A')], 1));
    }
    let length = (!word & 0x8080_8080_8080_8080 | 1 << 63).trailing_zeros() / 8;
    let (keys, signs) = &*OTHERS;
    let index = keys.binary_search(&(word & ((1 << (8 * length)) - 1))).ok()?;
    Some((&signs[index], length as usize))
}

/// One reading of a game in one alphabet.
pub(crate) struct Letters {
    alphabet: usize,
    /// The alphabets that have every sign of the main line so far.
    fitting: Alphabets,
    /// Those in which the main line so far is the same moves.
    agreeing: Alphabets,
    /// Likewise for the variations.
    agreeing_aside: Alphabets,
    has_twins: bool,
    pub is_ascii: bool,
    /// Whether the next signs stand in a variation.
    pub is_aside: bool,
}

impl Letters {
    pub fn new(alphabet: usize) -> Self {
        Self {
            alphabet,
            fitting: ALL,
            agreeing: ALL,
            agreeing_aside: ALL,
            has_twins: false,
            is_ascii: true,
            is_aside: false,
        }
    }

    /// The piece whose sign begins a word, if this alphabet has it, and the sign's length.
    #[inline]
    pub(super) fn read(&mut self, word: u64) -> Option<(Option<Role>, usize)> {
        let (sign, length) = sign_in(word)?;
        let role = sign.roles[self.alphabet];
        self.agree(role.map_or(!sign.known_in, |role| sign.meanings[role as usize]));
        self.is_ascii &= length == 1;
        if !self.is_aside {
            self.fitting &= sign.known_in;
            self.has_twins |= sign.is_twin;
        }
        Some((role, length))
    }

    /// The `q` of `e7e8q`, which other alphabets may read in their own way.
    pub(super) fn read_small(&mut self, letter: u8) -> Option<Role> {
        self.agree(ENGLISH);
        Role::of_capital(letter.to_ascii_uppercase()).filter(|_| self.alphabet == 0)
    }

    fn agree(&mut self, alphabets: Alphabets) {
        *(if self.is_aside { &mut self.agreeing_aside } else { &mut self.agreeing }) &= alphabets;
    }

    /// Whether the signs were English letters alone.
    pub fn is_plain(&self) -> bool {
        self.alphabet == 0 && self.is_ascii
    }
}

/// How a game fares in one alphabet.
pub(crate) enum Fate {
    Legal,
    /// A move of the main line is surely illegal, or has a sign that the alphabet lacks.
    Refuted,
    Unsure,
}

/// The alphabet in which the general engine would read a game, if the game is legal in it and in no
/// other that means other moves. `play` is tried first with `guess`, and last with the one found.
pub(crate) fn find_alphabet(
    guess: usize,
    mut play: impl FnMut(&mut Letters) -> Fate,
) -> Option<usize> {
    let (mut open, mut letters, mut found) = (ALL, Letters::new(guess), None);
    loop {
        match play(&mut letters) {
            Fate::Legal if found.is_none() => {
                // The first alphabet that plays the main line reads the variations too.
                let first = letters.agreeing & letters.agreeing.wrapping_neg();
                let is_english = letters.fitting & ENGLISH != 0 && !letters.has_twins;
                if letters.agreeing_aside & first == 0 || is_english && first != ENGLISH {
                    return None;
                }
                found = Some(letters.alphabet);
                open = if is_english { 0 } else { open };
            }
            Fate::Refuted => {}
            Fate::Legal | Fate::Unsure => return None,
        }
        open &= letters.fitting & !letters.agreeing & !(1 << letters.alphabet);
        if open == 0 {
            break;
        }
        letters = Letters::new(open.trailing_zeros() as usize);
    }
    found.filter(|found| {
        *found == letters.alphabet || matches!(play(&mut Letters::new(*found)), Fate::Legal)
    })
}
