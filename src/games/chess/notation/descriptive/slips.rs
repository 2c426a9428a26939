//! What a misprinted move may have been, in the spelling of its own book.

/// The words that a printer takes for each other. A longer one comes before its own beginning.
const KINDS: [&[&str]; 6] = [
    &["King", "Queen", "Rook", "Bishop", "Knight", "Pawn"],
    &["sq", "2d", "3d", "4th", "5th", "6th", "7th", "8th"],
    &["Kt", "K", "Q", "R", "B", "P"],
    &["N", "K", "Q", "R", "B", "P"],
    &["1", "2", "3", "4", "5", "6", "7", "8"],
    &["a", "b", "c", "d", "e", "f", "g", "h"],
];
const JOINTS: [(&str, &str); 4] =
    [("-", "x"), ("x", "-"), (" to ", " takes "), (" takes ", " to ")];

/// The texts with one name, rank or joint changed, or with one name left out or put in.
pub(super) fn respellings(text: &str, knight: &str) -> Vec<String> {
    let kinds = KINDS.iter().filter(|kind| !["Kt", "N"].contains(&kind[0]) || kind[0] == knight);
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(next) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let word =
            |kind: &&'static [&str]| Some((*kind, *kind.iter().find(|it| rest.starts_with(**it))?));
        let Some((kind, old)) = kinds.clone().find_map(word) else {
            at += next.len_utf8();
            continue;
        };
        let after = &rest[old.len()..];
        found.extend(kind.iter().map(|new| [before, new, after].concat()));
        if old.starts_with(char::is_uppercase) {
            let tail = after.len() - after.trim_start_matches(['.', ' ', '\'', 's']).len();
            let gap = if after.starts_with("'s ") { ". " } else { &after[..tail] };
            found.push([before, &after[tail..]].concat());
            found.extend(["K", "Q"].map(|wing| [before, wing, gap, rest].concat()));
        }
        at += old.len();
    }
    found.extend(JOINTS.iter().map(|(old, new)| text.replacen(old, new, 1)));
    found
}
