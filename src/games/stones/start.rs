//! What a record says of its own game: the board's size and lettering, the rule set, the set-up.

use std::sync::Arc;

use super::StoneGame;
use super::notation::names_in;
use super::options::{Superko, Tolerance};
use super::parts::repetition;
use super::state::{RuleSet, State};
use crate::board::{Board, BoardSpec, Names, Shape, Tiling, column_index};
use crate::games::core::{Refusal, TurnCounter, size_in, stated_size, stones_of_setup};
use crate::record::{Record, Turn, Visit, walk};

/// The tag for a board's size, where it is not SGF's `SZ`.
pub(super) const SIZE: &str = "Size";
/// The tag for a board's lettering: `no-i`, or the letter of the leftmost column.
pub(super) const LETTERS: &str = "Letters";
/// How many cells of an open board lie around all that a record names.
const MARGIN: i32 = 3;

impl StoneGame {
    /// Whether a record may choose the board. A set-up or holes would not fit any other.
    pub(super) fn is_resizable(&self) -> bool {
        !self.has_setup && self.spec.holes.is_empty() && self.spec.row_order.is_empty()
    }

    /// The columns and rows of the rule file's board.
    pub(super) fn usual_size(&self) -> (usize, usize) {
        let side = |own: Option<usize>| own.or(self.spec.size).unwrap_or(0);
        (side(self.spec.columns), side(self.spec.rows))
    }

    /// The game on the record's own board, if it has one.
    pub(super) fn on_board_of(&self, record: &Record) -> Result<Option<Self>, Refusal> {
        let board = match self.spec.shape.is_open() {
            _ if !self.is_resizable() => None,
            true => self.window_of(record),
            false => self.stated_board(record)?,
        };
        Ok(board.map(|board| Self {
            has_own_board: true,
            gaps_part_turns: self.gaps_part_turns,
            ..Self::on(Arc::new(board), &self.spec, &self.order, self.options.clone())
        }))
    }

    fn stated_board(&self, Record { tags, .. }: &Record) -> Result<Option<Board>, Refusal> {
        let size = match tags.get("SZ") {
            Some(text) => {
                let most = if self.spec.names == Names::NoI { 52 } else { 26 };
                Some(stated_size(text, most)?)
            }
            None => tags.get(SIZE).or(tags.get("BoardSize")).and_then(size_in),
        };
        let (size, letters) = (size.filter(|size| *size != self.usual_size()), tags.get(LETTERS));
        if size.is_none() && letters.is_none() {
            return Ok(None);
        }
        let (columns, rows) = size.unwrap_or(self.usual_size());
        if columns != rows && !matches!(self.spec.shape, Shape::Square | Shape::Rhombus) {
            return Err(Refusal::bad_setup("the sides of this game's board are equal"));
        }
        let mut spec = BoardSpec {
            size: Some(rows),
            columns: Some(columns),
            rows: Some(rows),
            ..self.spec.clone()
        };
        match letters.map(|text| (text, text.parse().ok().and_then(column_index))) {
            None => {}
            Some(("no-i", _)) => spec.names = Names::NoI,
            Some(("plain", _)) => spec.names = Names::Plain,
            Some((_, Some(first @ ..26))) if spec.names == Names::Plain => {
                spec.first_column = first
            }
            Some((text, _)) => {
                let why = format!(
                    "`{LETTERS}` is `{text}`: expected `no-i`, `plain` or the first column's letter"
                );
                return Err(Refusal::bad_setup(why));
            }
        }
        spec.build().map(Some).map_err(|(_, why)| Refusal::bad_setup(why))
    }

    /// The column's index and the row's number of each cell that the turns name, in order.
    pub(super) fn places_named(&self, record: &Record) -> Vec<(i32, i32)> {
        let mut places = Vec::new();
        let mut note = |turn: &Turn| match &turn.actions {
            Some(actions) => {
                let names =
                    actions.iter().flat_map(|action| [&action.from, &action.to, &action.at]);
                places.extend(names.flatten().filter_map(|name| self.place_of(name)));
            }
            None => places.extend(
                names_in(self, turn.written()).iter().filter_map(|name| self.place_of(name)),
            ),
        };
        record.turns.iter().chain(&record.epilogue).for_each(&mut note);
        for visit in record.turns.iter().flat_map(|turn| walk(&turn.notes.variations)) {
            if let Visit::Turn(turn) = visit {
                note(turn);
            }
        }
        places
    }

    pub(super) fn place_of(&self, name: &str) -> Option<(i32, i32)> {
        let (column, row) = self.spec.names.split(name)?;
        self.spec.names.read(column, row)
    }

