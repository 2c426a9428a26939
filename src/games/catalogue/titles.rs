//! Which name a title holds. The whole name must be known: `Lantern Chess` is not `chess`.

/// Words that are never part of a name.
const LINKS: &[&str] = &["a", "an", "the", "another", "some", "our", "my", "re", "fwd", "fw"];

/// Ways and places to play a game by its usual rules, and those who do.
const SETTINGS: &[&str] = &[
    "blitz",
    "bullet",
    "rapid",
    "speed",
    "classical",
    "correspondence",
    "postal",
    "email",
    "online",
    "internet",
    "computer",
    "daily",
    "blindfold",
    "simultaneous",
    "club",
    "school",
    "scholastic",
    "college",
    "junior",
    "youth",
    "senior",
    "amateur",
    "professional",
    "womens",
];

/// What is shown of a game.
const SHOWINGS: &[&str] = &[
    "example",
    "examples",
    "sample",
    "samples",
    "game",
    "games",
    "match",
    "matches",
    "rematch",
    "record",
    "records",
    "rules",
    "tournament",
    "championship",
];

/// Words that may go with a showing. Without one they are part of a name, as in `Quick Chess`.
const DESCRIPTIONS: &[&str] = &[
    "yet",
    "one",
    "more",
    "of",
    "at",
    "in",
    "here",
    "is",
    "quick",
    "short",
    "complete",
    "full",
    "played",
    "annotated",
    "new",
    "first",
    "second",
    "third",
    "final",
];

/// The letters and digits of a name, in lower case.
pub(crate) fn key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    for letter in name.chars().filter(|c| c.is_alphanumeric()) {
        match letter.is_ascii() {
            true => key.push(letter.to_ascii_lowercase()),
            false => key.extend(letter.to_lowercase()),
        }
    }
    key
}

fn words_of(text: &str) -> Vec<String> {
    text.split_whitespace().map(key).filter(|word| !word.is_empty()).collect()
}

/// The keys of a name with fewer and fewer of the words around it.
fn trimmed(name: &str) -> Vec<String> {
    let words = words_of(name);
    let is_shown = words.iter().any(|word| SHOWINGS.contains(&&**word));
    let is_filler = |word: &&String| {
        let is_year = matches!(word.parse(), Ok(1900..=2100u32));
        LINKS.contains(&word.as_str())
            || SETTINGS.contains(&word.as_str())
            || SHOWINGS.contains(&word.as_str())
            || is_shown && (is_year || DESCRIPTIONS.contains(&word.as_str()))
    };
    let leading = words.iter().take_while(is_filler).count();
    // `POC game 10` counts games, but `Chess 960` is a name.
    let counts = matches!(&words[..], [.., before, last] if is_filler(&before) && last.parse::<u32>().is_ok());
    let trailing =
        usize::from(counts) + words.iter().rev().skip(counts.into()).take_while(is_filler).count();
    let mut keys = Vec::new();
    for start in 0..=leading.min(6) {
        for end in (start + 1..=words.len()).rev().take(trailing.min(4) + 1) {
            keys.push(words[start..end].concat());
        }
    }
    keys
}

/// A title without the remarks that follow its name: `Torax (part II)`, `Hexma, a sample game 2`.
pub(crate) fn bare(title: &str) -> String {
    let remark = [" (", " [", " - ", " – "].iter().filter_map(|mark| title.find(mark)).min();
    let words: Vec<&str> = title[..remark.unwrap_or(title.len())].split_whitespace().collect();
    let is_in =
        |lists: &[&[&str]], word: &str| lists.iter().any(|list| list.contains(&&*key(word)));
    let is_filler = |word: &&&str| {
        is_in(&[LINKS, SHOWINGS, DESCRIPTIONS], word) || key(word).parse::<u32>().is_ok()
    };
    let tail = words.len() - words.iter().skip(1).rev().take_while(is_filler).count();
    // A number is part of the name, unless it counts games.
    let is_shown = words[tail..].iter().any(|word| is_in(&[SHOWINGS], word));
    let end = (tail..words.len()).find(|at| is_shown && !words[*at].starts_with(char::is_numeric));
    words[..end.unwrap_or(words.len())].join(" ").trim_end_matches([',', ':']).to_owned()
}

/// Whether what follows a name is about the record or its players, and not about the rules.
fn is_harmless(addition: &str) -> bool {
    let words = words_of(addition);
    let is_about_play = |word: &String| {
        word != "rules" && SHOWINGS.contains(&&**word)
            || ["by", "v", "vs", "copyright"].contains(&&**word)
    };
    words.iter().any(is_about_play)
        || addition.trim_start_matches([' ', '-']).contains(" - ")
        || words.iter().all(|word| word.len() < 3 || word == "rules" || word.parse::<u32>().is_ok())
}

/// The keys that a title may stand for, the most literal first, each with whether it leaves out
/// nothing that could make the title another game's.
pub(super) fn readings(title: &str) -> impl Iterator<Item = (String, bool)> {
    let counted = title.split_once(": ").filter(|(count, _)| {
        matches!(&words_of(count)[..], [part, number] if SHOWINGS.contains(&&**part) && number.parse::<u32>().is_ok())
    });
    let mut names = vec![(title.to_owned(), true)];
    for title in [title].into_iter().chain(counted.map(|(_, rest)| rest)) {
        let marks = ["(", "[", ":", ",", "#", " - ", " – ", " | ", " by "];
        let mut cuts: Vec<usize> = marks.iter().filter_map(|mark| title.find(mark)).collect();
        cuts.sort_unstable();
        for (name, addition) in cuts.into_iter().rev().map(|at| title.split_at(at)) {
            // `Progressive Chess (Italian rules)` names the game back to front.
            if let [kind] | [kind, _] = &words_of(addition)[..] {
                names.push((format!("{kind}{}", key(name)), true));
            }
            names.push((name.to_owned(), is_harmless(addition)));
            // Before the players, a number counts games: `Magnetic 1: J - C`.
            if let Some((name, number)) = name.rsplit_once(' ')
                && number.parse::<u8>().is_ok()
                && addition.starts_with(':')
                && addition.contains(" - ")
            {
                names.push((name.to_owned(), true));
            }
        }
    }
    names.extend(counted.map(|(_, rest)| (rest.to_owned(), true)));
    names
        .into_iter()
        .flat_map(|(name, is_whole)| trimmed(&name).into_iter().map(move |key| (key, is_whole)))
        // One letter is an initial or a glyph far more often than the game of Y.
        .filter(|(key, _)| key.len() > 1)
}
