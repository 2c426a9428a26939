//! The letters of pieces and files in each language.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::games::chess::rules::PieceFilter;

/// A set of alphabets, with a bit for each.
pub(in crate::games::chess) type Alphabets = u64;
pub(in crate::games::chess) const ALL: Alphabets = u64::MAX >> (64 - ALPHABETS.len());
pub(in crate::games::chess) const ENGLISH: Alphabets = 1;

pub(in crate::games::chess) struct Alphabet {
    pub name: &'static str,
    /// Knight, bishop, rook, queen, king and perhaps pawn. A letter with a Latin twin is that twin.
    pieces: &'static [&'static str],
    /// The letters of the files, if they go by the alphabet's order and not by their sound.
    pub files: &'static str,
}

macro_rules! alphabets {
    ($($name:literal: $($piece:literal)+ $(, $files:literal)?;)*) => {
        &[$(Alphabet { name: $name, pieces: &[$($piece),+], files: concat!($($files)?) }),*]
    };
}

/// Of languages with the same letters, one is named.
pub(in crate::games::chess) const ALPHABETS: &[Alphabet] = alphabets! {
    "English": "N" "B" "R" "Q" "K";
    "German": "S" "L" "T" "D" "K";
    "Dutch": "P" "L" "T" "D" "K";
    "French": "C" "F" "T" "D" "R";
    "Spanish": "C" "A" "T" "D" "R";
    "Portuguese": "C" "B" "T" "D" "R";
    "Romanian": "C" "N" "T" "D" "R";
    "Czech": "J" "S" "V" "D" "K";
    "Polish": "S" "G" "W" "H" "K";
    "Hungarian": "H" "F" "B" "V" "K";
    "Finnish": "R" "L" "T" "D" "K";
    "Estonian": "R" "O" "V" "L" "K";
    "Icelandic": "R" "B" "H" "D" "K";
    "Turkish": "A" "F" "K" "V" "Ş";
    "Azerbaijani": "A" "F" "T" "V" "Ş";
    "Latvian": "Z" "L" "T" "D" "K";
    "Lithuanian": "Ž" "R" "B" "V" "K";
    "Russian": "K" "C" "Л" "Ф" "Kp" "п";
    "Ukrainian": "K" "C" "T" "Ф" "Kp" "п";
    "Bulgarian": "K" "O" "T" "Д" "Ц" "п";
    "Serbian": "C" "Л" "T" "Д" "K" "П";
    "Macedonian": "K" "Л" "T" "Д" "Kp" "П";
    "Russian with files а to з": "K" "C" "Л" "Ф" "Kp" "п", "абвгдежз";
    "Bulgarian with files а to з": "K" "O" "T" "Д" "Ц" "п", "абвгдежз";
    "Greek": "I" "A" "Π" "B" "P" "Σ";
    "Indonesian": "K" "G" "B" "M" "R";
    "Vietnamese": "M" "T" "X" "H" "V";
    "Welsh": "M" "E" "C" "B" "T";
    "Irish": "D" "E" "C" "B" "R";
    "Basque": "Z" "A" "G" "D" "E";
    "Esperanto": "Ĉ" "K" "T" "D" "R";
    "Armenian": "Ձ" "Փ" "Ն" "Թ" "Ա";
    "Georgian": "მ" "კ" "ე" "ლ" "მფ";
    "Chinese": "马" "象" "车" "后" "王" "兵";
};

/// Cyrillic and Greek letters that look like Latin ones, and are typed for them.
const TWINS: [&str; 2] = ["АВЕКМНОРСТХрΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEKMHOPCTXpABEZHIKMNOPTX"];

/// The files in other scripts, where they go by sound or by looks.
const FILES: [&str; 3] = ["абцдефгх", "абсдефжх", "αβγδεζηθ"];

/// The Latin letter that a letter looks like, or else itself.
pub(super) fn latin(letter: char) -> char {
    let twin = || TWINS[0].chars().zip(TWINS[1].chars()).find(|(twin, _)| *twin == letter);
    (!letter.is_ascii()).then(twin).flatten().map_or(letter, |(_, latin)| latin)
}

/// The piece that a move's English letter names. With no letter it is a pawn.
pub(super) fn piece_named(letter: Option<char>) -> PieceFilter {
    letter.filter(|letter| *letter != 'P').map_or(PieceFilter::Pawn, PieceFilter::Letter)
}

/// The usual ways to write a piece: the figurines, and each capital in Latin or Cyrillic letters.
pub(in crate::games::chess) fn signs() -> impl Iterator<Item = String> {
    let cyrillic = |letter| TWINS[0].chars().find(|twin| latin(*twin) == letter).unwrap_or(letter);
    let names = ALPHABETS.iter().flat_map(|alphabet| &alphabet.pieces[..5]);
    let spellings =
        names.flat_map(move |name| [name.to_string(), name.chars().map(cyrillic).collect()]);
    spellings.chain(('♔'..='♟').map(String::from))
}

/// For each name that some piece has, its first letter and the alphabets in which that piece has it.
static NAMES: LazyLock<Vec<(char, Alphabets)>> = LazyLock::new(|| {
    let mut names = BTreeMap::new();
    for (index, alphabet) in ALPHABETS.iter().enumerate() {
        for piece in alphabet.pieces.iter().enumerate() {
            *names.entry(piece).or_default() |= 1 << index;
        }
    }
    names.into_iter().filter_map(|((_, name), set)| Some((name.chars().next()?, set))).collect()
});

/// The alphabets that have the same pieces as this one for a text that begins with a letter.
pub(super) fn with_same_pieces(alphabet: u8, letter: char) -> Alphabets {
    let letter = latin(letter);
    let sets = NAMES.iter().filter(|(first, _)| *first == letter);
    sets.fold(ALL, |same, (_, set)| same & if set >> alphabet & 1 == 1 { *set } else { !set })
}

impl Alphabet {
    pub fn with_same_files(&self) -> Alphabets {
        ALPHABETS.iter().rfold(0, |same, other| same << 1 | u64::from(other.files == self.files))
    }

    /// The English letter of the piece whose name begins a text, and the rest of the text.
    pub fn piece<'t>(&self, text: &'t str) -> Option<(&'t str, char)> {
        let after = |name: &str| {
            let mut letters = text.chars();
            name.chars().all(|it| letters.next().map(latin) == Some(it)).then_some(letters.as_str())
        };
        // The king comes before the knight, as `Kp` begins with `K`.
        let named = self.pieces.iter().zip(['N', 'B', 'R', 'Q', 'K', 'P']).rev();
        named.chain([(&"P", 'P')]).find_map(|(name, english)| Some((after(name)?, english)))
    }

    /// The file, from 0, that a letter of another script names.
    pub fn file(&self, letter: char) -> Option<usize> {
        [self.files]
            .iter()
            .chain(&FILES)
            .find_map(|files| files.chars().position(|it| it == letter))
    }
}
