//! A stone is written as its cell: `h8`. The game's `play` says what several cells mean.

mod dealer;
mod grammar;
mod rows;

use std::ops::Range;

use self::grammar::{Name, Written};
use super::StoneGame;
use super::options::{Links, Play};
use super::parts::{neutral, tile};
use super::state::{Move, NEUTRAL, Phase, State};
use super::violation::Violation;
use crate::board::{Cell, Names};
use crate::games::core::{
    Checked, Conventions, Failure, Layout, Notation, Played, Search, Sheet, is_dot_or_dash,
    word_parts, words_of,
};
use crate::record::{Action, Record};

/// The cells that a text names, on the board or off it.
pub(super) fn names_in(game: &StoneGame, text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for written in words_of(text).filter_map(|(_, word)| game.parse_word(word)) {
        names
            .extend(written.names().iter().map(|name| game.spec.names.join(name.column, name.row)));
    }
    names
}

impl StoneGame {
    fn find(&self, name: &Name) -> Checked<Cell, Violation> {
        let board = self.board();
        let cell = board.coordinates_in(name.column, name.row).and_then(|(x, y)| board.cell(x, y));
        cell.ok_or_else(|| {
            Violation::NoCell(board.names().join(name.column, name.row).into()).into()
        })
    }

    /// What a cell means on its own.
    fn lone_move(&self, state: &State, at: Cell, colour: Option<u8>) -> Move {
        let is_flip = match state.turn.phase {
            Phase::Flipped(_) => true,
            Phase::Placed(_) => false,
            Phase::Start => {
                state.vacancies == 0
                    && state.has(at, NEUTRAL)
                    && !neutral::has_full_move(&self.grid, state)
            }
        };
        if is_flip { Move::Flip(at) } else { Move::Drop { at, colour } }
    }
}

#[derive(Clone)]
pub(super) struct Cells;

impl Cells {
    /// Plays the cells of one word, each or in pairs, with any fault at the cells concerned.
    fn resolve_cells(search: &mut Search<StoneGame>, names: &[Name]) -> Played<StoneGame> {
        let (game, word) = (search.rules, search.part.clone().unwrap_or_default());
        let (play, state) = (game.play(&search.branches[0].state), &search.branches[0].state);
        let is_link = game.options.links == Links::Move && !game.in_opening(state);
        let mut rest = names;
        // Of three cells in sesqui play, the first is the drop.
        let pair_at = if play == Play::Sesqui && names.len() == 3 { 1 } else { 0 };
        while let [name, later @ ..] = rest {
            let at = names.len() - rest.len();
            let partner = later.first().filter(|_| {
                at == pair_at && (is_link || matches!(play, Play::Sesqui | Play::Shoot))
            });
            let end = partner.unwrap_or(name).part.end;
            search.part = Some(word.start + name.part.start..word.start + end);
            search.play(|state| {
                let cell = game.find(name)?;
                Ok(match partner {
                    Some(partner) if is_link => Move::Link(cell, game.find(partner)?),
                    Some(partner) => Move::Step { from: cell, to: game.find(partner)? },
                    None if play == Play::Neutral && names.len() > 1 && at == 0 => Move::Flip(cell),
                    None => game.lone_move(state, cell, None),
                })
            })?;
            rest = &later[usize::from(partner.is_some())..];
        }
        Ok(())
    }

    /// Joins the words that make one move only together: a cell and its compass point, and three
    /// loose cells that are an exchange of neutrals, or a drop and a step.
    fn regroup<'a>(
        game: &StoneGame,
        words: Vec<(Range<usize>, Written<'a>)>,
    ) -> Vec<(Range<usize>, Written<'a>)> {
        let is_loose = |(_, written): &(_, Written)| matches!(written, Written::Cell(..));
        let is_threefold = matches!(game.options.play, Play::Sesqui | Play::Neutral)
            && game.order.sequence.is_single();
        if is_threefold && words.len() == 3 && words.iter().all(is_loose) {
            let whole = words[0].0.start..words[2].0.end;
            let moved = |(part, written): &(Range<usize>, Written<'a>)| Name {
                part: part.start - whole.start..part.end - whole.start,
                ..written.names()[0].clone()
            };
            return vec![(whole.clone(), Written::Cells(words.iter().map(moved).collect()))];
        }
        let mut joined: Vec<(Range<usize>, Written)> = Vec::new();
        for (part, written) in words {
            match (joined.last_mut(), written) {
                (Some((before, cell @ Written::Cell(..))), Written::Tile(None, compass)) => {
                    (before.end, *cell) =
                        (part.end, Written::Tile(cell.names().first().cloned(), compass));
                }
                (_, written) => joined.push((part, written)),
            }
        }
        joined
    }
}

impl Notation<StoneGame> for Cells {
    type Written<'a> = Written<'a>;

    fn conventions(&self, game: &StoneGame) -> Conventions {
        match game.options.play {
            Play::Shoot => Conventions::new("shots", "a move and an arrow, such as `d1-d7/g7`"),
            Play::Tile => Conventions::new("tiles", "a cell and a compass point, such as `f4 ne`"),
            _ if game.spec.names == Names::Pairs => {
                Conventions::new("pairs", "a cell such as `-1,3`")
            }
            _ => Conventions::new("cells", "a cell such as `e5`"),
        }
    }

