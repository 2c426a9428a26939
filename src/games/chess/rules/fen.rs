//! The start of a game, and Forsyth-Edwards notation.

use std::fmt::Write;

use nom::branch::alt;
use nom::character::complete::{alpha1, char, satisfy, u8};
use nom::combinator::{all_consuming, opt, value};
use nom::multi::many_m_n;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::castling::Wing;
use super::fen_extras::usual_fields;
use super::pieces::{Colour, Piece};
use super::state::DoubleStep;
use super::{Chess, FACINGS, State};
use crate::board::{Cell, MAX_SIDE, column_index, column_letter};
use crate::games::chess::options::Order;
use crate::games::core::Refusal;
use crate::record::Seat;

/// Far beyond any game, and small enough that no sum with it overflows.
const MAX_MOVE_NUMBER: u32 = 1_000_000;
/// The longest series into which a move number may lead, where series grow.
const MAX_FIRST_SERIES: usize = 1_000;

#[derive(Clone, Copy)]
enum Run<'a> {
    Empty(u8),
    Hole,
    /// A letter, perhaps a facing in brackets, and whether `~` says that it was a pawn.
    Piece(char, Option<&'a str>, bool),
}

fn runs(row: &str) -> IResult<&str, Vec<Run<'_>>> {
    let facing = opt(delimited(char('('), alpha1, char(')')));
    let piece = (satisfy(|c| c.is_ascii_alphabetic()), facing, opt(char('~')))
        .map(|(letter, facing, tilde)| Run::Piece(letter, facing, tilde.is_some()));
    let run = alt((u8.map(Run::Empty), value(Run::Hole, char('*')), piece));
    all_consuming(many_m_n(1, MAX_SIDE, run)).parse(row)
}

