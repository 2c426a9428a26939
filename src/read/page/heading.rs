//! Lines that are neither moves nor drawn: titles, headings, tags and prose.

use std::sync::Arc;

use super::evidence::{EVIDENCE, Score};
use super::lexeme::number_in;
use super::name::{
    Name, counts_a_part, has_only_common_words, is_credit, is_date, is_host_name, names_players,
};
use super::vocabulary::is_address;
use super::{Context, Lexicon, tags};

const MAX_TITLE_WORDS: usize = 8;
const MAX_TITLE_BYTES: usize = 100;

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

/// How a line is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Style {
    /// The level of the heading that markup makes it, from 1.
    pub level: Option<u8>,
    pub is_bold: bool,
    pub is_underlined: bool,
    pub is_in_capitals: bool,
}

impl Style {
    pub fn is_only_bold(self) -> bool {
        self == Self { is_bold: true, ..Self::default() }
    }

    /// Whether both are set alike, and otherwise than plain text.
    pub fn matches(self, other: Self) -> bool {
        self != Self::default()
            && (self == other || self.level.is_some() && self.level == other.level)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Title {
    pub text: String,
    pub kind: TitleKind,
    /// Its offset in the page's text; none for the page's own title.
    pub start: Option<usize>,
    /// Whether it is set like the title above it, and so is likely the next title.
    pub is_peer: bool,
    /// Whether it is more likely a game's name than not.
    pub(super) is_likely: bool,
    pub(super) style: Style,
}

impl Title {
    pub(super) fn new(text: &str, kind: TitleKind, style: Style) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { text, kind, start: None, is_peer: false, is_likely: true, style }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Text {
    Title(Title),
    /// Prose that names the game of the next record, or may.
    Mention(Title),
    /// Starts a section under the same title.
    Section(Style),
    /// `Name: value`, once or more. Lines of players start a section.
    Tags(Vec<(String, String)>),
    Prose,
}

/// How the headings of the page's sections have been set so far.
#[derive(Default)]
pub(super) struct Sections {
    styles: Vec<Style>,
    /// The word before the number of the last numbered heading: `Partie`.
    counter: String,
}

impl Sections {
    pub fn add(&mut self, style: Style, line: &str) {
        if !self.styles.contains(&style) {
            self.styles.push(style);
        }
        if let [word, number, ..] = line.split_whitespace().take(2).collect::<Vec<_>>()[..]
            && number.starts_with(|c: char| c.is_ascii_digit())
        {
            word.clone_into(&mut self.counter);
        }
    }

    /// Whether a word and a number count sections, in any language: `Partie 1`, and then `Partie 2`.
    fn is_counted(&self, words: &[&str]) -> bool {
        let [word, number] = words else { return false };
        let number = number.trim_end_matches([':', '.']).parse::<u16>();
        number.is_ok_and(|number| number == 1 || *word == self.counter)
    }
}

/// How a line stands among its neighbours.
#[derive(Clone, Copy, Default)]
pub(super) struct LineContext {
    pub style: Style,
    /// It goes on from a sentence above, or into one below.
    pub is_in_paragraph: bool,
    pub is_indented: bool,
    /// A diagram stands right above it or below.
    pub is_by_diagram: bool,
    /// Rows of moves follow with no blank line between.
    pub is_above_rows: bool,
}

/// The title of a known game that a line is.
pub(super) fn known(line: &str, style: Style, lexicon: &dyn Lexicon) -> Option<Title> {
    let (_, is_whole) = lexicon.game_titled(line)?;
    Some(Title::new(line, if is_whole { TitleKind::Known } else { TitleKind::Qualified }, style))
}

/// What a line of words is, and why.
pub(super) fn classify(
    line: &str,
    mut setting: LineContext,
    context: &Context,
    sections: &Sections,
    lexicon: &dyn Lexicon,
) -> (Text, Score) {
    let plainly = |text| (text, Score::default());
    if line.len() > 4 * MAX_TITLE_BYTES {
        return plainly(Text::Prose);
    }
    let (line, is_marked) = (&*line.replace('\u{a0}', " "), setting.style.level.is_some());
    let section_number = number_in(line).filter(|_| is_marked);
    let line = section_number.map_or(line, |(_, _, length)| line[length..].trim_start());
    let words: Vec<&str> = line.split_whitespace().collect();
    if let Some(tags) = tags::read(&words, lexicon) {
        return plainly(Text::Tags(tags));
    }
    let name = Name::of(line);
    setting.style.is_in_capitals = name.is_in_capitals();
    let (style, lists) = (setting.style, &EVIDENCE.words);
    let is_set_off = is_marked || style.is_underlined;
    let is_short = is_set_off || words.len() <= MAX_TITLE_WORDS && line.len() <= MAX_TITLE_BYTES;
    let has_stop =
        line.trim_end_matches(['"', '”']).ends_with(['.', '?', '!', ',', ';']) && !is_set_off;
    let is_sentence = has_stop && words.len() > 2 && line.contains(char::is_lowercase)
        || setting.is_in_paragraph && line.starts_with(char::is_lowercase);
    // `Chess, except:` opens the rules of the game above it.
    let opens_rules = |title: &Title| {
        title.kind == TitleKind::Qualified
            && line.ends_with(':')
            && line.contains(',')
            && context.headings().any(|above| above.kind == TitleKind::Unknown)
    };
    if let Some(title) =
        known(line, style, lexicon).filter(|title| is_short && !is_sentence && !opens_rules(title))
    {
        return plainly(Text::Title(title));
    }
    if !is_short
        || line.starts_with(['[', '(']) && !is_marked
        || !name.text.contains(char::is_alphabetic)
    {
        return plainly(Text::Prose);
    }

    let (has_noun, ends_in_noun) = name.game_noun(lexicon);
    let own: Vec<&String> = name.own_words().collect();
    let titles = || context.headings().filter(|title| title.is_likely).map(|title| title.style);
    let is_like_section = sections.styles.iter().any(|section| section.matches(style));
    let is_peer = context.headings().any(|title| {
        let is_plain = title.kind != TitleKind::Unsure;
        title.style.matches(style)
            && (is_plain || title.is_likely && !is_like_section && !style.is_only_bold())
    });
    let is_lower =
        |title: Style| title.level.zip(style.level).is_some_and(|(above, own)| above < own);
    let name_words: Vec<&str> = name.text.split_whitespace().collect();
    let is_heads = setting.is_above_rows
        && (name.text.contains("  ")
            || name.text.contains('=')
            || setting.is_indented && !is_marked)
        || own.iter().all(|word| word.chars().all(|c| word.starts_with(c)));
    let is_caption = own.iter().any(|word| lists.captions.has(word))
        && (own.iter().all(|word| lists.captions.has(word)) || !style.is_in_capitals);
    let is_label = line
        .split_once(": ")
        .is_some_and(|(label, value)| label == name.text && !has_only_common_words(value));
    let is_players = names_players(line) && !has_noun;
    // `GO-MOKU with a dagger` is named by its first word.
    let is_named = name.is_capitalised()
        || name_words
            .first()
            .is_some_and(|first| first.len() > 4 && Name::of(first).is_in_capitals());
    let is_own_line = is_set_off || !setting.is_in_paragraph && !has_stop;
    let score = EVIDENCE.title.score(&[
        ("own-line", is_own_line),
        ("capitalised", is_named || words.len() <= 3 && !has_stop),
        ("capitals", style.is_in_capitals),
        ("bold", style.is_bold && !is_marked),
        ("underlined", style.is_underlined && !is_marked),
        ("marked-heading", is_marked),
        ("set-like-title", is_peer),
        ("set-like-section", !is_peer && is_like_section),
        ("below-title", !is_peer && titles().any(is_lower)),
        ("has-game-noun", has_noun && is_named),
        (
            "ends-in-game-noun",
            ends_in_noun && !is_sentence && (is_named || words.len() <= 3 && !has_stop),
        ),
        ("not-a-name", !is_named && (words.len() > 3 || style.is_bold)),
        ("clause", name.has(&lists.clause) && !style.is_in_capitals),
        ("in-paragraph", setting.is_in_paragraph && !is_set_off && !style.is_bold),
        ("leads-on", line.ends_with(':')),
        ("label", is_label && !is_marked),
        (
            "sentence",
            has_stop && !(style.is_in_capitals && line.ends_with('!') && words.len() <= 3),
        ),
        ("indented", setting.is_indented && !is_set_off),
        (
            "labels-a-diagram",
            setting.is_indented && setting.is_by_diagram && !is_set_off && words.len() <= 2,
        ),
        ("many-words", name.words.len() > 3 && !has_noun && !style.is_in_capitals),
        ("column-heads", is_heads && !own.is_empty() && !has_noun),
        ("players", is_players),
        ("counts-a-part", counts_a_part(&words) || !has_noun && sections.is_counted(&name_words)),
        ("only-common-words", own.is_empty()),
        ("opening-or-event", name.is_event() && !has_noun),
        ("caption", is_caption && !has_noun),
        ("date", is_date(&name_words) && !ends_in_noun),
        ("credit", is_credit(&words)),
        ("address", words.iter().any(|word| is_address(word) || is_host_name(word))),
    ]);
    let own_name = || own.iter().map(|word| word.as_str()).collect::<Vec<_>>().join(" ");
    let text = if EVIDENCE.title.accepts(&score) {
        // `My Chess Notes` is about a known game, and `Quick Chess` is another.
        let is_about_known = !ends_in_noun
            && own.len() < name.words.len()
            && lexicon.game_titled(&own_name()).is_some();
        // `Norway Chess 2019` is an event.
        let is_dated = name_words.len() > 2 && is_date(&name_words[name_words.len() - 1..]);
        let kind = if score.has("ends-in-game-noun") && !is_dated {
            TitleKind::Unknown
        } else {
            TitleKind::Unsure
        };
        let title = Title::new(line, kind, style);
        let is_likely =
            kind == TitleKind::Unknown || EVIDENCE.title.finds_likely(&score) && !is_about_known;
        Text::Title(Title { is_peer, is_likely, ..title })
    } else if is_players || score.has("counts-a-part") {
        Text::Section(Style::default())
    } else if is_own_line && !is_caption && (is_marked || own.is_empty() && !line.ends_with(':')) {
        Text::Section(style)
    } else {
        Text::Prose
    };
    (text, score)
}

/// The title that a page's own title is, if it may name a game.
pub(super) fn of_page(title: &str, lexicon: &dyn Lexicon) -> Option<Arc<Title>> {
    let style = Style { level: Some(1), ..Style::default() };
    let setting = LineContext { style, ..LineContext::default() };
    // A site puts its own name before or after the title.
    let parts =
        || title.split(" - ").flat_map(|part| part.split(['|', '–', '—', '»'])).map(str::trim);
    let part = parts()
        .filter_map(|part| known(part, Style::default(), lexicon))
        .find(|part| part.kind == TitleKind::Known);
    if let Some(part) = part.filter(|_| lexicon.game_titled(title).is_none()) {
        return Some(Arc::new(Title { kind: TitleKind::Qualified, ..part }));
    }
    match classify(title.trim(), setting, &Context::default(), &Sections::default(), lexicon).0 {
        Text::Title(title) => {
            let style = Style { level: None, ..title.style };
            Some(Arc::new(Title { style, ..title }))
        }
        _ => None,
    }
}