    fn parse<'a>(&self, game: &StoneGame, word: &'a str) -> Option<Written<'a>> {
        game.parse_word(word)
    }

    /// Two cells with a dash between them are some other game's move, unless stones move here.
    fn parses(&self, game: &StoneGame, word: &str) -> bool {
        match game.parse_word(word) {
            None | Some(Written::Blank) => false,
            Some(Written::Pass(_)) => game.has_passes(),
            Some(Written::Cell(..) | Written::Cells(_))
                if game.options.fixed_colours && !game.joins_cells() =>
            {
                !word.contains(['-', '+', ',']) && !word.ends_with(':')
            }
            Some(_) => true,
        }
    }

    fn resolve(&self, search: &mut Search<StoneGame>, written: &Written) -> Played<StoneGame> {
        let game = search.rules;
        let mv = match written {
            Written::Cell(..) | Written::Tile(None, _)
                if game.play(&search.branches[0].state) == Play::Tile =>
            {
                return Err(Failure::syntax(
                    search.part.clone().unwrap_or_default(),
                    self.conventions(game).expected,
                ));
            }
            Written::Cell(name, colour) => {
                return search.play(|state| Ok(game.lone_move(state, game.find(name)?, *colour)));
            }
            Written::Cells(names) => return Self::resolve_cells(search, names),
            Written::Tile(Some(name), compass) => {
                game.find(name).map(|at| Move::Tile { at, compass: *compass })
            }
            Written::Pass(colour) => Ok(Move::Pass { colour: *colour }),
            Written::Blank | Written::Tile(None, _) => return Ok(()),
            Written::SwapPieces => Ok(Move::SwapPieces),
            Written::SwapSides => Ok(Move::SwapSides),
            Written::Setup(name, colour) => {
                let at = name.as_ref().map(|name| game.find(name)).transpose();
                at.map(|at| Move::Setup { at, colour: *colour })
            }
        };
        let mv = mv.map_err(|illegal| search.stop(illegal))?;
        search.play(|_| Ok(mv))
    }

    fn play_turn(&self, search: &mut Search<StoneGame>, text: &str) -> Played<StoneGame> {
        let game = search.rules;
        let is_blank = |word: &str| matches!(game.parse_word(word), Some(Written::Blank));
        if text.starts_with(is_dot_or_dash) && words_of(text).all(|(_, word)| is_blank(word)) {
            search.play(|_| Ok(Move::Pass { colour: None }))?;
        } else if text == "pass" && !game.has_passes() {
            // The driver turns this into the message that the game has no pass.
            return Err(Failure::syntax(0..text.len(), self.conventions(game).expected));
        } else if matches!(game.options.play, Play::Sesqui | Play::Neutral | Play::Tile) {
            for (part, written) in
                Self::regroup(game, search.parse_words(self, text, word_parts(text))?)
            {
                search.part = Some(part);
                self.resolve(search, &written)?;
            }
        } else {
            search.play_words(self, text, word_parts(text))?;
        }
        if search.budget.in_epilogue { Ok(()) } else { search.finish() }
    }

    fn write(&self, game: &StoneGame, before: &State, mv: &Move, after: &State) -> String {
        let name = |cell: Cell| game.board().name(cell);
        let colour = match after.colour == before.colour {
            true => String::new(),
            false => format!("{}:", after.own()),
        };
        match *mv {
            Move::Drop { at, .. } if game.options.play == Play::Shoot => {
                format!("{GLUE}/{}", name(at))
            }
            Move::Drop { at, .. } if game.in_opening(before) && before.counter.moves() > 0 => {
                format!("{GLUE}{}", name(at))
            }
            Move::Drop { at, .. } => colour + &name(at),
            Move::Pass { .. } => colour + "pass",
            Move::Step { from, to } => format!("{}-{}", name(from), name(to)),
            Move::Flip(at) if before.turn.phase == Phase::Flipped(1) => {
                format!("{GLUE}{}", name(at))
            }
            Move::Flip(at) => name(at),
            Move::Link(from, to) => name(from) + &name(to),
            Move::Tile { at, compass } => {
                format!("{} {}", name(at), tile::COMPASS[usize::from(compass)])
            }
            Move::SwapPieces => "swap-pieces".to_owned(),
            Move::SwapSides => "swap-sides".to_owned(),
            Move::Setup { at, colour } => {
                Action::setup(game.board(), at, colour.map(usize::from)).setup_word()
            }
        }
    }

    fn join(&self, game: &StoneGame, words: Vec<String>, _: &State) -> String {
        // Two pairs of numbers need something between them.
        let between = if game.spec.names == Names::Pairs { ":" } else { "" };
        words.join(" ").replace(&format!(" {GLUE}/"), "/").replace(&format!(" {GLUE}"), between)
    }

    fn split_turns(&self, game: &StoneGame, sheet: &Sheet, record: &mut Record) {
        // The board decides which words are cells.
        let resized = game.on_board_of(record).ok().flatten();
        record.turns = rows::split_turns(resized.as_ref().unwrap_or(game), sheet, record);
        let is_setup = |word: &str| Action::setting_up(word).is_some();
        record.epilogue = record.turns.pop_if(|last| last.written().split(' ').all(is_setup));
    }

    fn lay_out(&self, game: &StoneGame, record: &Record) -> Layout {
        let layout = if game.order.chicken {
            Layout::by_colour(record)
        } else {
            Layout::in_columns(record, 2)
        };
        let may_be_short = game.may_stop_short() && !game.order.sequence.is_single();
        Layout { needs_gaps: may_be_short || rows::varies(game), ..layout }
    }
}

/// Opens a written move that belongs to the word before it.
const GLUE: char = '~';
