//! What a short line names, going by its words: a game, an event, players, a date or an author.

use super::Lexicon;
use super::evidence::{EVIDENCE, WordList};

/// The words of a name, and what they say of it.
pub(super) struct Name<'a> {
    pub text: &'a str,
    /// In lower case, less single letters and words such as `of`.
    pub words: Vec<String>,
}

impl<'a> Name<'a> {
    /// The name with which a line begins, less what it adds in brackets or after a dash or colon.
    pub fn of(line: &'a str) -> Self {
        let ends = ["(", "[", ": ", " by ", " - ", " – ", " — "]
            .map(|mark| line.find(mark).filter(|at| *at > 0));
        let text = line[..ends.into_iter().flatten().min().unwrap_or(line.len())].trim_end();
        Self::whole(text)
    }

    pub fn whole(text: &'a str) -> Self {
        Self { text, words: words_of(text) }
    }

    /// The words that are not common to headings of any page.
    pub fn own_words(&self) -> impl Iterator<Item = &String> {
        self.words.iter().filter(|word| !EVIDENCE.words.parts.has(word))
    }

    pub fn has(&self, list: &WordList) -> bool {
        self.words.iter().any(|word| list.has(word))
    }

    pub fn is_capitalised(&self) -> bool {
        let is_minor = |word| EVIDENCE.words.links.has(word) || EVIDENCE.words.parts.has(word);
        self.text.split_whitespace().all(|word| {
            !word.starts_with(char::is_lowercase)
                || is_minor(word.trim_end_matches([':', ',', '.']))
        })
    }

    pub fn is_in_capitals(&self) -> bool {
        !self.words.is_empty()
            && self.text.contains(char::is_uppercase)
            && !self.text.contains(char::is_lowercase)
    }

    /// Whether it has a word such as `chess`, and whether it ends in one, as `Lantern Chess`
    /// does. `A Chess Variant` and `The Joy of Chess` only speak of a game.
    pub fn game_noun(&self, lexicon: &dyn Lexicon) -> (bool, bool) {
        let (lists, own) = (&EVIDENCE.words, self.own_words().collect::<Vec<_>>());
        let is_noun = |word: &&String| {
            lists.game_nouns.has(word) || own.len() > 1 && lexicon.catalogue().ends_a_title(word)
        };
        let describes = self.words.iter().any(|word| word.starts_with("variant"));
        let spaced: Vec<&str> = self.text.split_whitespace().collect();
        let is_object = matches!(spaced[..], [_, .., link, _] if lists.links.has(link));
        let has_noun = !describes && own.iter().any(is_noun);
        let is_whole = own.len() > 1 || self.words.last() == own.last().copied();
        (
            has_noun,
            has_noun
                && own.last().is_some_and(is_noun)
                && is_whole
                && !is_object
                && !self.has(&lists.clause),
        )
    }

    /// Whether it ends as the names of openings, events and clubs do, but for a word or a number.
    pub fn is_event(&self) -> bool {
        let ends = 1 + usize::from(self.words.len() > 2);
        self.words.iter().rev().take(ends).any(|word| EVIDENCE.words.events.has(word))
    }
}

fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic() && c != '\'').map(str::to_lowercase);
    words
        .filter(|word| {
            (word.len() > 1 || EVIDENCE.words.game_nouns.has(word))
                && !EVIDENCE.words.links.has(word)
        })
        .collect()
}

pub(super) fn has_only_common_words(text: &str) -> bool {
    words_of(text).iter().all(|word| EVIDENCE.words.parts.has(word))
}

/// `A.B. - C.D.`, `V-i`, `Smith vs Jones, 2004`, or two names far apart.
pub(super) fn names_players(line: &str) -> bool {
    let line = line.split(['(', '[']).next().unwrap_or(line).trim_end();
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_versus = |word: &&str| {
        matches!(
            &*word.trim_end_matches('.').to_lowercase(),
            "-" | "–" | "—" | "v" | "vs" | "x" | "versus"
        )
    };
    let is_initials = |name: &str| {
        matches!(name.chars().filter(|c| c.is_alphabetic()).count(), 1 | 2) || name.contains('.')
    };
    let is_pair = line.split_once('-').is_some_and(|(a, b)| is_initials(a) && is_initials(b));
    let describes = line.split_once(" - ").is_some_and(|(_, rest)| {
        has_only_common_words(rest)
            && !words_of(rest).is_empty()
            && !rest.contains(|c: char| c.is_ascii_digit())
    });
    let is_apart = line.contains("   ") && words.len() > 2;
    let is_named = Name::whole(line).is_capitalised();
    (is_pair || is_apart || words.iter().skip(1).rev().skip(1).any(is_versus))
        && !describes
        && is_named
}

/// `Game 2`, `Round #3: ...`, `GAME No. 1`.
pub(super) fn counts_a_part(words: &[&str]) -> bool {
    let is_part = |word: &&&str| EVIDENCE.words.parts.has(word.trim_end_matches('.'));
    let parts = words.iter().take_while(is_part).count();
    let is_number =
        |word: &&str| word.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit());
    parts > 0 && words.get(parts).is_some_and(is_number)
}

/// Whether words give a date, or are a line of a table.
pub(super) fn is_date(words: &[&str]) -> bool {
    let figures =
        words.iter().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).filter(|word| {
            word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(char::is_alphabetic)
        });
    let is_year =
        |figure: &str| matches!(figure.get(..4).map(str::parse), Some(Ok(1500..=2100u16)));
    figures.clone().count() >= 2
        || figures.clone().any(is_year)
        || matches!(words, [only] if EVIDENCE.words.months.has(only))
}

/// `rec.games.chess`, `example.org`.
pub(super) fn is_host_name(word: &str) -> bool {
    let is_label =
        |part: &str| part.len() > 1 && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    word.rsplit_once('.').is_some_and(|(_, last)| last.starts_with(char::is_lowercase))
        && word.split('.').all(is_label)
}

/// Whether words open as a byline or a greeting does.
pub(super) fn is_credit(words: &[&str]) -> bool {
    let first = words.first().map_or("", |first| first.trim_end_matches([',', ':']));
    EVIDENCE.words.credits.has(first)
        || words
            .iter()
            .take(4)
            .zip(&words[words.len().min(1)..])
            .any(|(verb, by)| verb.ends_with("ed") && *by == "by")
}
