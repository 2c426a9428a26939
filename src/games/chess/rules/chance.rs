//! Chance events, which a record states and the rules check: rolls, freezes and disasters.

use super::pieces::Piece;
use super::{Colour, Rules, State};
use crate::board::{ALL_EIGHT, Cell};
use crate::games::chess::options::Event;
use crate::games::chess::rule_ids as rule;
use crate::games::core::Refusal;
use crate::record::{Action, ActionKind, ChanceValue, Volcano};

/// What has befallen the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Hazards {
    /// The cell whose rank and file are frozen.
    pub frozen: Option<Cell>,
    volcano: Option<(Cell, Phase)>,
    quakes: u8,
    flooded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Asleep,
    /// Awake, with no move made since.
    Waking,
    Awake,
    Erupted,
}

impl Hazards {
    pub fn let_a_turn_pass(&mut self) {
        if let Some((_, phase @ Phase::Waking)) = &mut self.volcano {
            *phase = Phase::Awake;
        }
    }

    #[inline]
    pub fn crater(&self) -> Option<Cell> {
        let (cell, phase) = self.volcano?;
        matches!(phase, Phase::Waking | Phase::Awake).then_some(cell)
    }
}

fn untimely(why: &str) -> Refusal {
    Refusal::illegal(rule::CHANCE_UNTIMELY, why)
}

fn out_of_range(why: impl Into<String>) -> Refusal {
    Refusal::illegal(rule::CHANCE_VALUE, why)
}

fn spelled(value: &ChanceValue) -> String {
    match value {
        ChanceValue::Number(number) => number.to_string(),
        ChanceValue::Word(word) => word.to_lowercase(),
    }
}

impl Action {
    pub(in crate::games::chess) fn chance(
        event: &str,
        values: impl IntoIterator<Item = String>,
    ) -> Self {
        let value = |word: String| match word.parse() {
            Ok(number) if !word.starts_with('0') => ChanceValue::Number(number),
            _ => ChanceValue::Word(word),
        };
        Self {
            event: Some(event.to_lowercase()),
            values: Some(values.into_iter().map(value).collect()),
            ..Self::of(ActionKind::Chance)
        }
    }

    pub(in crate::games::chess) fn chance_words(&self) -> Vec<String> {
        self.values.iter().flatten().map(spelled).collect()
    }
}

impl Rules {
    /// Whether no piece may stand on, cross or attack a cell for now.
    #[inline(always)]
    pub(super) fn is_barred(&self, state: &State, cell: Cell) -> bool {
        let in_line = |frozen: Cell| {
            let (a, b) = (self.board.xy(frozen), self.board.xy(cell));
            a.0 == b.0 || a.1 == b.1
        };
        state.hazards.frozen.is_some_and(in_line) || state.hazards.crater() == Some(cell)
    }

    pub fn has_chance(&self) -> bool {
        self.options.dice.is_some() || !self.options.events.is_empty()
    }

    pub fn uses_command(&self, name: &str) -> bool {
        self.options.events.contains(match &*name.to_lowercase() {
            "roll" => return self.options.dice.is_some(),
            "freeze" => &Event::Freeze,
            "quake" | "aftershock" => &Event::Quake,
            "tsunami" => &Event::Tsunami,
            "volcano" | "awaken" | "erupt" => &Event::Volcano,
            _ => return false,
        })
    }

    fn freeze_is_due(&self, state: &State) -> bool {
        let after_a_fifth =
            state.mover == Colour::White && state.number % 5 == 1 && state.number > 1;
        after_a_fifth
            && state.hazards.frozen.is_none()
            && self.options.events.contains(&Event::Freeze)
    }

