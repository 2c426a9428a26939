//! A position of any game, with the rules and the notation of its record.

use std::any::Any;
use std::sync::Arc;

use super::driver::{Driver, Line, Preference};
use super::{Diagnostic, Outcome, Played, Refusal, Rules, Search, SearchBudget, Stones};
use crate::board::{Board, Cell};
use crate::record::{Action, Position, Seat, Turn};

/// It never changes: playing gives a new one.
pub(crate) type State = Arc<dyn AnyState>;

/// One way to read a written turn.
pub(crate) struct Reading {
    /// The state once the turn is finished.
    pub state: State,
    /// Empty unless the budget asks for them.
    pub actions: Vec<Action>,
    pub warnings: Vec<Diagnostic>,
}

/// See [`Rules`] for the methods that have no comment.
pub(crate) trait AnyState: Any + Send + Sync {
    fn equals(&self, other: &dyn AnyState) -> bool;
    fn board(&self) -> Arc<Board>;
    fn seat(&self) -> Seat;
    fn sides(&self) -> [Option<&'static str>; 2];
    fn seat_named_first(&self) -> Seat;
    fn outcome(&self) -> Option<Outcome>;
    fn is_over(&self) -> bool;
    /// Why no turn may follow, in a game that is over.
    fn game_over(&self) -> Refusal;
    fn position(&self) -> Position;
    fn bare_stones(&self) -> Option<&Stones>;
    fn fen(&self) -> Option<String>;
    fn check_score(&self, written: [i64; 2]) -> Option<Diagnostic>;
    fn count_moves(&self) -> usize;
    /// The legal actions at this point of a turn, up to so many.
    fn actions(&self, most: usize) -> Vec<Action>;
    /// The state after an action, if that is legal, and the action with every detail.
    fn apply(&self, action: &Action) -> Option<(State, Action)>;
    fn finish(&self) -> Option<State>;
    /// Each way to read a turn's text, the preferred one first.
    fn play(&self, text: &str, budget: &mut SearchBudget) -> Result<Vec<Reading>, Refusal>;
    /// The same for a turn of a record, which may have actions.
    fn play_turn(&self, turn: &Turn, budget: &mut SearchBudget) -> Result<Vec<Reading>, Refusal>;
    /// Plays turns for as long as they are legal.
    fn replay(&self, turns: &[Turn], prefer: Preference, budget: &mut SearchBudget) -> Line;
    /// Whether these turns of one [`Rules::plain_move`] each are legal, and earn no warning.
    fn plays_cleanly(&self, cells: &[Option<Cell>]) -> bool;
    /// Writes a legal turn in the game's standard notation.
    fn write(&self, actions: &[Action]) -> String;
    /// The same in the record's own notation.
    fn write_as_recorded(&self, actions: &[Action]) -> String;
    /// See [`super::Notation::respellings`].
    fn respellings(&self, text: &str) -> Option<Vec<String>>;
    /// Writes the legal turns from here on in the notation with this name, if the game has it.
    fn write_in(&self, notation: &str, turns: &[&[Action]]) -> Option<Vec<String>>;
}

struct Bound<R: Rules> {
    driver: Arc<Driver<R>>,
    state: R::State,
}

impl<R: Rules> Driver<R> {
    pub fn bind(self: &Arc<Self>, state: R::State) -> State {
        Arc::new(Bound { driver: Arc::clone(self), state })
    }
}

impl<R: Rules> Bound<R> {
    fn search<'a>(&'a self, budget: &'a mut SearchBudget) -> Search<'a, R> {
        let mut search = Search::new(&*self.driver.rules, budget);
        search.begin(self.state.clone());
        search
    }