fn width(runs: &[Run<'_>]) -> usize {
    runs.iter().map(|run| if let Run::Empty(count) = run { (*count).into() } else { 1 }).sum()
}

/// The files and ranks of a FEN's board, going by its first rank.
pub(in crate::games::chess) fn fen_size(fen: &str) -> Option<(usize, usize)> {
    let rows = fen.split_whitespace().next()?.split('/');
    Some((width(&runs(rows.clone().next()?).ok()?.1), rows.count()))
}

/// The side that moves first is the first seat.
fn seat_of_white(first: Colour) -> Seat {
    [Seat::First, Seat::Second][first.index()]
}

impl Chess {
    pub fn empty_state(&self) -> State {
        let (grid, mover) = (vec![None; self.board.slots()].into(), self.options.starts);
        State { grid, mover, white: seat_of_white(mover), number: 1, ..State::default() }
    }

    /// The state before turn 1: the FEN's if there is one, or else the rule file's.
    pub fn start(&self, fen: Option<&str>) -> Result<State, Refusal> {
        let mut state = match fen {
            Some(fen) => self
                .read_fen(fen)
                .map_err(|why| Refusal::bad_setup(format!("the FEN tag is wrong: {why}")))?,
            None => self.usual_start().ok_or_else(|| {
                Refusal::bad_setup("this game has no fixed set-up, so the record needs a FEN tag")
            })?,
        };
        if self.order.chicken {
            state.mover = Colour::Black;
        }
        self.judge_goals(&mut state);
        Ok(state)
    }

    pub(super) fn usual_start(&self) -> Option<State> {
        self.usual_start.get_or_init(|| self.set_up()).clone()
    }

    fn set_up(&self) -> Option<State> {
        let mut state = self.empty_state();
        for (cell, piece) in self.setup.as_ref()? {
            self.set_down(&mut state, *cell, *piece);
        }
        for colour in Colour::BOTH.into_iter().filter(|colour| self.may_ever_castle(*colour)) {
            for wing in Wing::BOTH {
                state.castling_rooks[colour.index()][wing as usize] =
                    self.rooks_beside(&state, colour, wing).first().copied();
            }
        }
        Some(state)
    }

    fn read_fen(&self, fen: &str) -> Result<State, String> {
        let fields: Vec<&str> = usual_fields(fen).take(7).collect();
        let field = |index: usize| fields.get(index).copied().unwrap_or("-");
        let (placement, pocket) = self.split_pocket(field(0));
        let mut state = self.read_placement(placement)?;
        self.read_pocket(&mut state, pocket)?;
        self.read_checks(&mut state, fen)?;
        self.read_move_number(&mut state, fen)?;
        if self.order.sequence.grows()
            && state.number > 1
            && self.listed_length(&state, 0) > MAX_FIRST_SERIES
        {
            return Err(format!(
                "its move number leads past the limit of {MAX_FIRST_SERIES} moves in a series"
            ));
        }
        self.check_position(&state)?;
        self.read_castling(&mut state, field(2))?;
        self.read_en_passant(&mut state, field(3))?;
        match fields.get(6) {
            Some(extra) => Err(format!("`{extra}` follows its six fields")),
            None => Ok(state),
        }
    }

    /// Reads the fields that say how far the game is: the side to move, and the two counts.
    pub fn read_move_number(&self, state: &mut State, fen: &str) -> Result<(), String> {
        let field = |index| usual_fields(fen).nth(index);
        state.mover = match field(1).unwrap_or("w") {
            "w" | "W" => Colour::White,
            "b" | "B" => Colour::Black,
            other => return Err(format!("the side to move is `w` or `b`, not `{other}`")),
        };
        state.white = seat_of_white(state.mover);
        let count = |index, what: &str| {
            let text = field(index).unwrap_or("0");
            let count = text.parse().ok().filter(|count| *count <= MAX_MOVE_NUMBER);
            count.ok_or_else(|| {
                format!("the {what} is a number up to {MAX_MOVE_NUMBER}, not `{text}`")
            })
        };
        state.quiet_moves.0 = count(4, "half-move clock")?;
        state.number = count(5, "move number")?.max(1);
        if self.options.order == Order::Alternate && !self.order.chicken {
            let turns = 2 * (state.number - 1) + state.mover.index() as u32;
            state.earlier_turns = turns.saturating_sub(self.options.starts.index() as u32);
        }
        Ok(())
    }

    fn read_placement(&self, text: &str) -> Result<State, String> {
        let (files, ranks) = (self.board.width(), self.board.height());
        let written = text.split('/').count();
        if written != ranks as usize {
            return Err(format!("the board has {ranks} ranks, not {written}"));
        }
        let mut state = self.empty_state();
        for (row, y) in text.split('/').zip((0..ranks).rev()) {
            let (_, runs) = runs(row).map_err(|_| format!("rank {} cannot be read", y + 1))?;
            if width(&runs) != files as usize {
                return Err(format!("rank {} has {} cells, not {files}", y + 1, width(&runs)));
            }
            let mut x = 0;
            for run in runs {
                let name = || format!("{}{}", column_letter(x), y + 1);
                match (run, self.board.cell(x, y)) {
                    (Run::Piece(letter, facing, was_pawn), Some(cell)) => {
                        let piece = self.read_piece(letter, facing)?;
                        let promoted =
                            was_pawn.then(|| self.promoted(piece.colour(), piece.kind()));
                        self.set_down(&mut state, cell, promoted.unwrap_or(piece));
                    }
                    (Run::Piece(..), None) => {
                        return Err(format!("a piece stands on the hole {}", name()));
                    }
                    (Run::Hole, Some(_)) => {
                        return Err(format!("{} is no hole in this game", name()));
                    }
                    _ => {}
                }
                x += width(&[run]) as i32;
            }
        }
        Ok(state)
    }

    fn read_piece(&self, letter: char, facing: Option<&str>) -> Result<Piece, String> {
        let piece = self.army.piece(letter);
        let piece = piece.ok_or_else(|| format!("`{letter}` is no piece of this game"))?;
        let Some(facing) = facing else { return Ok(piece) };
        let index = FACINGS.iter().position(|name| name.eq_ignore_ascii_case(facing));
        let kind = index.and_then(|index| self.army.facing(piece.kind(), index));
        kind.map(|kind| Piece::new(piece.colour(), kind))
            .ok_or_else(|| format!("`{letter}` cannot face `{facing}`"))
    }

    /// Refuses kings and pawns that the game cannot have.
    pub(super) fn check_position(&self, state: &State) -> Result<(), String> {
        for colour in Colour::BOTH {
            let of_kind = |kind| {
                self.pieces_of(state, colour).filter(move |(_, piece)| Some(piece.kind()) == kind)
            };
            let (kings, due) =
                (of_kind(self.army.king).count(), usize::from(self.has_king[colour.index()]));
            if kings != due && self.options.has_royalty() {
                let king = self.name_of(self.options.king.unwrap_or('K'));
                let due = ["no", "one"][due];
                return Err(format!("{colour} needs {due} {king}, but has {kings}"));
            }
            let on_edge =
                |cell: Cell| Colour::BOTH.iter().any(|side| self.is_last_rank(*side, cell));
            for (cell, _) in of_kind(self.army.pawn) {
                if self.options.pawnless == Some(colour) || (self.orthodox && on_edge(cell)) {
                    let name = self.board.name(cell);
                    return Err(format!("{colour} cannot have a pawn on {name}"));
                }
            }
        }
        let (mover, waiting) = (state.mover, state.mover.other());
        let by = self
            .checker(state, waiting)
            .filter(|_| self.orthodox)
            .map(|by| self.describe(state, by));
        by.map_or(Ok(()), |by| {
            Err(format!("{mover} is to move, but {waiting} is in check from {by}"))
        })
    }

    /// Grants the rights that the position can have, and drops the others.
    fn read_castling(&self, state: &mut State, text: &str) -> Result<(), String> {
        let usual = self.usual_start().filter(|_| !self.options.shuffled);
        for letter in text.chars().filter(|letter| *letter != '-') {
            let (colour, small) = (Colour::of_letter(letter), letter.to_ascii_lowercase());
            let file = column_index(small).filter(|file| *file < self.board.width());
            if file.is_none() && !matches!(small, 'k' | 'q') {
                return Err(format!("`{letter}` is no castling right"));
            }
            let side = colour.index();
            for wing in Wing::BOTH.into_iter().filter(|_| self.may_ever_castle(colour)) {
                let is_named = |rook: &Cell| match small {
                    'k' => wing == Wing::Short,
                    'q' => wing == Wing::Long,
                    _ => Some(self.board.xy(*rook).0) == file,
                };
                let is_unmoved = |rook: &Cell| match &usual {
                    Some(usual) => {
                        usual.kings[side] == state.kings[side]
                            && usual.castling_rooks[side][wing as usize] == Some(*rook)
                    }
                    None => self.own_rank(colour, *rook) == 1,
                };
                let rooks = self.rooks_beside(state, colour, wing).into_iter();
                let rook = rooks.filter(is_named).find(is_unmoved);
                let right = &mut state.castling_rooks[side][wing as usize];
                *right = rook.or(*right);
            }
        }
        Ok(())
    }

    fn read_en_passant(&self, state: &mut State, text: &str) -> Result<(), String> {
        if text == "-" {
            return Ok(());
        }
        let skipped =
            self.board.parse(text).ok_or_else(|| format!("`{text}` is no cell for en passant"))?;
        let enemy = state.mover.other();
        let came_over = |(pawn, piece): &(Cell, Piece)| {
            self.army.strides(*piece).iter().filter(|s| s.pawn && s.moves).any(|stride| {
                let origin = self.board.step(skipped, (-stride.step.0, -stride.step.1));
                self.board.step(skipped, stride.step) == Some(*pawn)
                    && origin.is_some_and(|origin| {
                        self.may_double_step(origin, *piece)
                            && self.is_open_to_en_passant(origin, *piece)
                    })
            })
        };
        let found = self.pieces_of(state, enemy).find(came_over);
        if let Some((pawn, _)) = found {
            state.double_steps.push(DoubleStep { skipped, pawn });
        }
        Ok(())
    }

    /// The FEN of a state. The cell for en passant is named only if the capture is legal.
    pub fn fen(&self, state: &State) -> String {
        let rows: Vec<String> =
            (0..self.board.height()).rev().map(|y| self.fen_row(state, y)).collect();
        let mut rights = String::new();
        for (colour, wing) in
            Colour::BOTH.into_iter().flat_map(|colour| Wing::BOTH.map(|wing| (colour, wing)))
        {
            if let Some(rook) = state.castling_rooks[colour.index()][wing as usize] {
                let letter = match self.rooks_beside(state, colour, wing).first() == Some(&rook)
                    || !self.options.shuffled
                {
                    true => ['Q', 'K'][wing as usize],
                    false => column_letter(self.board.xy(rook).0).to_ascii_uppercase(),
                };
                rights.push(colour.cased(letter));
            }
        }
        let is_open = |step: &&DoubleStep| {
            self.any_move(state, |mv, _| mv.is_en_passant() && mv.to == step.skipped)
        };
        let skipped =
            state.double_steps.iter().find(is_open).map(|step| self.board.name(step.skipped));
        format!(
            "{}{} {} {} {}{} {} {}",
            rows.join("/"),
            self.pocket(state),
            &state.mover.name()[..1],
            if rights.is_empty() { "-" } else { &rights },
            skipped.as_deref().unwrap_or("-"),
            self.checks_left(state),
            state.quiet_moves.0,
            state.number
        )
    }

    fn fen_row(&self, state: &State, y: i32) -> String {
        let cells: Vec<Option<Option<Piece>>> = (0..self.board.width())
            .map(|x| self.board.cell(x, y).map(|cell| state.at(cell)))
            .collect();
        let mut row = String::new();
        for run in cells.chunk_by(|a, b| [a, b] == [&Some(None); 2]) {
            match run[0] {
                None => row.push('*'),
                Some(None) => _ = write!(row, "{}", run.len()),
                Some(Some(piece)) => {
                    let letter = self.army.letter(piece);
                    row.push(letter);
                    row.extend(self.is_promoted(piece).then_some('~'));
                    if let Some(facing) = self.army.of(piece).facing
                        && self.army.piece(letter) != Some(piece)
                    {
                        _ = write!(row, "({})", FACINGS[facing]);
                    }
                }
            }
        }
        row
    }
}
