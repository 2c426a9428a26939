//! Names of games inside paragraphs: `A variant called **Edgeflip** is played...`.

use super::evidence::{EVIDENCE, Score};
use super::heading::{self, Style, Title, TitleKind};
use super::line::{Token, extent};
use super::name::{Name, is_credit};
use super::vocabulary::{bare, cells_in};
use super::{Context, Lexicon};
use crate::input::Page;

const MAX_NAME_WORDS: usize = 5;
/// Only so many words of a paragraph are searched.
const MAX_WORDS: usize = 400;

/// How many words from an index on are a name that the words around them introduce.
fn introduced(tokens: &[Token], at: usize) -> usize {
    let lists = &EVIDENCE.words;
    let before: Vec<&str> =
        tokens[at.saturating_sub(5)..at].iter().map(|it| bare(it.text)).collect();
    let is_caption = tokens.len() <= 8 && !tokens[tokens.len() - 1].text.ends_with('.');
    let leads_on =
        is_caption || tokens[tokens.len() - 1].text.ends_with(':') && tokens.len() - at < 24;
    let is_introduced = match before[..] {
        [.., "game" | "match", "of"] => leads_on,
        [ref earlier @ .., "called" | "named"] => {
            earlier.iter().any(|word| lists.announcing.has(word))
        }
        _ => false,
    };
    if !tokens[at].text.starts_with(char::is_uppercase) && !is_introduced {
        return 0;
    }
    let mut length = 0;
    for token in tokens[at..].iter().take(MAX_NAME_WORDS) {
        let is_last_of_caption = is_caption && at + 1 == tokens.len();
        if !token.text.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit())
            && !is_last_of_caption
        {
            break;
        }
        length += 1;
        if !token.text.ends_with(char::is_alphanumeric) {
            break;
        }
    }
    if is_introduced || is_described(&tokens[at + length..]) && !lists.small.has(tokens[at].text) {
        length
    } else {
        0
    }
}

/// Whether words say that the name before them is a game: `is a Hex variant`, `(by Ann), a 2003 game`.
fn is_described(mut after: &[Token]) -> bool {
    if after.first().is_some_and(|first| first.text.starts_with('(')) {
        let close = after.iter().take(8).position(|token| token.text.contains(')'));
        after = &after[close.map_or(0, |close| close + 1)..];
    }
    let words: Vec<&str> = after.iter().take(5).map(|token| bare(token.text)).collect();
    let (["is", "a" | "an", rest @ ..] | ["a" | "an", rest @ ..]) = &words[..] else {
        return false;
    };
    let is_dated = rest.first().is_some_and(|year| year.len() == 4 && year.parse::<u16>().is_ok());
    rest.iter()
        .take(3)
        .any(|word| EVIDENCE.words.announcing.has(word) && (is_dated || *word == "variant"))
}

/// The name in a line of prose that most likely announces a game, and why.
pub(super) fn find(
    page: &Page,
    tokens: &[Token],
    opens_paragraph: bool,
    context: &Context,
    lexicon: &dyn Lexicon,
) -> Option<(Title, Score)> {
    let tokens = &tokens[..tokens.len().min(MAX_WORDS)];
    let is_bold = |token: &&Token| {
        page.is_bold(token.start + token.text.find(char::is_alphanumeric).unwrap_or(0))
    };
    let (mut best, mut at): (Option<(Title, Score)>, _) = (None, 0);
    while at < tokens.len() {
        let bold = tokens[at..].iter().take_while(is_bold).count();
        let length = if bold > 0 { bold } else { introduced(tokens, at) };
        let is_name = (1..=MAX_NAME_WORDS).contains(&length) && length < tokens.len();
        let found = is_name.then(|| {
            weigh(page, tokens, at..at + length, opens_paragraph && at == 0, bold > 0, lexicon)
        });
        if let Some((title, score)) = found.flatten()
            && best.as_ref().is_none_or(|(_, best)| score.total() > best.total())
            && !repeats_title(&title, context)
        {
            best = Some((title, score));
        }
        at += length.max(1);
    }
    best
}