    /// The part of an open board that holds all the record's stones, with room around them.
    fn window_of(&self, record: &Record) -> Option<Board> {
        let mut places = self.places_named(record);
        let drawn = record.diagrams.iter().flat_map(|diagram| diagram.position.cells.keys());
        places.extend(drawn.filter_map(|name| self.place_of(name)));
        let (first_column, first_row) = *places.first()?;
        // Beyond these there are no names.
        let (least, last_column) =
            if self.spec.names == Names::Pairs { (-99, 99) } else { (0, 63) };
        let span = |values: &mut dyn Iterator<Item = i32>, margin: i32, most: i32| {
            let (low, high) =
                values.fold((most, least), |(low, high), it| (low.min(it), high.max(it)));
            ((low - margin).max(least), (high + margin).min(most))
        };
        let width = if self.board().tiling() == Tiling::Hexagons { 2 } else { 1 };
        let (left, right) =
            span(&mut places.iter().map(|place| place.0), width * MARGIN, last_column);
        let (top, bottom) = span(&mut places.iter().map(|place| place.1), MARGIN, 99);
        self.spec.window(left..=right, top - 1..=bottom - 1, (first_column, first_row - 1)).ok()
    }

    /// The state before turn 1 of a record that says nothing of it.
    pub(super) fn first_state(&self) -> State {
        let (options, colour) = (&self.options, usize::from(self.options.white_starts));
        let stones = if self.has_setup { self.start.position(self.board()).cells.len() } else { 0 };
        State {
            stones: self.start.clone(),
            links: vec![0; if self.has_links() { self.board().slots() } else { 0 }],
            vacancies: self.cell_count - stones,
            hash: 0,
            history: repetition::History::default(),
            rule_set: RuleSet {
                suicide: options.suicide,
                superko: options.superko,
                overlines: [options.overlines.unwrap_or(true); 2],
            },
            counter: TurnCounter::default(),
            colour,
            first_colour: colour,
            are_sides_swapped: false,
            is_open_to_both: self.names_colours(),
            has_extra_move: false,
            dagger_holder: 1 - colour,
            passes: 0,
            winner: None,
            turn: Default::default(),
            placed: Vec::new(),
            changed: Vec::new(),
        }
    }

    pub(super) fn start_of(&self, record: &Record) -> Result<State, Refusal> {
        let mut state = self.first_state();
        if self.names_colours() {
            let tags = &record.tags;
            let handicap = tags.get("HA").and_then(|count| count.trim().parse::<u32>().ok());
            state.colour = match tags.get("PL").and_then(|colour| colour.trim().chars().next()) {
                Some('W' | 'w' | '2') => 1,
                Some('B' | 'b' | '1') => 0,
                _ if self.options.surround && handicap >= Some(2) => 1,
                _ => state.colour,
            };
            state.first_colour = state.colour;
            if let Some(name) = tags.get("RU") {
                self.adopt(name, &mut state.rule_set);
            }
        }
        if let Some(setup) = &record.setup {
            for (cell, letter) in stones_of_setup(self.board(), setup)? {
                state.set(cell, Some(letter));
            }
            state.changed.clear();
        }
        repetition::start_afresh(&mut state);
        Ok(state)
    }

    /// Takes over the rules that an `RU` tag names, if it names any that are known.
    fn adopt(&self, name: &str, rules: &mut RuleSet) {
        use {Superko::*, Tolerance::*};
        let name: String = name
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|c| c.to_ascii_lowercase())
            .collect();
        if name.contains("free") {
            rules.overlines = [true, true];
        } else if name.contains("renju") {
            rules.overlines = [false, true];
        }
        let is = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        (rules.suicide, rules.superko) = if !self.options.surround {
            return;
        } else if is(&["jap", "jp", "kor", "chin", "cn"]) {
            (Illegal, None)
        } else if is(&["aga"]) {
            (Illegal, Situational)
        } else if is(&["nz", "newzealand"]) {
            (Legal, Situational)
        } else if is(&["tromp"]) {
            (Legal, Positional)
        } else if is(&["ing", "goe"]) {
            (Legal, None)
        } else if is(&["ko"]) && name.contains("sui") {
            // KataGo spells its rules out: `koPOSITIONALscoreAREAtaxNONEsui1`.
            let superko = if is(&["kopositional"]) {
                Positional
            } else if is(&["kosituational"]) {
                Situational
            } else {
                None
            };
            (if name.contains("sui1") { Legal } else { Illegal }, superko)
        } else {
            return;
        };
    }
}
