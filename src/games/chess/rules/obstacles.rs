//! Words for why no piece can get where a move sends it.

use super::army::{Gait, Stride};
use super::castling::{Hindrance, Wing};
use super::pieces::Piece;
use super::{Capture, Change, Chess, MovePattern, PieceFilter, Place, State};
use crate::board::{Cell, Wrap};
use crate::games::chess::options::EnPassant;
use crate::games::chess::rule_ids as rule;
use crate::games::core::{Refusal, listed};
use crate::record::Rule;

impl Chess {
    pub(super) fn why_no_move(&self, state: &State, pattern: &MovePattern) -> Refusal {
        let placed = pattern.placed.map(|(x, y)| Place::at((x.into(), y.into())));
        if let Some(refusal) =
            self.no_such_cell(&[pattern.from, pattern.to, placed.unwrap_or_default()])
        {
            return refusal;
        }
        if let Some(wing) = self.castling_meant(state, pattern)
            && let Err(hindrance) = self.castle(state, wing)
        {
            return self.why_no_castling(state, wing, hindrance);
        }
        if pattern.is_drop && self.dropped(state, pattern.filter).is_none() {
            return Refusal::illegal(rule::NOT_IN_HAND, "this game has no such piece to drop");
        }
        let pieces: Vec<(Cell, Piece)> = self.pieces_matching(state, pattern).collect();
        if pieces.is_empty() {
            return self.why_no_piece(state, pattern);
        }
        let found =
            self.why_not_so(state, pattern).or_else(|| self.obstacle(state, pattern, &pieces));
        found.unwrap_or_else(|| self.out_of_reach(state, pattern, &pieces))
    }

    /// The refusal of the first of these places that names a cell which the board lacks.
    pub fn no_such_cell(&self, places: &[Place]) -> Option<Refusal> {
        let stray = places.iter().find(|it| it.is_cell() && self.cell_at(**it).is_none())?;
        Some(Refusal::no_cell(&self.board, &stray.text()))
    }

    pub fn noun(&self, filter: PieceFilter) -> &str {
        match filter {
            PieceFilter::Any => "piece",
            PieceFilter::Pawn => "pawn",
            PieceFilter::Letter(letter) => self.name_of(letter),
        }
    }

    fn why_no_castling(&self, state: &State, wing: Wing, hindrance: Hindrance) -> Refusal {
        let cannot = format!("{} cannot castle {}", state.mover, wing.name());
        let king = state.kings[state.mover.index()];
        let no_right = |cause: &str, cell| (rule::CASTLING_RIGHT, cause.to_owned(), cell);
        let (rule, cause, cell) = match hindrance {
            Hindrance::NotInGame => no_right("the game does not allow it", None),
            Hindrance::NoRight if king.is_none() => no_right("there is no king", None),
            Hindrance::NoRight => {
                no_right("the king or that rook has moved, or the rook is gone", king)
            }
            Hindrance::InTheWay(x, y) => {
                let cell = self.board.cell_or_hole(x, y);
                let what =
                    cell.map_or("the edge".to_owned(), |cell| self.describe_obstacle(state, cell));
                (rule::CASTLING_BLOCKED, format!("{what} is in the way"), cell)
            }
        };
        self.refuse(rule, format!("{cannot}: {cause}"), cell.as_slice())
    }

    /// What keeps a piece from a cell, in words.
    pub(super) fn describe_obstacle(&self, state: &State, cell: Cell) -> String {
        let name = self.board.name(cell);
        match cell {
            _ if self.board.is_hole(cell) => format!("the hole on {name}"),
            _ if state.hazards.crater() == Some(cell) => format!("the crater on {name}"),
            _ if self.is_barred(state, cell) => format!("the frozen cell {name}"),
            _ => self.describe(state, cell),
        }
    }

    /// The rule, the cause and the cell, for a move that is blocked there.
    pub(super) fn in_the_way(&self, state: &State, cell: Cell) -> (Rule, String, Cell) {
        (rule::BLOCKED, format!("{} is in the way", self.describe_obstacle(state, cell)), cell)
    }

    /// Whether a cell is a hole, a crater or frozen, so that no piece may enter or cross it.
    pub(super) fn is_shut(&self, state: &State, cell: Cell) -> bool {
        self.board.is_hole(cell) || self.is_barred(state, cell)
    }

    pub fn why_no_piece(&self, state: &State, pattern: &MovePattern) -> Refusal {
        let (mover, noun) = (state.mover, self.noun(pattern.filter));
        let Some(cell) = self.cell_at(pattern.from) else {
            let on = if pattern.from.is_anywhere() { "" } else { " on " };
            let why = format!("{mover} has no {noun}{on}{}", pattern.from.phrase());
            return Refusal::illegal(rule::NO_SUCH_PIECE, why);
        };
        let there = self.describe(state, cell);
        let (rule, why) = match state.at(cell) {
            None => (
                rule::EMPTY_CELL,
                format!("there is no {noun} on {}: the cell is empty", pattern.from.text()),
            ),
            Some(piece) if piece.colour() != mover => (
                rule::ENEMY_PIECE,
                format!("{there} is {}'s, and {mover} is to move", piece.colour()),
            ),
            Some(_) => (rule::NO_SUCH_PIECE, format!("{there} is no {noun}")),
        };
        self.refuse(rule, why, &[cell])
    }