    /// An example of the command that must come before the next move, if one must.
    pub(super) fn chance_due(&self, state: &State) -> Option<&'static str> {
        if self.options.events.contains(&Event::Volcano) && state.hazards.volcano.is_none() {
            Some("volcano d4")
        } else if self.freeze_is_due(state) {
            Some("freeze f4")
        } else {
            (self.options.dice.is_some() && state.roll.is_none()).then_some("roll 1 5")
        }
    }

    /// Plays a `chance` action.
    pub fn apply_event(&self, state: &mut State, action: &Action) -> Result<Action, Refusal> {
        let name = action.event.as_deref().unwrap_or_default().to_lowercase();
        if !self.uses_command(&name) {
            let why = format!("this game has no chance event `{name}`");
            return Err(Refusal::illegal(rule::WRONG_ACTION, why));
        }
        if state.counter.moves() > 0 || state.cut_short.is_some() || state.counter.is_declaring() {
            return Err(untimely("a chance event comes before the first move of its turn"));
        }
        if let Some(over) = self.why_over(state) {
            return Err(over);
        }
        if state.roll.is_some() {
            return Err(untimely("the dice are rolled already, and a move must follow"));
        }
        let mut words = action.chance_words();
        match &*name {
            "roll" => self.throw(state, &words)?,
            "freeze" => self.freeze(state, &words)?,
            "quake" => self.shake(state, 0, &words)?,
            "aftershock" => self.shake(state, 1, &words)?,
            "tsunami" => words = self.flood(state, &words)?,
            "volcano" => self.place_volcano(state, &words)?,
            _ => self.stir_volcano(state, name == "erupt", &words)?,
        }
        self.judge_goal(state);
        Ok(Action { event: action.event.clone(), ..Action::chance(&name, words) })
    }

    fn one_cell(&self, words: &[String]) -> Result<Cell, Refusal> {
        match words {
            [name] => {
                self.board.parse(name).ok_or_else(|| out_of_range(self.board.why_no_cell(name)))
            }
            _ => Err(out_of_range("this command takes one cell, such as `d4`")),
        }
    }

    fn throw(&self, state: &mut State, words: &[String]) -> Result<(), Refusal> {
        if self.chance_due(state).is_some_and(|due| !due.starts_with("roll")) {
            return Err(untimely("the roll is the last command of its turn"));
        }
        let [most, other] = self.dice_faces();
        let face =
            |word: &String, most| word.parse().ok().filter(|n| (1..=most).contains(&i32::from(*n)));
        let faces = match words {
            [a, b] => face(a, most).zip(face(b, other)),
            _ => None,
        };
        let why = || format!("a roll is two dice, from 1 to {most} and from 1 to {other}");
        self.roll(state, faces.ok_or_else(|| out_of_range(why()))?.into());
        Ok(())
    }

    fn freeze(&self, state: &mut State, words: &[String]) -> Result<(), Refusal> {
        if !self.freeze_is_due(state) {
            return Err(untimely(
                "a freeze comes only once after each of Black's moves 5, 10, 15 and so on",
            ));
        }
        state.hazards.frozen = Some(self.one_cell(words)?);
        Ok(())
    }

    fn shake(&self, state: &mut State, earlier: u8, words: &[String]) -> Result<(), Refusal> {
        if state.hazards.quakes != earlier {
            return Err(untimely(
                "a game has at most one quake, and after it at most one aftershock",
            ));
        }
        let centre = self.one_cell(words)?;
        state.hazards.quakes += 1;
        state.lift(centre);
        for cell in ALL_EIGHT.iter().filter_map(|step| self.board.step(centre, *step)) {
            if let Some((piece, pawn)) = state.at(cell).zip(self.army.pawn)
                && piece.kind() != pawn
            {
                state.lift(cell);
                state.put(cell, Piece::new(piece.colour(), pawn));
            }
        }
        Ok(())
    }

    /// Sends the wave, and gives its shore and each of its depths as a word.
    fn flood(&self, state: &mut State, words: &[String]) -> Result<Vec<String>, Refusal> {
        if std::mem::replace(&mut state.hazards.flooded, true) {
            return Err(untimely("a game has at most one tsunami"));
        }
        let ranks = self.board.height() as usize;
        let shore = words.first().map_or("", String::as_str);
        let depths: Vec<char> = words.iter().skip(1).flat_map(|word| word.chars()).collect();
        let in_range = depths.iter().all(|depth| matches!(depth, '1'..='3'));
        if !matches!(shore, "west" | "east") || !in_range || ![1, ranks].contains(&depths.len()) {
            return Err(out_of_range(format!(
                "a tsunami is `west` or `east`, then one depth of 1 to 3, or {ranks} such depths"
            )));
        }
        for cell in self.board.cells() {
            let (x, y) = self.board.xy(cell);
            let inland = if shore == "west" { x } else { self.board.width() - 1 - x };
            if inland < depths[y as usize % depths.len()] as i32 - '0' as i32 {
                state.lift(cell);
            }
        }
        Ok([shore.to_owned()].into_iter().chain(depths.iter().map(char::to_string)).collect())
    }

    fn place_volcano(&self, state: &mut State, words: &[String]) -> Result<(), Refusal> {
        if state.hazards.volcano.is_some() {
            return Err(untimely("the volcano is placed once, before the first move"));
        }
        let cell = self.one_cell(words)?;
        if (2 * self.board.depth(cell) + 1).abs_diff(self.board.height()) > 1 {
            let name = self.board.name(cell);
            return Err(out_of_range(format!(
                "the volcano must be on a middle rank, and {name} is not"
            )));
        }
        state.hazards.volcano = Some((cell, Phase::Asleep));
        Ok(())
    }

    fn stir_volcano(
        &self,
        state: &mut State,
        erupts: bool,
        words: &[String],
    ) -> Result<(), Refusal> {
        let (cell, phase) = match (state.hazards.volcano, erupts) {
            (Some((cell, Phase::Asleep)), false) => (cell, Phase::Waking),
            (Some((cell, Phase::Awake)), true) => (cell, Phase::Erupted),
            (Some((_, Phase::Waking)), true) => {
                return Err(untimely("a move must lie between the awakening and the eruption"));
            }
            _ => {
                return Err(untimely(
                    "the volcano is placed, awakens and erupts once each, in that order",
                ));
            }
        };
        if !words.is_empty() && self.one_cell(words)? != cell {
            return Err(out_of_range(format!("the volcano is on {}", self.board.name(cell))));
        }
        state.hazards.volcano = Some((cell, phase));
        state.lift(cell);
        for step in ALL_EIGHT.into_iter().filter(|_| erupts) {
            let onward = |cell: &Cell| self.board.step_or_hole(*cell, step);
            for burnt in
                std::iter::successors(onward(&cell), onward).take_while(|next| *next != cell)
            {
                state.lift(burnt);
            }
        }
        Ok(())
    }

    pub(super) fn volcano(&self, state: &State) -> Option<Volcano> {
        let (cell, phase) = state.hazards.volcano?;
        let phase = match phase {
            Phase::Asleep => "asleep",
            Phase::Waking | Phase::Awake => "awake",
            Phase::Erupted => "erupted",
        };
        Some(Volcano { at: self.board.name(cell), state: phase.to_owned() })
    }

    /// The events that may open this turn; of the tsunamis, only the straight ones. An event that
    /// ends the game opens no turn, and is left out unless nothing else can happen.
    pub(super) fn chances(&self, state: &State) -> Vec<Action> {
        let mut events = vec![Action::chance("awaken", []), Action::chance("erupt", [])];
        for name in ["volcano", "freeze", "quake", "aftershock"] {
            let cells = self.board.cells().filter(|_| self.uses_command(name));
            events.extend(cells.map(|cell| Action::chance(name, [self.board.name(cell)])));
        }
        for shore in ["west", "east"] {
            let wave = |depth: u8| Action::chance("tsunami", [shore.to_owned(), depth.to_string()]);
            events.extend((1..=3).map(wave));
        }
        let [first, second] = self.dice_faces();
        for a in (1..=first).filter(|_| self.uses_command("roll")) {
            events.extend(
                (1..=second).map(|b| Action::chance("roll", [a.to_string(), b.to_string()])),
            );
        }
        let played = |event: Action| {
            let mut next = state.clone();
            let event = self.apply_event(&mut next, &event).ok()?;
            Some((event, self.why_over(&next).is_none()))
        };
        let events: Vec<_> = events.into_iter().filter_map(played).collect();
        let has_choice = self.chance_due(state).is_none() || events.iter().any(|(_, open)| *open);
        events
            .into_iter()
            .filter(|(_, open)| *open || !has_choice)
            .map(|(event, _)| event)
            .collect()
    }
}
