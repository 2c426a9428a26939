//! Whole turns, from text and from actions, over the one set of rules.

use super::Phalanxes;
use super::notation::{self, WrittenMove};
use super::rules::{Advance, State};
use super::violation::Violation;
use crate::board::Cell;
use crate::games::core::{Family, Reading, Refusal, SearchBudget, survivors};
use crate::record::{Action, ActionKind};

impl Phalanxes {
    /// The action that takes `stone` along with its phalanx.
    pub(super) fn action(&self, state: &State, advance: &Advance, stone: Cell) -> Action {
        let name = |cell| self.board.name(cell);
        Action {
            piece: Some(state.own().to_string()),
            cells: Action::list(self.members(advance.phalanx).map(name)),
            captures: Action::list(self.victims(advance).map(name)),
            ..Action::moving(name(stone), name(self.landing(advance, stone)))
        }
    }

    fn cell(&self, name: &str, explain: bool) -> Result<Cell, Refusal> {
        self.board
            .parse(name)
            .ok_or_else(|| Refusal::worded(explain, || Refusal::no_cell(&self.board, name)))
    }

    /// The move that an action states, and the stone by which it does so.
    fn advance_of(&self, state: &State, action: &Action) -> Result<(Advance, Cell), Refusal> {
        if action.kind != ActionKind::Move {
            return Err(Refusal::wrong_action(action));
        }
        let [from, to] = [&action.from, &action.to]
            .map(|name| self.cell(name.as_deref().unwrap_or_default(), true));
        let (from, to) = (from?, to?);
        let mut stones = vec![from];
        for name in action.cells.iter().flatten() {
            stones.push(self.cell(name, true)?);
        }
        stones.sort_by_key(|stone| (self.board.depth(*stone), self.board.xy(*stone).0));
        let explain = |violation: Violation| violation.explain(&self.board);
        let phalanx =
            self.phalanx(state, [stones[0], stones[stones.len() - 1]]).map_err(explain)?;
        if !self.members(phalanx).any(|stone| stone == from) {
            return Err(explain(Violation::NoLine([stones[0], from])));
        }
        Ok((self.advance(state, phalanx, from, to).map_err(explain)?, from))
    }

    pub(super) fn apply_action(
        &self,
        state: &mut State,
        action: &Action,
    ) -> Result<Action, Refusal> {
        if action.kind == ActionKind::Declare {
            return self.order.declare_for(&mut state.counter, action, &["x"]);
        }
        self.order.count_move(&mut state.counter, "move")?;
        let (advance, stone) = self.advance_of(state, action)?;
        let played = self.action(state, &advance, stone);
        self.carry_out(state, &advance);
        Ok(played)
    }

    /// The legal moves that these words can mean, each with the end that lands on the target.
    fn meanings(
        &self,
        state: &State,
        written: &WrittenMove,
        explain: bool,
    ) -> Result<Vec<(Advance, Cell)>, Refusal> {
        let refuse =
            |violation: Violation| Refusal::worded(explain, || violation.explain(&self.board));
        let ends = [self.cell(written.ends[0], explain)?, self.cell(written.ends[1], explain)?];
        let target = self.cell(written.target, explain)?;
        let second_target =
            written.second_target.map(|name| self.cell(name, explain)).transpose()?;
        let phalanx = self.phalanx(state, ends).map_err(refuse)?;
        let landing_with = |end: Cell| {
            let advance = self.advance(state, phalanx, end, target)?;
            if let Some(second) =
                second_target.filter(|cell| *cell != self.landing(&advance, ends[1]))
            {
                return Err(Violation::FalseLanding([target, second]));
            }
            match written.captured {
                Some(written) if written != advance.captured() => {
                    Err(Violation::FalseCount { written, taken: advance.captured() })
                }
                _ => Ok((advance, end)),
            }
        };
        let either_end = phalanx.size > 1 && second_target.is_none();
        match (landing_with(ends[0]), either_end.then(|| landing_with(ends[1]))) {
            (Err(first), Some(Err(second))) if second.nearness() > first.nearness() => {
                Err(refuse(second))
            }
            (Err(first), None | Some(Err(_))) => Err(refuse(first)),
            (first, second) => Ok(first.into_iter().chain(second.into_iter().flatten()).collect()),
        }
    }

    pub(super) fn play_text(
        &self,
        state: &State,
        text: &str,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Reading<State>>, Refusal> {
        let mut readings = vec![Reading::new(state.clone(), Vec::new())];
        for (written, place) in notation::parse(text, budget.explain)? {
            // Each new reading is compared with the others.
            budget.spend((readings.len() as u64).pow(2))?;
            let go_on = |mut reading: Reading<State>, next: &mut Vec<Reading<State>>| {
                self.order.count_move(&mut reading.state.counter, "move")?;
                let meanings = self.meanings(&reading.state, &written, budget.explain)?;
                for (mut fork, (advance, end)) in
                    std::iter::repeat_n(reading, meanings.len()).zip(meanings)
                {
                    fork.actions
                        .extend(budget.explain.then(|| self.action(&fork.state, &advance, end)));
                    self.carry_out(&mut fork.state, &advance);
                    if next.iter().all(|other| other.state != fork.state) {
                        next.push(fork);
                    }
                }
                Ok(())
            };
            readings = survivors(readings, go_on).map_err(|refusal| refusal.at(place))?;
        }
        readings.iter_mut().try_for_each(|reading| self.finish(&mut reading.state))?;
        Ok(readings)
    }

    /// Names the landing of the leading end, else of the other, else of both: the first spelling
    /// that has one meaning.
    fn write_advance(&self, state: &State, advance: &Advance) -> String {
        let name = |cell| self.board.name(cell);
        let [a, b] = advance.phalanx.ends;
        let [rear, leader] = if advance.leader() == b { [a, b] } else { [b, a] };
        let [rear_target, target] = [rear, leader].map(|end| name(self.landing(advance, end)));
        let ends =
            if rear == leader { name(leader) } else { format!("{}.{}", name(rear), name(leader)) };
        let count = advance.capture.map(|(_, count)| format!(":{count}")).unwrap_or_default();
        let spell = |target: &str| format!("{ends} - {target}{count}");
        let is_plain = |text: &String| {
            let parsed = notation::parse(text, false).unwrap_or_default();
            parsed.iter().all(|(written, _)| {
                self.meanings(state, written, false).is_ok_and(|all| all.len() == 1)
            })
        };
        let plain = [spell(&target), spell(&rear_target)].into_iter().find(is_plain);
        plain.unwrap_or_else(|| spell(&format!("{rear_target}.{target}")))
    }

    pub(super) fn write_turn(&self, state: &State, actions: &[Action]) -> String {
        let (mut state, mut moves) = (state.clone(), Vec::new());
        for action in actions {
            let Ok((advance, _)) = self.advance_of(&state, action) else { break };
            moves.push(self.write_advance(&state, &advance));
            self.carry_out(&mut state, &advance);
        }
        moves.join(" ")
    }
}