    /// The refusal of a move that would go through, but for its capture mark or its change.
    fn why_not_so(&self, state: &State, pattern: &MovePattern) -> Option<Refusal> {
        let first = |pattern: MovePattern| {
            let mut first = None;
            self.moves_matching(state, &pattern, |mv| _ = first.get_or_insert(mv));
            first
        };
        let plain = MovePattern { change: None, ..*pattern };
        if let Some(mv) = first(plain) {
            let piece = self.describe_mover(state, &mv);
            let (rule, why) = match pattern.change? {
                Change::Facing(_) => (rule::ROTATION, "has no facing to turn".to_owned()),
                Change::Promotion(letter) => (
                    rule::PROMOTION,
                    format!("cannot become `{letter}`: the game has no such piece"),
                ),
            };
            return Some(self.refuse(rule, format!("{piece} {why}"), &[mv.start()]));
        }
        let mv = first(MovePattern { capture: Capture::Unsaid, ..plain })?;
        let (piece, to) = (self.describe_mover(state, &mv), pattern.to.phrase());
        let why = match pattern.capture {
            Capture::Required => format!("{piece} has nothing to take on {to}"),
            Capture::Of(letter) => format!("{piece} can take no {}", self.name_of(letter)),
            _ if pattern.to.is_cell() => return None,
            _ => format!("{piece} gets to {to} only by a capture, and none is written"),
        };
        Some(self.refuse(rule::NO_CAPTURE, why, &[mv.start()]))
    }

    /// What stops a piece that stands in line with its target.
    fn obstacle(
        &self,
        state: &State,
        pattern: &MovePattern,
        pieces: &[(Cell, Piece)],
    ) -> Option<Refusal> {
        let to = self.cell_at(pattern.to)?;
        let mut found = Vec::new();
        for (from, piece) in pieces {
            let strides = self.army.strides(*piece).iter().filter(|stride| {
                let as_asked = stride.pawn || pattern.filter != PieceFilter::Pawn;
                let may_take = pattern.capture != Capture::Forbidden && !self.is_armed();
                as_asked && (stride.moves || may_take)
            });
            for stride in strides {
                let Some(between) = self.cells_between(*from, to, stride) else { continue };
                let (rule, cause, cell) =
                    self.what_stops(state, (*from, *piece), stride, &between, to);
                let (piece_named, name) = (self.describe(state, *from), self.board.name(to));
                let why = format!("{piece_named} cannot go to {name}: {cause}");
                let refusal = self.refuse(rule, why, &[*from, cell]);
                let blockers = between.iter().filter(|cell| state.at(**cell).is_some()).count();
                // Of a cannon's two strides along a line, the one that suits the target is meant.
                let suits = if state.at(to).is_some() { stride.captures } else { stride.moves };
                let is_meant = stride.gait != Gait::Plain && suits;
                found.push(((blockers, between.len(), !is_meant), refusal));
            }
        }
        found.into_iter().min_by_key(|(distance, _)| *distance).map(|(_, refusal)| refusal)
    }

    /// The cells that a stride would cross on an empty board, taking any pawn to step twice.
    fn cells_between(&self, from: Cell, to: Cell, stride: &Stride) -> Option<Vec<Cell>> {
        let range = if stride.pawn && stride.moves { stride.range.max(2) } else { stride.range };
        let onward =
            |cell: &Cell| self.board.step_or_hole(*cell, stride.step).filter(|next| *next != from);
        let mut line: Vec<Cell> =
            std::iter::successors(onward(&from), onward).take(range.into()).collect();
        line.truncate(line.iter().position(|cell| *cell == to)?);
        Some(line)
    }

