//! The chessboards of books, with a box for each cell and a sign for each colour: `| R*| N |`,
//! `| #R |^Kt |`.

const SIDE: usize = 8;

/// What stands before a rank's boxes, and the boxes. Only its number may stand after them.
fn boxes(line: &str) -> Option<(&str, Vec<&str>)> {
    let (label, rest) = line.split_once('|')?;
    let (inside, after) = rest.rsplit_once('|')?;
    let boxes: Vec<&str> = inside.split('|').take(2 * SIDE).map(str::trim).collect();
    let is_bare = label.trim().len() <= 1 && after.trim().len() <= 1;
    (is_bare && boxes.len().abs_diff(SIDE) <= 1).then_some((label.trim(), boxes))
}

/// The letter of a box's man, in lower case for Black, and whether a sign gives its colour.
fn man(text: &str) -> Option<(char, bool)> {
    let name = text.trim_matches(['*', '#', '^', ' ']);
    let letter = match name {
        "Kt" | "KT" | "S" => 'N',
        _ => name.parse().ok().filter(|letter| "KQRBNP".contains(*letter))?,
    };
    let is_black = text.contains(['*', '#']);
    Some((if is_black { letter.to_ascii_lowercase() } else { letter }, name != text))
}

pub(crate) fn is_boxed_rank(line: &str) -> bool {
    boxes(line).is_some()
}

/// The ranks with one glyph for each cell, after their numbers, if the lines are such a board.
pub(crate) fn boxed_ranks<T: AsRef<str>>(lines: &[T]) -> Option<Vec<String>> {
    let ranks: Vec<_> = lines.iter().filter_map(|line| boxes(line.as_ref())).collect();
    let mut men = ranks.iter().flat_map(|(_, boxes)| boxes).filter_map(|text| man(text));
    let glyph = |text: &&str| match man(text) {
        Some((letter, _)) => letter,
        None if text.chars().all(|c| matches!(c, '.' | ':' | '/' | '#' | ' ')) => '.',
        None => '?',
    };
    let rank = |(label, boxes): &(&str, Vec<&str>)| {
        format!("{label} {}", boxes.iter().map(glyph).collect::<String>())
    };
    men.any(|(_, is_signed)| is_signed).then(|| ranks.iter().map(rank).collect())
}