    fn readings(
        &self,
        played: Played<R>,
        mut search: Search<R>,
        text: &str,
    ) -> Result<Vec<Reading>, Refusal> {
        played.map_err(|failure| match search.budget.explain {
            true => self.driver.explain(&search, &self.state, text, failure).0,
            false => Refusal { kind: failure.kind(), ..Refusal::unexplained() },
        })?;
        let branches = std::mem::take(&mut search.branches).into_iter();
        let readings = branches.map(|branch| {
            let (actions, warnings) = self.driver.details(&search, &self.state, &branch);
            Reading { state: self.driver.bind(branch.state), actions, warnings }
        });
        Ok(readings.collect())
    }
}

/// Implements methods by asking the rules about the state.
macro_rules! ask_rules {
    ($($name:ident($($argument:ident: $type:ty)?) -> $result:ty;)*) => {
        $(fn $name(&self $(, $argument: $type)?) -> $result {
            self.driver.rules.$name(&self.state $(, $argument)?)
        })*
    };
}

impl<R: Rules> AnyState for Bound<R> {
    ask_rules! {
        board() -> Arc<Board>;
        seat() -> Seat;
        sides() -> [Option<&'static str>; 2];
        seat_named_first() -> Seat;
        outcome() -> Option<Outcome>;
        is_over() -> bool;
        position() -> Position;
        bare_stones() -> Option<&Stones>;
        fen() -> Option<String>;
        check_score(written: [i64; 2]) -> Option<Diagnostic>;
    }

    fn equals(&self, other: &dyn AnyState) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| other.state == self.state)
    }

    fn game_over(&self) -> Refusal {
        self.driver.game_over(&self.state)
    }

    fn count_moves(&self) -> usize {
        self.driver.rules.legal_moves(&self.state).len()
    }

    fn actions(&self, most: usize) -> Vec<Action> {
        self.driver.actions(&self.state, most)
    }

    fn apply(&self, action: &Action) -> Option<(State, Action)> {
        let mut budget = SearchBudget::default();
        let mut search = self.search(&mut budget);
        let played = self.driver.play_action(&mut search, action).ok()?;
        Some((self.driver.bind(search.branches.pop()?.state), played))
    }

    fn finish(&self) -> Option<State> {
        let mut state = self.state.clone();
        self.driver.rules.finish(&mut state).ok().map(|()| self.driver.bind(state))
    }

    fn play(&self, text: &str, budget: &mut SearchBudget) -> Result<Vec<Reading>, Refusal> {
        let mut search = self.search(budget);
        self.readings(self.driver.play_text(&mut search, text), search, text)
    }

    fn play_turn(&self, turn: &Turn, budget: &mut SearchBudget) -> Result<Vec<Reading>, Refusal> {
        // The turns of side lines are mostly legal, which those that a search tries are not.
        if budget.in_variation && !budget.with_actions {
            let mut next = self.state.clone();
            if self.driver.play_lone(turn, &self.state, &mut next, false, budget).is_some() {
                budget.spend(2)?;
                let (actions, warnings) = Default::default();
                return Ok(vec![Reading { state: self.driver.bind(next), actions, warnings }]);
            }
        }
        let mut search = self.search(budget);
        self.readings(self.driver.play_turn(&mut search, turn), search, turn.written())
    }

    fn replay(&self, turns: &[Turn], prefer: Preference, budget: &mut SearchBudget) -> Line {
        self.driver.replay(&self.state, turns, prefer, budget)
    }

    fn plays_cleanly(&self, cells: &[Option<Cell>]) -> bool {
        let (rules, mut state) = (&*self.driver.rules, self.state.clone());
        let play = |cell: &Option<Cell>| {
            !rules.is_over(&state)
                && rules.plain_move(*cell).is_some_and(|mv| rules.apply(&mut state, &mv).is_ok())
                && rules.warning(&state).is_none()
                && rules.finish(&mut state).is_ok()
        };
        cells.iter().all(play) && rules.outcome(&state).is_none()
    }

    fn write(&self, actions: &[Action]) -> String {
        self.driver.write(self.driver.rules.notations()[0], &self.state, actions)
    }

    fn write_as_recorded(&self, actions: &[Action]) -> String {
        self.driver.write(&*self.driver.notation, &self.state, actions)
    }

    fn respellings(&self, text: &str) -> Option<Vec<String>> {
        self.driver.notation.respellings(&self.driver.rules, text)
    }

    fn write_in(&self, notation: &str, turns: &[&[Action]]) -> Option<Vec<String>> {
        self.driver.write_in(notation, &self.state, turns)
    }
}
