//! Whole turns, from text and from actions, over the one set of rules.

use std::ops::Range;

use super::Diaballex;
use super::notation::Part;
use super::rule_ids as rule;
use super::rules::State;
use super::violation::Violation;
use crate::board::Cell;
use crate::games::core::{Diagnostic, Reading, Refusal, SearchBudget, counted, words_of};
use crate::record::{Action, ActionKind};

/// What the carets of a turn say, wherever they stand.
#[derive(Default)]
struct WrittenSwaps {
    named: Vec<Cell>,
    carets: usize,
    /// From the first word with a caret to the last.
    place: Option<Range<usize>>,
}

impl Diaballex {
    fn move_action(&self, state: &State, from: Cell, to: Cell) -> Action {
        Action {
            piece: Some(state.soldier().to_string()),
            ..Action::moving(self.board.name(from), self.board.name(to))
        }
    }

    fn swap_action(&self, state: &State, partner: Cell) -> Action {
        let cells = [state.king(), partner].map(|cell| self.board.name(cell));
        Action { cells: Some(cells.into()), ..Action::of(ActionKind::Swap) }
    }

    pub(super) fn legal_actions(&self, state: &State) -> Vec<Action> {
        let mut actions = Vec::new();
        for cell in self.board.cells().filter(|cell| state.require_soldier(*cell).is_ok()) {
            actions.extend(
                self.targets(state, cell).into_iter().map(|to| self.move_action(state, cell, to)),
            );
            actions
                .extend(self.check_swap(state, cell).ok().map(|()| self.swap_action(state, cell)));
        }
        actions.extend(state.is_untouched().then(|| Action::of(ActionKind::Pass)));
        actions.extend(self.order.declaration(state.counter, "x").filter(|_| state.is_untouched()));
        actions
    }

