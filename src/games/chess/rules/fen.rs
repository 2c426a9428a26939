//! Forsyth-Edwards notation, read and written.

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
use super::start::seat_of_white;
use super::state::DoubleStep;
use super::{Chess, FACINGS, State};
use crate::board::{Cell, MAX_SIDE, column_index, column_letter};
use crate::games::chess::options::Order;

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

impl Chess {
    pub(super) fn read_fen(&self, fen: &str) -> Result<State, String> {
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
