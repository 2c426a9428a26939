//! An engine's input, or a log of it: `position startpos moves e2e4 e7e5`.

use memchr::memmem;

use super::Fields;
use super::moves::{opens_a_game, words};
use crate::games::Catalogue;
use crate::input::Page;
use crate::read::line_end;
use crate::record::{Span, offset_in};

/// Words that show a line to be an engine's or its interface's.
const PROTOCOL: [&str; 9] =
    ["uci", "uciok", "ucinewgame", "isready", "readyok", "setoption", "go", "info", "bestmove"];

/// What the start of an input says of all its commands.
pub(crate) struct Session {
    /// Whether an engine is playing, and so is sent the same game again after each move.
    is_log: bool,
    variant: Option<String>,
}

/// A `position` command, by its bytes in a text.
struct Command {
    start: usize,
    fen: Span,
    moves: Span,
}

fn is_move(word: &[u8]) -> bool {
    matches!(word, [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9' | b'@', b'a'..=b'z', b'0'..=b'9', ..])
        && word.len() < 8
}

fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The command that begins at `start`, unless the word stands in a sentence or a template.
fn command_at(text: &[u8], start: usize) -> Option<Command> {
    let offset = |word: &[u8]| offset_in(text, word);
    let lead = text[..start].iter().rev().find(|byte| !matches!(byte, b' ' | b'\t'));
    lead.is_none_or(|byte| !byte.is_ascii_lowercase()).then_some(())?;
    let length = text[start..].iter().position(|byte| b"\r\n\"'`\\;|".contains(byte));
    let mut end = length.map_or(text.len(), |length| start + length);
    let mut words = split(&text[start..end]).skip(1);
    let kind = words.next().filter(|kind| matches!(*kind, b"startpos" | b"fen"))?;
    let keyword = words.clone().find(|word| *word == b"moves");
    let fen = offset(kind) + kind.len()..keyword.map_or(end, offset);
    // Some scripts leave out the keyword.
    let (fen, first) = match kind {
        b"fen" => (
            text[fen.clone()].contains(&b'/').then_some(fen)?,
            keyword.map_or(end, |it| offset(it) + it.len()),
        ),
        _ => (end..end, keyword.map_or(fen.start, |it| offset(it) + it.len())),
    };
    split(&text[first..end])
        .next()
        .is_none_or(|word| word.iter().any(u8::is_ascii_digit))
        .then_some(())?;
    // A long command may have been wrapped.
    while text.get(end).is_some_and(|byte| b"\r\n".contains(byte))
        && let Some(next) = split(&text[end..]).next().filter(|word| is_move(word) && end > first)
    {
        end = line_end(text, offset(next));
    }
    Some(Command { start, fen, moves: first..end })
}

fn commands(text: &[u8]) -> impl Iterator<Item = Command> {
    let mut at = 0;
    memmem::find_iter(text, b"position").filter_map(move |start| {
        let command = (start >= at).then(|| command_at(text, start))??;
        at = command.moves.end;
        Some(command)
    })
}

impl Session {
    /// None unless the text has a command with moves, and no game in any other form.
    pub fn of(text: &[u8], catalogue: &Catalogue) -> Option<Self> {
        let all: Vec<Command> = commands(text).collect();
        all.iter().find(|it| split(&text[it.moves.clone()]).next().is_some_and(is_move))?;
        let starts = [0].into_iter().chain(all.iter().map(|it| it.moves.end));
        let ends = all.iter().map(|it| it.start).chain([text.len()]);
        let mut session = Self { is_log: false, variant: None };
        for (start, end) in starts.zip(ends) {
            for line in String::from_utf8_lossy(&text[start..end]).split(['\n', '\r']) {
                if let Some((_, name)) = line.split_once("UCI_Variant value ") {
                    session.variant = Some(name.trim().to_owned());
                }
                let is_protocol =
                    line.split([' ', '\t', ':', '>']).any(|word| PROTOCOL.contains(&word));
                session.is_log |= is_protocol;
                let first = words(line).find(|word| opens_a_game(word, 1, catalogue));
                let is_numbered = line.trim_start().starts_with("1.") || line.contains(" 1. ");
                let is_game = |first: &str| is_numbered || line.trim_start().starts_with(first);
                (is_protocol || !first.is_some_and(is_game)).then_some(())?;
            }
        }
        Some(session)
    }

    /// The line that names its game, if one does.
    pub fn header(&self) -> Option<String> {
        self.variant.as_ref().map(|name| format!("setoption name UCI_Variant value {name}\n"))
    }

    /// Whether a command is the same game as the one before it, at the same move or a later one.
    fn continues(&self, text: &[u8], before: &Command, next: &Command) -> bool {
        let mut later = split(&text[next.moves.clone()]);
        self.is_log
            && memmem::find(&text[before.moves.end..next.start], b"ucinewgame").is_none()
            && split(&text[before.fen.clone()]).eq(split(&text[next.fen.clone()]))
            && split(&text[before.moves.clone()]).all(|word| later.next() == Some(word))
    }

    /// How much of a text can be read without the rest, if any: its games but the last two, since
    /// the last command may be cut off.
    pub fn whole_part(&self, text: &[u8]) -> Option<usize> {
        let all: Vec<Command> = commands(text).collect();
        let games = all.chunk_by(|before, next| self.continues(text, before, next));
        let ends: Vec<usize> = games.filter_map(<[_]>::last).map(|it| it.moves.end).collect();
        ends.iter().rev().nth(2).copied()
    }

    /// The games of a text.
    pub fn games(&self, page: &Page, catalogue: &Catalogue) -> Vec<Page> {
        let text = page.text.as_bytes();
        let all: Vec<Command> = commands(text).collect();
        let games = all.chunk_by(|before, next| self.continues(text, before, next));
        let game = |Command { start, fen, moves }: &Command| {
            let variant = self.variant.clone().map(|name| ("variant".to_owned(), name));
            let fen = ("fen".to_owned(), page.text[fen.clone()].to_owned());
            let (others, moves) =
                (variant.into_iter().chain([fen]).collect(), vec![(moves.clone(), None)]);
            Fields { start: *start, others, moves, is_list: false }.into_pgn(page, catalogue)
        };
        games.filter_map(<[_]>::last).map(game).collect()
    }
}
