//! A FEN as a drawing of one line. Like any drawing, it need not be a possible position, and unlike
//! a [`super::Placing`] it may be ragged.

use crate::record::offset_in;

/// The text from its FEN on, if the drawing is one line that has one among its first words.
pub(crate) fn fen_in(lines: &[String]) -> Option<&str> {
    let [line] = lines else { return None };
    let is_placement = |word: &&str| {
        word.matches('/').count() >= 3
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "/*()[]~-".contains(c))
    };
    let placement = line.split(is_separator).take(12).find(is_placement)?;
    Some(&line[offset_in(line.as_str(), placement)..])
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | ';')
}

/// The ranks of a FEN as rows of glyphs, for a board of this height. Pockets are left out.
pub(super) fn ranks_of(fen: &str, height: usize) -> Vec<String> {
    let row = |mut rest: &str| {
        let mut glyphs = String::new();
        while let Some(first) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count().min(2);
            match (rest[..digits].parse(), first) {
                (Ok(empty), _) => glyphs += &". ".repeat(empty),
                (_, '(') => rest = &rest[rest.find(')').unwrap_or(0)..],
                (_, '[') => break,
                (_, '~') => {}
                _ => glyphs.extend([first, ' ']),
            }
            rest = &rest[digits.max(1)..];
        }
        glyphs
    };
    let mut ranks: Vec<&str> =
        fen.split(is_separator).take(1).flat_map(|it| it.split('/')).collect();
    let is_pocket = |rank: &str| rank.chars().all(|c| c.is_alphabetic() && !"Kk".contains(c));
    if ranks.len() == height + 1 && is_pocket(ranks[height]) {
        ranks.pop();
    }
    ranks.into_iter().map(row).collect()
}
