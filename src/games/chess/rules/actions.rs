//! Moves and positions in the common format.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::castling::Wing;
use super::pieces::{Colour, Kind};
use super::{Capture, Chance, Change, Chess, FACINGS, Misfit, Move, MovePattern, Special, State};
use crate::board::Cell;
use crate::games::chess::options::{Firing, Weapon};
use crate::games::chess::rule_ids as rule;
use crate::games::core::{Checked, Illegal, Refusal, listed};
use crate::record::{Action, ActionKind, Position};

/// Any step of a turn.
#[derive(Clone, Hash)]
pub(in crate::games::chess) enum AnyMove {
    Piece(Move),
    Pass,
    /// A turn with no move, whatever the rules say.
    Null,
    Chance(Chance),
}

impl Chess {
    pub fn position(&self, state: &State) -> Position {
        // File by file the names come sorted, which is quickest for the map.
        let mut pieces = Vec::with_capacity(32);
        for x in 0..self.board.width() {
            let cells = (0..self.board.height()).filter_map(|y| self.board.cell(x, y));
            pieces.extend(cells.filter_map(|cell| Some((cell, state.at(cell)?))));
        }
        let named = || pieces.iter().map(|&(cell, piece)| (self.board.name(cell), piece));
        let facing = |(name, piece)| Some((name, FACINGS[self.army.of(piece).facing?].to_owned()));
        let held = Colour::BOTH.into_iter().flat_map(|colour| state.hand(colour));
        let entry = |(piece, count): (_, u16)| (self.army.letter(piece).to_string(), count.into());
        Position {
            facing: self.army.has_facings().then(|| named().filter_map(facing).collect()),
            frozen: state.hazards.frozen.map(|cell| self.board.name(cell)),
            volcano: self.volcano(state),
            hand: self.options.drops.then(|| held.map(entry).collect()),
            extra: self.extra(state),
            ..Position::of(named().map(|(name, piece)| (name, self.army.letter(piece))))
        }
    }

    fn extra(&self, state: &State) -> BTreeMap<String, Value> {
        let mut extra = BTreeMap::new();
        if self.options.checks_to_win.is_some() {
            let [white, black] = state.memory().checks;
            extra.insert("checks".to_owned(), json!({"white": white, "black": black}));
        }
        if self.options.drops {
            let promoted = self.pieces(state).filter(|(_, piece)| self.is_promoted(*piece));
            let names = Action::list(promoted.map(|(cell, _)| self.board.name(cell)));
            extra.extend(names.map(|names| ("promoted".to_owned(), json!(names))));
        }
        extra
    }

    /// The piece that a move's text names: the player's choice, or what the piece has changed to.
    pub fn named_kind(&self, mv: &Move, after: &State) -> Option<Kind> {
        if mv.becomes.is_some() || self.options.changes.is_empty() {
            return mv.becomes;
        }
        let old = if mv.is_castling() { self.army.kind('R') } else { Some(mv.piece.kind()) };
        after.at(self.actor(mv)).map(|piece| piece.kind()).filter(|kind| Some(*kind) != old)
    }

    pub fn names(&self, cells: &[Cell]) -> Option<Vec<String>> {
        Action::list(cells.iter().map(|cell| self.board.name(*cell)))
    }

    /// A move in full, from the states around it.
    pub fn piece_action(&self, before: &State, mv: &Move, after: &State) -> Action {
        let piece = Some(self.army.letter(mv.piece).to_string());
        let named = self.named_kind(mv, after);
        let new = self.army.piece_type(named.unwrap_or(mv.piece.kind()));
        let promotion = (named.is_some() && new.facing.is_none()).then(|| new.letter.to_string());
        let Some(from) = mv.from() else {
            return Action { piece, promotion, ..Action::dropping(self.board.name(mv.to)) };
        };
        let captures = self.names(&self.captures(before, mv));
        let weapon = self.weapon_of(mv).filter(|_| captures.is_some());
        Action {
            piece,
            promotion,
            at: mv.placed.map(|cell| self.board.name(cell)),
            direction: new.facing.map(|facing| FACINGS[facing].to_owned()),
            castle: match mv.special {
                Special::Castle(wing) => Some(wing.name().to_owned()),
                _ => None,
            },
            weapon: weapon.map(|weapon| weapon.name().to_owned()),
            captures,
            ..Action::moving(self.board.name(from), self.board.name(mv.to))
        }
    }

    pub fn moves(&self, state: &State) -> Vec<AnyMove> {
        let mut moves: Vec<_> = self.chances(state).into_iter().map(AnyMove::Chance).collect();
        if self.ready(state).is_err() {
            return moves;
        }
        let events = moves.len();
        self.any_move(state, |mv, next| {
            moves.extend((!self.strands_a_die(next)).then_some(AnyMove::Piece(*mv)));
            false
        });
        let must_pass = moves.len() == events && state.roll.is_some() && state.counter.moves() == 0;
        moves.extend(must_pass.then_some(AnyMove::Pass));
        moves
    }

