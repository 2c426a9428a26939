//! Lines that are neither moves nor drawn: titles, headings, tags and prose.

use super::Names;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TitleKind {
    Known,
    /// Plainly the name of a game, but of none that we have.
    Unknown,
    /// The name of a game, or perhaps of anything else.
    Unsure,
}

#[derive(Clone, Debug)]
pub(crate) struct Title {
    pub text: String,
    pub kind: TitleKind,
    /// Its offset in the page's text; none for the page's own title.
    pub start: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Text {
    Title(TitleKind),
    /// Starts a section under the same title.
    Heading,
    /// `Name: value`, once or more. Lines of players start a section.
    Tags(Vec<(String, String)>),
    Prose,
}

/// How a line stands among its neighbours.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// Markup makes it a heading.
    pub is_marked: bool,
    /// It goes on from a sentence above, or into one below.
    pub is_in_paragraph: bool,
}

const MAX_TITLE_WORDS: usize = 8;
const MAX_TITLE_BYTES: usize = 100;

/// Words that name a part of a page, and no game.
const PARTS: &str = "sample samples example examples game games match matches round rounds first second third fourth \
    last final finals semi semifinal semifinals quarter some more other another my our notes note players player rules rule \
    notation results result standings tournament championship group section part moves record records introduction comments \
    comment analysis annotated complete full short quick played recent new old best selected summary contents history \
    strategy setup goal definitions references links problem problems puzzle puzzles solution news today this here one two three \
    regards cheers thanks hi hello dear play season league table division qualifier playoff postal mail email archive";
/// Words that introduce a diagram. Such a line is no heading, since the diagram belongs above it.
const CAPTIONS: &str = "position positions diagram diagrams board end after";
const SMALL_WORDS: &str = "a an the of and in on at by to for from with vs v de la le du da do";
const GAME_NOUNS: &str = "chess checkers draughts go shogi hex halma mancala schach xiangqi";
const TAG_NAMES: [&str; 12] = [
    "White",
    "Black",
    "Result",
    "Event",
    "Site",
    "Date",
    "Round",
    "FEN",
    "Variant",
    "SetUp",
    "Players",
    "Annotator",
];

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

pub(super) fn is_standard_tag(name: &str) -> bool {
    TAG_NAMES.contains(&name)
}

/// `Result: 1-0` and `FEN: ...` are tags, though their values look like moves.
pub(super) fn opens_with_standard_tag(line: &str) -> bool {
    let name = line.split_whitespace().next().filter(|name| name.len() > 2);
    name.and_then(tag_name).is_some()
}

fn tag_name(word: &str) -> Option<&'static str> {
    match word.strip_suffix(':')? {
        "W" => Some("White"),
        "B" => Some("Black"),
        name => TAG_NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name)),
    }
}

/// The tags of `WHITE: A.B.`, `Game 7:  W: B  B: J` or `RESULT 0-1`.
fn tags(words: &[&str]) -> Option<Vec<(String, String)>> {
    if let [name, value] = words
        && name.eq_ignore_ascii_case("result")
    {
        return Some(vec![("Result".to_owned(), (*value).to_owned())]);
    }
    let first = words.iter().position(|word| tag_name(word).is_some());
    if let Some(first) =
        first.filter(|first| *first == 0 || *first < 5 && words[first - 1].ends_with(':'))
    {
        let mut tags: Vec<(String, String)> = Vec::new();
        for word in &words[first..] {
            match (tag_name(word), tags.last_mut()) {
                (Some(name), _) => tags.push((name.to_owned(), String::new())),
                (None, Some((_, value))) if value.is_empty() => value.push_str(word),
                (None, Some((_, value))) => value.extend([" ", word]),
                (None, None) => {}
            }
        }
        return Some(tags).filter(|tags| tags.iter().all(|(_, value)| !value.is_empty()));
    }
    let name = words.first()?.strip_suffix(':')?;
    let is_name = name.starts_with(char::is_uppercase)
        && name.chars().all(char::is_alphanumeric)
        && name.len() > 1;
    let is_part = is_among(&name.to_lowercase(), PARTS);
    (is_name && !is_part && (2..=6).contains(&words.len()))
        .then(|| vec![(name.to_owned(), words[1..].join(" "))])
}

/// `A.B. - C.D.`, `V-i`, `Smith vs Jones, 2004`.
fn names_players(line: &str, words: &[&str]) -> bool {
    let is_versus = |word: &&str| {
        matches!(word.trim_end_matches('.'), "-" | "–" | "—" | "v" | "vs" | "x" | "versus")
    };
    let is_initials =
        |name: &str| name.chars().filter(|c| c.is_alphabetic()).count() <= 2 || name.contains('.');
    let is_pair = line.split_once('-').is_some_and(|(a, b)| is_initials(a) && is_initials(b));
    is_pair || words.iter().skip(1).rev().skip(1).any(is_versus)
}

/// What a line of words is.
pub(super) fn classify(line: &str, standing: Standing, names: &dyn Names) -> Text {
    if line.len() > 4 * MAX_TITLE_BYTES {
        return Text::Prose;
    }
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_short =
        standing.is_marked || words.len() <= MAX_TITLE_WORDS && line.len() <= MAX_TITLE_BYTES;
    let has_stop = line.ends_with(['.', '?', '!', ',', ';']) && !standing.is_marked;
    let is_lower_case = line.starts_with(char::is_lowercase);
    let is_sentence = has_stop && words.len() > 2 && line.contains(char::is_lowercase)
        || standing.is_in_paragraph && is_lower_case;
    if is_short && !is_sentence && names.is_title(line) {
        return Text::Title(TitleKind::Known);
    }
    if let Some(tags) = tags(&words) {
        return Text::Tags(tags);
    }
    if !is_short || line.starts_with(['[', '(']) {
        return Text::Prose;
    }
    let name = line.split(['(', '[']).next().unwrap_or(line).trim_end();
    let is_letter = |c: char| c.is_alphabetic() || c == '\'';
    let plain: Vec<String> = name
        .split(|c| !is_letter(c))
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect();
    let telling: Vec<&String> =
        plain.iter().filter(|word| word.len() > 1 && !is_among(word, SMALL_WORDS)).collect();
    let is_capitalised = name.split_whitespace().all(|word| {
        !word.starts_with(char::is_lowercase)
            || is_among(word, SMALL_WORDS)
            || is_among(word, PARTS)
    });
    let is_numbered = matches!(words[..], [part, number, ..] if is_among(&part.to_lowercase(), PARTS) && number.trim_start_matches('#').starts_with(|c: char| c.is_ascii_digit()));
    let names_a_game =
        telling.iter().any(|word| is_among(word, GAME_NOUNS) || names.ends_a_title(word));
    let is_own_line = standing.is_marked || !standing.is_in_paragraph && !has_stop;
    if is_numbered || names_players(line, &words) && is_capitalised && !names_a_game {
        Text::Heading
    } else if !is_own_line
        || plain.is_empty()
        || !names_a_game && plain.iter().any(|word| is_among(word, CAPTIONS))
    {
        Text::Prose
    } else if telling.iter().all(|word| is_among(word, PARTS)) {
        // With a colon it leads into what follows, as a sentence would.
        if line.ends_with(':') { Text::Prose } else { Text::Heading }
    } else if !(standing.is_marked || is_capitalised || plain.len() <= 3 && !line.ends_with(':')) {
        Text::Prose
    } else if names_a_game {
        Text::Title(TitleKind::Unknown)
    } else {
        Text::Title(TitleKind::Unsure)
    }
}
