//! The fast path: passes a clean game of Go without making a record. It plays the game's own rules,
//! and leaves to the general reader all that is unusual or would earn a warning.

use std::sync::Arc;

use super::kind::names_little_golem;
use super::start::{handicap, setup_text};
use super::step::{Colour, Step, setup_colour};
use super::tree::MAX_PARTS;
use super::{GoLine, Grid, Kind};
use crate::games::Game;
use crate::games::core::State;
use crate::input::sgf::{Leads, Lexer, Token, opens_with_game, skip_space};
use crate::record::{MAX_TURNS, Record};

/// The tags that decide the game and its start.
const BINDING: [&str; 6] = ["GM", "SO", "SZ", "RU", "HA", "PL"];
/// So many starts are kept, as a collection has only a few.
const MAX_STARTS: usize = 16;
/// The column and row of `tt`, and those that stand for the pass `[]`.
const TT: (u8, u8) = (19, 19);
const PASS: (u8, u8) = (u8::MAX, u8::MAX);

pub(crate) struct Scanner {
    game: Arc<Game>,
    starts: Vec<Start>,
    points: Vec<(u8, u8)>,
}

/// What a game says before its first move.
#[derive(Default)]
struct Opening<'a> {
    tags: [Option<&'a str>; BINDING.len()],
    setup: Vec<(Option<Colour>, &'a str)>,
    first: Option<Colour>,
}

/// The empty board that some tags give, which later games with the same tags share.
struct Start {
    record: Record,
    state: State,
    grid: Grid,
}

impl Scanner {
    pub fn new(game: Arc<Game>) -> Self {
        Self { game, starts: Vec::new(), points: Vec::new() }
    }

    /// The moves of the game at `start`, and where the next game begins. None unless it is legal,
    /// earns no warning, and has no text after it.
    pub fn clean_game(&mut self, bytes: &[u8], start: usize) -> Option<(GoLine, usize)> {
        opens_with_game(&bytes[start..]).then_some(())?;
        let mut lexer = Lexer::new(bytes, start, Leads::None);
        let opening = self.scan(bytes, &mut lexer)?;
        let next = skip_space(bytes, lexer.at);
        let is_plain = lexer.depth == 0
            && lexer.bare_bracket.is_none()
            && lexer.at - start <= MAX_PARTS / 2
            && self.points.len() <= MAX_TURNS
            && (next == bytes.len() || opens_with_game(&bytes[next..]))
            && str::from_utf8(&bytes[start..lexer.at]).is_ok();
        Some((is_plain.then(|| self.play(&opening))??, next))
    }

    /// Gathers the points of a tree that has no fork, and in which the colours alternate.
    fn scan<'a>(&mut self, bytes: &'a [u8], lexer: &mut Lexer) -> Option<Opening<'a>> {
        let (mut opening, mut due) = (Opening::default(), None);
        // The property to which a value would belong.
        let mut name: Option<&[u8]> = None;
        self.points.clear();
        while let Some(token) = lexer.next() {
            match token {
                Token::Open | Token::Node => name = None,
                Token::Close => return lexer.all(|it| it == Token::Close).then_some(opening),
                Token::Name(span) if matches!(bytes[span.clone()], [b'B' | b'W']) => {
                    let colour =
                        if bytes[span.start] == b'B' { Colour::Black } else { Colour::White };
                    let Some(Token::Value(value)) = lexer.next() else { return None };
                    self.points.push(match bytes[value] {
                        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => (column - b'a', row - b'a'),
                        [] => PASS,
                        _ => return None,
                    });
                    if colour != due.unwrap_or(colour) {
                        return None;
                    }
                    opening.first.get_or_insert(colour);
                    (due, name) = (Some(colour.other()), None);
                }
                Token::Name(span) => name = Some(&bytes[span]),
                Token::Value(value) => opening.note(name?, &bytes[value])?,
                Token::Unclosed(_) | Token::Stray(_) => return None,
            }
        }
        None
    }

    fn play(&mut self, opening: &Opening) -> Option<GoLine> {
        let index = self.start_of(opening)?;
        let Start { record, state, grid } = &self.starts[index];
        let mut steps = Vec::new();
        for (colour, value) in &opening.setup {
            let names = grid.cells(value)?.into_iter().map(|cell| grid.board.name(cell));
            steps.extend(names.map(|name| Step::Put(*colour, name)));
            (steps.len() <= MAX_PARTS / 2).then_some(())?;
        }
        let setup = setup_text(steps.iter());
        if setup.is_none() && handicap(Kind::Go, &record.tags).is_some() {
            return None;
        }
        let state = match setup {
            Some(_) => self.game.start(&Record { setup, ..record.clone() }).ok()?,
            None => Arc::clone(state),
        };
        let is_tt_a_pass = grid.is_pass("tt");
        let mut cells = Vec::with_capacity(self.points.len());
        for &point in &self.points {
            cells.push(match grid.at(point.0.into(), point.1.into()) {
                None if point == PASS || point == TT && is_tt_a_pass => None,
                cell => Some(cell?),
            });
        }
        state.plays_cleanly(&cells).then_some(GoLine { start: state, first: opening.first?, cells })
    }

    fn start_of(&mut self, opening: &Opening) -> Option<usize> {
        let [game, source, size, rules, stones, _] = opening.tags;
        let is_go = game.map_or(!source.is_some_and(names_little_golem), |game| game == "1");
        is_go.then_some(())?;
        let tags =
            [("SZ", size), ("RU", rules), ("HA", stones), ("PL", Some(opening.first?.name()))];
        let fits =
            |start: &Start| tags.iter().all(|(name, value)| start.record.tags.get(name) == *value);
        if let Some(index) = self.starts.iter().position(fits) {
            return Some(index);
        }
        size.is_none_or(|size| Kind::Go.has_size(size)).then_some(())?;
        let mut record = Record::new(self.game.id());
        for (name, value) in tags.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            record.tags.insert(name, value);
        }
        let state = self.game.start(&record).ok()?;
        self.starts.truncate(MAX_STARTS - 1);
        self.starts.push(Start { grid: Grid::new(Kind::Go, state.board()), record, state });
        Some(self.starts.len() - 1)
    }
}

impl<'a> Opening<'a> {
    /// Takes a value that is no move, unless it needs the general reader.
    fn note(&mut self, name: &[u8], value: &'a [u8]) -> Option<()> {
        let name = str::from_utf8(name).ok().filter(|name| !name.contains(char::is_lowercase))?;
        let (tag, colour) = (BINDING.iter().position(|tag| *tag == name), setup_colour(name));
        if tag.is_none() && colour.is_none() {
            return Some(());
        }
        let is_plain = |byte: &u8| *byte >= b' ' && *byte != b'\\';
        (self.first.is_none() && value.iter().all(is_plain)).then_some(())?;
        let value = str::from_utf8(value).ok()?;
        self.setup.extend(colour.map(|colour| (colour, value)));
        if let Some(tag) = tag {
            self.tags[tag].get_or_insert(value);
        }
        Some(())
    }
}