    fn cells<'a>(
        &self,
        names: impl IntoIterator<Item = &'a str>,
        explain: bool,
    ) -> Result<Vec<Cell>, Refusal> {
        let missing = |name| Refusal::worded(explain, || Refusal::no_cell(&self.board, name));
        names.into_iter().map(|name| self.board.parse(name).ok_or_else(|| missing(name))).collect()
    }

    pub(super) fn apply_action(
        &self,
        state: &mut State,
        action: &Action,
    ) -> Result<Action, Refusal> {
        let explain = |violation: Violation| violation.explain(&self.board);
        match action.kind {
            ActionKind::Move => {
                let ends = self.cells(
                    [&action.from, &action.to].map(|name| name.as_deref().unwrap_or_default()),
                    true,
                )?;
                self.move_soldier(state, ends[0], ends[1]).map_err(explain)?;
                Ok(self.move_action(state, ends[0], ends[1]))
            }
            ActionKind::Swap => {
                let partner = match self
                    .cells(action.cells.iter().flatten().map(String::as_str), true)?[..]
                {
                    [king, partner] | [partner, king] if king == state.king() => partner,
                    _ => return Err(explain(Violation::WithoutKing(state.king()))),
                };
                self.check_swap(state, partner).map_err(explain)?;
                let played = self.swap_action(state, partner);
                state.swap(partner);
                Ok(played)
            }
            ActionKind::Pass if state.is_untouched() => {
                state.passed = true;
                Ok(Action::of(ActionKind::Pass))
            }
            ActionKind::Pass => Err(explain(Violation::Pass)),
            ActionKind::Declare if state.is_untouched() => {
                state.passed = true;
                self.order.declare_for(&mut state.counter, action, &["x"])
            }
            ActionKind::Declare => Err(Refusal::late_declaration()),
            _ => Err(Refusal::wrong_action(action)),
        }
    }

    pub(super) fn play_text(
        &self,
        state: &State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Reading<State>, Refusal> {
        let expected = "a move such as `h1-f3`, swaps such as `f3^` or `^j5h7`, or `pass`";
        let (explain, mut parts) = (budget.explain, Vec::new());
        for (place, word) in words_of(text) {
            let unknown = || Refusal::not_a_move(word, expected, explain).at(place.clone());
            parts.push((Part::parse(word).ok_or_else(unknown)?, place));
        }
        if parts.is_empty() {
            return Err(Refusal::unreadable(format!("the turn is empty: expected {expected}")));
        }
        let (mut reading, mut swaps) =
            (Reading::new(state.clone(), Vec::new()), WrittenSwaps::default());
        for (part, place) in parts {
            let here = |refusal: Refusal| refusal.at(place.clone());
            let route = self.cells(part.route, explain).map_err(here)?;
            self.play_route(&mut reading, &route, budget).map_err(here)?;
            swaps.named.extend(self.cells(part.visits, explain).map_err(here)?);
            if part.carets > 0 {
                swaps.carets += part.carets;
                swaps.place.get_or_insert(place.clone()).end = place.end;
            }
        }
        if let Some(place) = swaps.place.clone() {
            self.play_swaps(&mut reading, &swaps, budget).map_err(|refusal| refusal.at(place))?;
        }
        if explain && reading.actions.is_empty() {
            reading.actions.push(Action::of(ActionKind::Pass));
        }
        self.end_turn(&mut reading.state);
        Ok(reading)
    }

    fn play_route(
        &self,
        reading: &mut Reading<State>,
        mut route: &[Cell],
        budget: &mut SearchBudget,
    ) -> Result<(), Refusal> {
        while route.len() > 1 {
            budget.spend(route.len() as u64 - 1)?;
            let legs = self.legs_of_one_move(&reading.state, route);
            let (from, to) = (route[0], route[legs]);
            self.move_soldier(&mut reading.state, from, to).map_err(|violation| {
                Refusal::worded(budget.explain, || violation.explain(&self.board))
            })?;
            reading
                .actions
                .extend(budget.explain.then(|| self.move_action(&reading.state, from, to)));
            route = &route[legs..];
        }
        Ok(())
    }

    fn play_swaps(
        &self,
        reading: &mut Reading<State>,
        swaps: &WrittenSwaps,
        budget: &mut SearchBudget,
    ) -> Result<(), Refusal> {
        let written = swaps.carets.max(swaps.named.len());
        let Some(run) = self.run_of_swaps(&reading.state, &swaps.named, written, budget)? else {
            return Err(Refusal::worded(budget.explain, || {
                self.why_no_run(&reading.state, &swaps.named)
            }));
        };
        if budget.explain && run.len() != written {
            let names: Vec<String> = run.iter().map(|cell| self.board.name(*cell)).collect();
            let message = format!(
                "no run of {} takes the king there: it goes {}-{}",
                counted(written, "swap"),
                self.board.name(reading.state.king()),
                names.join("-"),
            );
            let diagnostic = Diagnostic::new(rule::FALSE_MARK, message);
            reading.warnings.push(Diagnostic {
                part: swaps.place.clone(),
                cells: names,
                ..diagnostic
            });
        }
        for partner in run {
            reading
                .actions
                .extend(budget.explain.then(|| self.swap_action(&reading.state, partner)));
            reading.state.swap(partner);
        }
        Ok(())
    }

    /// With no run at all, the direct one fails too, and says most.
    fn why_no_run(&self, state: &State, named: &[Cell]) -> Refusal {
        let mut state = state.clone();
        let direct = named.iter().try_for_each(|partner| {
            self.check_swap(&state, *partner).map(|()| state.swap(*partner))
        });
        let violation = direct.err().unwrap_or(Violation::WithoutKing(state.king()));
        let mut refusal = violation.explain(&self.board);
        if matches!(violation, Violation::OutOfSight { .. }) {
            refusal
                .diagnostic
                .message
                .push_str(", and no swaps by way of other soldiers lead there");
        }
        refusal
    }

    pub(super) fn write_turn(&self, state: &State, actions: &[Action]) -> String {
        let (mut words, mut visits) = (Vec::new(), String::new());
        let mut king = self.board.name(state.king());
        for action in actions {
            if let (Some(from), Some(to)) = (&action.from, &action.to) {
                words.push(format!("{from}-{to}"));
            } else if let Some(partner) = action.cells.iter().flatten().find(|cell| **cell != king)
            {
                visits.push_str(partner);
                king = partner.clone();
            }
        }
        words.extend((!visits.is_empty()).then(|| format!("^{visits}")));
        if words.is_empty() { "pass".to_owned() } else { words.join(" ") }
    }
}