    fn what_stops(
        &self,
        state: &State,
        (from, piece): (Cell, Piece),
        stride: &Stride,
        between: &[Cell],
        to: Cell,
    ) -> (Rule, String, Cell) {
        if self.is_barred(state, from) {
            return (rule::FROZEN, "it is frozen".to_owned(), from);
        }
        if between.len() >= stride.range.into() && !self.may_double_step(from, piece) {
            let cause = match self.double_step_ranks.is_empty() {
                true => "this game has no double step",
                false => "it has no double step from there",
            };
            return (rule::DOUBLE_STEP, cause.to_owned(), to);
        }
        let stops = |cell: Cell| {
            self.is_shut(state, cell) || (stride.gait == Gait::Plain && state.at(cell).is_some())
        };
        if let Some(cell) = between.iter().find(|cell| stops(**cell)) {
            return self.in_the_way(state, *cell);
        }
        if let Some(stop) = self.what_stops_gait(state, from, stride, between) {
            return stop;
        }
        let there = self.describe(state, to);
        match state.at(to) {
            _ if self.is_shut(state, to) => self.in_the_way(state, to),
            Some(other) if other.colour() == piece.colour() => {
                (rule::OCCUPIED, format!("{there} is {}'s own", piece.colour()), to)
            }
            Some(_) if self.is_armed() => (
                rule::OCCUPIED,
                format!("{there} is there, and pieces move only to empty cells"),
                to,
            ),
            Some(_) => {
                (rule::BLOCKED, format!("{there} is in the way, and cannot be taken like that"), to)
            }
            None => self.why_no_capture(state, from, to, stride),
        }
    }

    /// Why a stride that only captures cannot end on an empty cell.
    fn why_no_capture(
        &self,
        state: &State,
        from: Cell,
        to: Cell,
        stride: &Stride,
    ) -> (Rule, String, Cell) {
        let is_enemy_pawn = |cell: &Cell| {
            state.at(*cell).is_some_and(|other| {
                other.colour() != state.mover && self.is_of_kind(other, PieceFilter::Pawn)
            })
        };
        let beside = self.board.step(from, (stride.step.0, 0)).filter(is_enemy_pawn);
        let Some(pawn) = beside.filter(|_| stride.pawn) else {
            let cause = "it goes that way only to capture, and the cell is empty";
            return (rule::NO_CAPTURE, cause.to_owned(), to);
        };
        let pawn_named = self.describe(state, pawn);
        let cause = match self.options.en_passant {
            EnPassant::None => "this game has no capture en passant".to_owned(),
            _ if self.options.en_passant_ranks.is_some() => {
                format!("{pawn_named} has not just made a double step that is open to en passant")
            }
            _ if state.counter.moves() > 0 && self.options.en_passant == EnPassant::LastTurn => {
                format!("only a turn's first move can take {pawn_named} en passant")
            }
            _ => format!(
                "{pawn_named} has not just made a double step, so it cannot be taken en passant"
            ),
        };
        (rule::EN_PASSANT, cause, pawn)
    }

    /// The colour of the squares that a piece can never leave, if the target has the other.
    fn colour_against(&self, from: Cell, piece: Piece, to: Cell) -> Option<&'static str> {
        let shade = |cell: Cell| (self.board.xy(cell).0 + self.board.depth(cell)) % 2;
        let is_bound = self.army.strides(piece).iter().all(|s| (s.step.0 + s.step.1) % 2 == 0)
            && self.army.of(piece).facing.is_none()
            && self.board.wrap() == Wrap::None;
        let (x, y) = self.board.xy(from);
        (is_bound && shade(from) != shade(to)).then_some(["dark", "light"][(x + y) as usize % 2])
    }

    fn out_of_reach(
        &self,
        state: &State,
        pattern: &MovePattern,
        pieces: &[(Cell, Piece)],
    ) -> Refusal {
        let to = self.cell_at(pattern.to);
        let target = match pattern.capture {
            Capture::Of(letter) => format!("take a {}", self.name_of(letter)),
            Capture::Required if to.is_none() => format!("capture on {}", pattern.to.phrase()),
            _ => format!("reach {}", pattern.to.phrase()),
        };
        let trait_of = |(from, piece): (Cell, Piece)| match self.army.of(piece).facing {
            Some(facing) => Some(format!("faces {}", super::FACINGS[facing])),
            None => Some(format!("runs on the {} squares", self.colour_against(from, piece, to?)?)),
        };
        let mut cells: Vec<Cell> = pieces.iter().map(|(cell, _)| *cell).collect();
        let names: Vec<String> = cells.iter().map(|cell| self.board.name(*cell)).collect();
        let none_can = format!("no {} can {target}", self.noun(pattern.filter));
        let mut named = pieces.iter().zip(&names);
        let telling = named.find_map(|(piece, name)| Some((name, trait_of(*piece)?)));
        let why = match (pieces, telling) {
            ([(from, _)], telling) => {
                let cause = telling.map(|(_, fact)| format!(": it {fact}")).unwrap_or_default();
                format!("{} cannot {target}{cause}", self.describe(state, *from))
            }
            (_, Some((name, fact))) => format!("{none_can}: the one on {name} {fact}"),
            _ if pieces.len() <= 4 => {
                format!("{none_can}: {}'s are on {}", state.mover, listed(&names, "and"))
            }
            _ => {
                cells.clear();
                format!("{none_can} for {}", state.mover)
            }
        };
        cells.extend(to);
        self.refuse(rule::UNREACHABLE, why, &cells)
    }
}