/// Whether a line leads into a record of the page's own game again, after another has been
/// mentioned: `Here is a game of Tidewater:`.
pub(super) fn returns_to_title(line: &str, context: &Context) -> bool {
    let outer = [&context.likely, &context.title].into_iter().flatten().next();
    let Some((mentioned, outer)) = context.mentioned.as_ref().zip(outer) else { return false };
    if !line.ends_with(':') || line.len() > 200 {
        return false;
    }
    let (words, name) = (Name::whole(line), Name::of(&outer.text));
    let has = |word: &String| words.words.contains(word);
    let is_other =
        Name::of(&mentioned.text).words.iter().any(|word| has(word) && !name.words.contains(word));
    name.own_words().all(has)
        && words.words.iter().any(|word| matches!(&**word, "game" | "match"))
        && !is_other
        && !line.contains("variant")
}

/// Whether a name only repeats the nearest title, or a part of it.
fn repeats_title(name: &Title, context: &Context) -> bool {
    let keys =
        |title: &Title| title.text.split([' ', '-']).map(str::to_lowercase).collect::<Vec<_>>();
    let title = context.title_for_source().map(|title| keys(title)).unwrap_or_default();
    name.kind != TitleKind::Known && keys(name).iter().all(|word| title.contains(word))
}

fn weigh(
    page: &Page,
    tokens: &[Token],
    place: std::ops::Range<usize>,
    opens_paragraph: bool,
    is_bold: bool,
    lexicon: &dyn Lexicon,
) -> Option<(Title, Score)> {
    let lists = &EVIDENCE.words;
    let written = &page.text[extent(&tokens[place.clone()])];
    let text = written.trim_matches(|c: char| {
        !c.is_alphanumeric() && c != '*' && !(c == ')' && written.contains('('))
    });
    let name = Name::of(text);
    let words: Vec<&str> = text.split_whitespace().collect();
    let known = heading::known(text, Style::default(), lexicon);
    if known.is_none()
        && (name.words.is_empty() || words.iter().any(|word| cells_in(word) > 0 && word.len() < 7))
    {
        return None;
    }
    let next = tokens.get(place.end).map_or("", |next| next.text);
    let defines = opens_paragraph
        && (written.ends_with([':', '-']) || next.starts_with([':', '-', '–', '—']));
    let near = &tokens[place.start.saturating_sub(12)
        ..tokens.len().min(place.end + if defines { 4 } else { 12 })];
    let (has_noun, ends_in_noun) = name.game_noun(lexicon);
    let score = EVIDENCE.mention.score(&[
        ("bold", is_bold),
        ("opens-paragraph", opens_paragraph),
        ("introduced", introduced(tokens, place.start) > 0),
        ("announcing-word", near.iter().any(|word| lists.announcing.has(bare(word.text)))),
        ("ends-in-game-noun", ends_in_noun || known.is_some()),
        ("defines-a-term", defines && known.is_none()),
        ("term-in-capitals", defines && name.is_in_capitals() && !has_noun && known.is_none()),
        ("clause", name.has(&lists.clause)),
        ("lower-case", !name.is_capitalised()),
        ("only-common-words", name.own_words().next().is_none() && known.is_none()),
        (
            "opening-or-event",
            name.is_event()
                && !has_noun
                && !words.last().is_some_and(|last| lists.announcing.has(last) && words.len() > 2),
        ),
        ("credit", is_credit(&words)),
    ]);
    let is_likely = EVIDENCE.title.finds_likely(&score);
    let title = match known {
        Some(title) if opens_paragraph => {
            Title { style: Style { is_bold, ..title.style }, ..title }
        }
        Some(title)
            if is_bold && place.start > 0 && bare(tokens[place.start - 1].text) == "variant" =>
        {
            title
        }
        // In mid-sentence a game may only be spoken of.
        Some(title) if is_likely && score.has("announcing-word") => {
            Title { kind: TitleKind::Qualified, ..title }
        }
        Some(_) => return None,
        None if ends_in_noun && is_likely && is_bold => {
            Title::new(text, TitleKind::Unknown, Style::default())
        }
        None => Title { is_likely, ..Title::new(text, TitleKind::Unsure, Style::default()) },
    };
    EVIDENCE.title.accepts(&score).then_some((title, score))
}
