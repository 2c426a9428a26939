//! Names as a search compares them, in `--tag` and in the index of a site.

use unicode_normalization::UnicodeNormalization;

/// Letters that Unicode does not decompose into a plain letter and an accent, and the curly apostrophe.
pub(super) const PLAIN_LETTERS: [(char, &str); 11] = [
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('ø', "o"),
    ('ł', "l"),
    ('đ', "d"),
    ('ð', "d"),
    ('þ', "th"),
    ('ħ', "h"),
    ('ı', "i"),
    ('’', "'"),
];

/// In lower case, without accents.
pub(crate) fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let bare = text.nfkd().flat_map(char::to_lowercase).filter(|c| !is_accent(c)).nfc();
    bare.fold(String::new(), |mut folded, c| {
        match PLAIN_LETTERS.iter().find(|(letter, _)| *letter == c) {
            Some((_, plain)) => folded.push_str(plain),
            None => folded.push(c),
        }
        folded
    })
}
