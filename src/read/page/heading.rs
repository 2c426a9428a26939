//! Lines that are neither moves nor drawn: titles, headings, tags and prose.

use super::lexeme::number_in;
use super::{Names, tags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TitleKind {
    Known,
    /// A known name with words that may make it another game's: `Chess (on a torus)`.
    Qualified,
    /// Plainly the name of a game, but of none that we have.
    Unknown,
    /// The name of a game, or perhaps of anything else.
    Unsure,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Title {
    pub text: String,
    pub kind: TitleKind,
    /// Its offset in the page's text; none for the page's own title.
    pub start: Option<usize>,
    /// Whether it is set like the title above it, and so is likely the next title.
    pub is_peer: bool,
}

impl Title {
    fn new(text: &str, kind: TitleKind) -> Self {
        Self {
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
            kind,
            start: None,
            is_peer: false,
        }
    }

    pub fn is_in_capitals(&self) -> bool {
        !name_in(&self.text).contains(char::is_lowercase)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Text {
    Title(Title),
    /// Prose that may name the game of the next record.
    Mention(Title),
    /// Starts a section under the same title.
    Heading,
    /// `Name: value`, once or more. Lines of players start a section.
    Tags(Vec<(String, String)>),
    Prose,
}

/// How a line stands among its neighbours.
#[derive(Clone, Copy, Default)]
pub(super) struct LineContext {
    /// Markup makes it a heading.
    pub is_marked: bool,
    /// It goes on from a sentence above, or into one below.
    pub is_in_paragraph: bool,
}

const MAX_TITLE_WORDS: usize = 8;
const MAX_TITLE_BYTES: usize = 100;

/// Words that name a part of a page, and no game.
const PARTS: &str = "sample samples example examples game games match matches round rounds first \
    second third fourth fifth st nd rd th last next previous final finals semi semifinal \
    semifinals quarter some more other another my our your notes note players player rules rule \
    notation results result standings crosstable tournament championship group section part move \
    moves record records introduction comments comment analysis annotated annotations complete \
    full short quick played recent new old best selected summary contents history strategy \
    tactics opening openings middle middlegame endgame setup goal definitions references links \
    problem problems puzzle puzzles solution news today this here one two three good luck play \
    season league table division qualifier playoff postal mail email archive home back top index \
    page description overview equipment remarks test friendly rematch illustrative discussion";
/// Words that introduce a diagram. Such a line is no heading, since the diagram belongs above it.
const CAPTIONS: &str = "position positions diagram diagrams board end after";
/// Words that make a few words in lower case a piece of a sentence.
const CLAUSE_WORDS: &str = "if but then instead is are was were we you he it that or else because \
    when this than so now missed went said wrote";
const GREETINGS: &str = "hi hello dear thanks regards cheers";
const SMALL_WORDS: &str = "a an the of and in on at by to for from with vs v de la le du da do";
const GAME_NOUNS: &str = "chess checkers draughts go shogi hex halma mancala schach xiangqi";

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// A title less what it adds in brackets.
fn name_in(line: &str) -> &str {
    line.split(['(', '[']).next().unwrap_or(line).trim_end()
}

/// The words of a text, in lower case, that are long enough to tell anything.
fn telling_words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphabetic() && c != '\'')
        .map(str::to_lowercase)
        .filter(|word| word.len() > 1 && !is_among(word, SMALL_WORDS))
        .collect()
}

fn names_only_parts(text: &str) -> bool {
    let words = telling_words(text);
    !words.is_empty() && words.iter().all(|word| is_among(word, PARTS))
}

fn is_capitalised(text: &str) -> bool {
    text.split_whitespace().all(|word| {
        !word.starts_with(char::is_lowercase)
            || is_among(word, SMALL_WORDS)
            || is_among(word, PARTS)
    })
}

/// `A.B. - C.D.`, `V-i`, `Smith vs Jones, 2004`, or two names far apart.
fn names_players(line: &str, words: &[&str]) -> bool {
    let is_versus = |word: &&str| {
        matches!(word.trim_end_matches('.'), "-" | "–" | "—" | "v" | "vs" | "x" | "versus")
    };
    let is_initials =
        |name: &str| name.chars().filter(|c| c.is_alphabetic()).count() <= 2 || name.contains('.');
    let is_pair = line.split_once('-').is_some_and(|(a, b)| is_initials(a) && is_initials(b));
    let describes = line.split_once(" - ").is_some_and(|(_, rest)| {
        names_only_parts(rest) && !rest.contains(|c: char| c.is_ascii_digit())
    });
    let is_apart = name_in(line).contains("   ") && words.len() > 2;
    (is_pair || is_apart || words.iter().skip(1).rev().skip(1).any(is_versus)) && !describes
}

/// `Game 2`, `Round #3: ...`.
fn counts_a_part(words: &[&str]) -> bool {
    matches!(words, [part, number, ..] if is_among(&part.to_lowercase(), PARTS)
        && number.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit()))
}

/// A greeting, a byline, a date or a line of a table.
fn is_byline_or_date(words: &[&str]) -> bool {
    let first = words.first().map(|first| first.to_lowercase()).unwrap_or_default();
    let is_byline = first == "by" || first.ends_with("ed") && words.get(1) == Some(&"by");
    let is_figure = |word: &&&str| {
        word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(char::is_alphabetic)
    };
    is_byline || is_among(&first, GREETINGS) || words.iter().filter(is_figure).count() >= 2
}

fn known(line: &str, names: &dyn Names) -> Option<Text> {
    let kind = || if names.is_whole_title(line) { TitleKind::Known } else { TitleKind::Qualified };
    names.is_title(line).then(|| Text::Title(Title::new(line, kind())))
}

/// The name in a line that announces a record, as in `Here is a game of Lantern Chess:`.
fn announced(line: &str, is_sentence: bool) -> Option<&str> {
    let (_, rest) = ["game of ", "match of "].iter().find_map(|lead| line.split_once(lead))?;
    let name = rest.split([',', ':', '.', '(']).next()?.trim();
    let is_name = (1..=4).contains(&name.split_whitespace().count());
    let announces = line.ends_with(':') && is_capitalised(name) || !is_sentence;
    (is_name && announces && !names_only_parts(name)).then_some(name)
}

/// What a line of words is.
pub(super) fn classify(line: &str, standing: LineContext, names: &dyn Names) -> Text {
    if line.len() > 4 * MAX_TITLE_BYTES {
        return Text::Prose;
    }
    let section_number = number_in(line).filter(|_| standing.is_marked);
    let line = section_number.map_or(line, |(_, _, length)| line[length..].trim_start());
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_short =
        standing.is_marked || words.len() <= MAX_TITLE_WORDS && line.len() <= MAX_TITLE_BYTES;
    let has_stop = line.ends_with(['.', '?', '!', ',', ';']) && !standing.is_marked;
    let is_sentence = has_stop && words.len() > 2 && line.contains(char::is_lowercase)
        || standing.is_in_paragraph && line.starts_with(char::is_lowercase);
    let tags = tags::read(&words, names);
    if let Some(title) = known(line, names).filter(|_| is_short && !is_sentence && tags.is_none()) {
        return title;
    }
    if let Some(tags) = tags {
        return Text::Tags(tags);
    }
    let is_own_line = standing.is_marked || !standing.is_in_paragraph && !has_stop;
    let text = if is_short && !line.starts_with(['[', '(']) {
        short_line(line, &words, standing.is_marked, is_own_line, names)
    } else {
        Text::Prose
    };
    let is_shouted = words.len() <= 3
        && line.ends_with('!')
        && !line.contains(|c: char| c.is_lowercase() || c.is_ascii_digit());
    let mentioned = announced(line, !is_short || !is_own_line).filter(|name| !names.is_title(name));
    match mentioned.or(is_shouted.then_some(line)) {
        Some(name) if text == Text::Prose => Text::Mention(Title::new(name, TitleKind::Unsure)),
        _ => text,
    }
}

/// What a short line is that names no known game.
fn short_line(
    line: &str,
    words: &[&str],
    is_marked: bool,
    is_own_line: bool,
    names: &dyn Names,
) -> Text {
    let name = name_in(line);
    let telling = telling_words(name);
    let own: Vec<&String> = telling.iter().filter(|word| !is_among(word, PARTS)).collect();
    // `Walls` may head a part of the rules, and `A Chess Variant` describes the game above.
    let names_a_game = !own.iter().any(|word| word.starts_with("variant"))
        && own
            .iter()
            .any(|word| is_among(word, GAME_NOUNS) || own.len() > 1 && names.ends_a_title(word));
    let is_caption = own.iter().any(|word| is_among(word, CAPTIONS))
        && (own.iter().all(|word| is_among(word, CAPTIONS)) || name.contains(char::is_lowercase));
    let is_label = line.split_once(": ").is_some_and(|(_, value)| !names_only_parts(value));
    let is_clause = telling.iter().any(|word| is_among(word, CLAUSE_WORDS));
    let is_name = is_capitalised(name) || words.len() <= 3 && !line.ends_with(':') && !is_clause;
    if counts_a_part(words) || names_players(line, words) && is_capitalised(name) && !names_a_game {
        Text::Heading
    } else if !is_own_line
        || !name.contains(char::is_alphabetic)
        || !names_a_game && (is_caption || !is_marked && (is_label || is_byline_or_date(words)))
    {
        Text::Prose
    } else if own.is_empty() {
        // With a colon it leads into what follows, as a sentence would.
        if line.ends_with(':') { Text::Prose } else { Text::Heading }
    } else if !is_marked && !is_name {
        Text::Prose
    } else {
        let kind = if names_a_game { TitleKind::Unknown } else { TitleKind::Unsure };
        Text::Title(Title::new(line, kind))
    }
}
