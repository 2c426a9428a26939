//! Which name a title holds. The whole name must be known: `Lantern Chess` is not `chess`.

/// Words that say what is shown of a game, and are no part of its name.
const FILLER: &[&str] = &[
    "a", "an", "the", "another", "yet", "one", "more", "some", "our", "my", "of", "at", "in",
    "example", "examples", "sample", "samples", "game", "games", "match", "matches", "quick",
    "short", "complete", "full", "record", "records", "played", "new", "first", "second", "final",
    "rules", "re", "fwd", "fw",
];

/// The letters and digits of a name, in lower case.
pub(super) fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The keys that a title may stand for, the most literal first.
pub(super) fn readings(title: &str) -> impl Iterator<Item = String> {
    let before = |stop: &[char]| title.split(stop).next().unwrap_or(title);
    [title, before(&['(', '[']), before(&['(', '[', ':', ',', '#'])].into_iter().flat_map(|name| {
        let words: Vec<String> = name.split_whitespace().map(key).filter(|word| !word.is_empty()).collect();
        let is_filler = |word: &&String| FILLER.contains(&word.as_str());
        let leading = words.iter().take_while(is_filler).count();
        // `POC game 10` counts games, but `Chess 960` is a name.
        let counts = matches!(&words[..], [.., before, last] if is_filler(&before) && last.parse::<u32>().is_ok());
        let trailing = usize::from(counts) + words.iter().rev().skip(counts.into()).take_while(is_filler).count();
        let mut keys = Vec::new();
        for start in 0..=leading.min(4) {
            for end in (start + 1..=words.len()).rev().take(trailing.min(4) + 1) {
                keys.push(words[start..end].concat());
            }
        }
        keys
    })
}
