//! Makes rules of a rule file, or says which of its keys cannot be.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::army::Army;
use super::pieces::{Colour, Kind};
use super::{Chess, conflicts, effects, goals, limits, series};
use crate::board::{Board, BoardSpec, Cell, Shape, Wrap, column_index};
use crate::games::chess::options::{Castlers, Goal, Options, PieceSpec};
use crate::games::core::{RuleFileError, Settings, TurnOrder};

fn error(option: &str, why: impl Into<String>) -> RuleFileError {
    RuleFileError::new(format!("options.{option}"), why)
}

/// Whether a board is a rectangle with nothing odd about it.
pub(super) fn is_plain(board: &Board) -> bool {
    board.holes().next().is_none()
        && board.wrap() == Wrap::None
        && board.cells().all(|cell| board.depth(cell) == board.xy(cell).1)
}

/// Whether nothing but the set-up can differ from FIDE chess or Chess960.
fn is_orthodox(Settings { board, order, .. }: &Settings, options: &Options) -> bool {
    *options == Options { shuffled: options.shuffled, ..Options::default() }
        && *order == TurnOrder::default()
        && (board.width(), board.height()) == (8, 8)
        && is_plain(board)
}

fn slots(board: &Board) -> Vec<Cell> {
    let mut slots: Vec<Cell> = board.cells().chain(board.holes()).collect();
    slots.sort_unstable();
    slots
}

impl Chess {
    pub fn new(settings: &Settings, mut options: Options) -> Result<Self, RuleFileError> {
        options.gather_notation();
        settings.require_shape(&[Shape::Square])?;
        let (board, mut army) =
            (Arc::clone(&settings.board), Army::new(&options, &settings.board)?);
        if !options.has_royalty() && options.king_wins_on.is_empty() {
            // Such a king is no more royal than any piece, but it may still castle.
            army.king = army.king.filter(|_| options.castling != Castlers::None);
        }
        conflicts::check(settings, &options, &army)?;
        let letters: String = army.letters().flat_map(|c| [c, c.to_ascii_lowercase()]).collect();
        let piece = |(cell, letter)| Some((cell, army.piece(letter)?));
        let setup: Option<Vec<_>> =
            settings.pieces(&letters)?.map(|pieces| pieces.into_iter().filter_map(piece).collect());
        let has_king = |colour: Colour| match &setup {
            Some(pieces) => pieces
                .iter()
                .any(|(_, piece)| piece.colour() == colour && Some(piece.kind()) == army.king),
            None => army.king.is_some(),
        };
        let (has_king, single_moves) =
            (Colour::BOTH.map(has_king), settings.order.sequence.is_single());
        let rules = Self {
            order: settings.order.clone(),
            single_moves,
            sights: OnceLock::new(),
            slots: slots(&board),
            has_king,
            orthodox: is_orthodox(settings, &options)
                && setup.as_ref().is_some_and(|all| all.len() == 32),
            promotions: army.listed_kinds("promotion", options.promotion.as_deref(), "QRBN")?,
            double_step_ranks: options.double_step_ranks.clone().unwrap_or_else(|| vec![2]),
            castling_files: castling_files(&board, &options)?,
            effects: effects::of(&options, &army)?,
            goals: goals::of(&options, &board, has_king)?,
            series: series::of(&options, single_moves),
            limits: limits::of(&options),
            board,
            army,
            setup,
            usual_start: OnceLock::new(),
            options,
        };
        rules.check_pieces().map(|()| rules)
    }

    /// The same rules on a plain board of another size, with no set-up.
    pub fn resized(&self, (files, ranks): (usize, usize)) -> Option<Self> {
        let spec = BoardSpec::rectangle(files, ranks);
        let (board, order) = (Arc::new(spec.build().ok()?), self.order.clone());
        Self::new(&Settings { board, spec, order, setup: None }, self.options.clone()).ok()
    }

    /// Rules for a game that borrows only the pieces and their moves. `letters` are all of them.
    pub fn of_pieces(
        settings: &Settings,
        letters: &str,
        pieces: BTreeMap<String, PieceSpec>,
    ) -> Result<Self, RuleFileError> {
        let is_usual = |letter: &char| !pieces.contains_key(&letter.to_string());
        let usual: String = letters.chars().filter(is_usual).collect();
        let is_odd = |(letter, spec): (&String, &PieceSpec)| {
            spec.pawn_moves || spec.facing_rides.is_some() || !letters.contains(letter)
        };
        if letters.contains('P') || pieces.iter().any(is_odd) {
            return Err(error(
                "pieces",
                "each piece must be in the game's list, and none can be a pawn or have a facing",
            ));
        }
        let (goal, castling) = (Goal::CaptureAll, Castlers::None);
        Self::new(
            settings,
            Options { usual_pieces: Some(usual), pieces, goal, castling, ..Options::default() },
        )
    }

    fn check_pieces(&self) -> Result<(), RuleFileError> {
        let (options, army) = (&self.options, &self.army);
        if options.king.is_some_and(|letter| army.kind(letter).is_none()) {
            return Err(error("king", "the king must be one of the game's pieces"));
        }
        if options.has_royalty() && self.has_king == [false; 2] {
            let why = "neither side has a king: a `[setup]` replaces the parent's and must list \
                every piece, and a game without kings needs the goal `capture-all`";
            return Err(RuleFileError::new("setup", why).or("options.goal"));
        }
        if !self.orthodox
            && let Some(start) = self.usual_start()
        {
            self.check_position(&start)
                .map_err(|why| RuleFileError::new("setup", why).or("options.pawnless"))?;
        }
        let is_pawn = |kind: &Kind| Some(*kind) == army.pawn;
        if self.promotions.iter().any(is_pawn) && !options.promotion_anywhere {
            let why = "a pawn can become a pawn only with `promotion-anywhere`";
            return Err(error("promotion", why));
        }
        let ranks = options.double_step_ranks.iter().flatten();
        if let Some(rank) =
            ranks.copied().find(|rank| !(1..self.board.height() - 1).contains(&i32::from(*rank)))
        {
            let why = format!("no pawn can step twice from rank {rank}");
            return Err(error("double-step-ranks", why).or("board"));
        }
        Ok(())
    }
}

fn castling_files(board: &Board, options: &Options) -> Result<[i32; 2], RuleFileError> {
    let Some(letters) = options.castling_files else {
        return Ok([2, board.width() - 2]);
    };
    match letters.map(column_index) {
        [Some(long), Some(short)] if long < short && short < board.width() => Ok([long, short]),
        _ => Err(error(
            "castling-files",
            "`castling-files` are two files of the board, from left to right",
        )
        .or("board")),
    }
}