    pub fn make(&self, state: &mut State, mv: &AnyMove) -> Result<(), Refusal> {
        match mv {
            AnyMove::Piece(mv) => {
                *state = self.attempt(state, mv).map_err(|why| self.explain_move(state, mv, why))?
            }
            AnyMove::Pass => self.pass(state)?,
            AnyMove::Null => self.skip_turn(state),
            AnyMove::Chance(chance) => self.apply_event(state, chance)?,
        }
        Ok(())
    }

    /// The cell that an action names.
    pub fn cell_named(&self, name: Option<&str>) -> Result<Cell, Refusal> {
        let name = name.unwrap_or_default();
        self.board.parse(name).ok_or_else(|| Refusal::no_cell(&self.board, name))
    }

    /// The move that a `move` or `drop` action means.
    pub fn resolve(&self, state: &State, action: &Action) -> Checked<Move, Misfit> {
        let pattern = self.pattern_of(state, action).map_err(Illegal::worded)?;
        // Captures that are given without their weapon show which it was.
        let shows_weapon = pattern.weapon.is_none()
            && pattern.capture == Capture::Marked
            && self.is_armed()
            && self.options.firing != Firing::Automatic;
        let armed = self
            .options
            .weapons
            .iter()
            .map(|weapon| MovePattern { weapon: Some(*weapon), ..pattern });
        let asked: Vec<MovePattern> = if shows_weapon { armed.collect() } else { vec![pattern] };
        let mut found = Vec::new();
        for pattern in &asked {
            self.fits(state, pattern, |mv, _| found.push(mv));
        }
        let given = Action::list(action.captures.iter().flatten().cloned());
        let differs = |mv: &Move| shows_weapon && self.names(&self.captures(state, mv)) != given;
        Ok(found.into_iter().min_by_key(differs).ok_or(Misfit::NoMove(asked[0]))?)
    }

    fn pattern_of(&self, state: &State, action: &Action) -> Result<MovePattern, Refusal> {
        let promotion = match action.promotion.as_deref().map(str::parse::<char>) {
            None => None,
            Some(Ok(letter)) => Some(Change::Promotion(letter.to_ascii_uppercase())),
            Some(Err(_)) => {
                return Err(Refusal::illegal(rule::PROMOTION, "`promotion` is one piece letter"));
            }
        };
        if action.kind == ActionKind::Drop {
            let letter = action.piece.as_deref().and_then(|letter| letter.parse::<char>().ok());
            let letter = letter.ok_or_else(|| Refusal::unreadable("this `drop` needs `piece`"))?;
            let to = self.place(self.cell_named(action.at.as_deref())?);
            let drop = MovePattern::dropping(letter.to_ascii_uppercase(), to);
            return Ok(MovePattern { change: promotion, ..drop });
        }
        let from = self.cell_named(action.from.as_deref())?;
        let placed = action.at.as_deref().map(|name| self.cell_named(Some(name))).transpose()?;
        let facing =
            chosen("direction", &action.direction, [0, 1, 2, 3, 4, 5, 6, 7], |at| FACINGS[at])?;
        let old_facing = state.at(from).and_then(|piece| self.army.of(piece).facing);
        let captures = action.captures.as_ref().is_some_and(|cells| !cells.is_empty());
        Ok(MovePattern {
            from: self.place(from),
            to: self.place(self.cell_named(action.to.as_deref())?),
            castle: chosen("castle", &action.castle, Wing::BOTH, Wing::name)?,
            capture: if captures { Capture::Marked } else { Capture::Unsaid },
            change: promotion.or(facing.filter(|_| facing != old_facing).map(Change::Facing)),
            placed: placed
                .filter(|_| action.at != action.to)
                .and_then(|cell| self.place(cell).as_placing()),
            weapon: chosen(
                "weapon",
                &action.weapon,
                [Weapon::Grenade, Weapon::MachineGun],
                Weapon::name,
            )?,
            ..MovePattern::default()
        })
    }
}

/// The value that a field names, if it is given.
fn chosen<T: Copy, const N: usize>(
    field: &str,
    given: &Option<String>,
    values: [T; N],
    name: impl Fn(T) -> &'static str,
) -> Result<Option<T>, Refusal> {
    let Some(given) = given else {
        return Ok(None);
    };
    values.into_iter().find(|value| name(*value) == given).map(Some).ok_or_else(|| {
        let valid = listed(&values.map(&name), "or");
        Refusal::illegal(rule::WRONG_ACTION, format!("`{field}` is `{given}`, but must be {valid}"))
    })
}
