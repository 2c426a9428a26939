//! Chance events, which a record states and the rules check: rolls, freezes and disasters.

use super::pieces::Piece;
use super::{Chess, Colour, State};
use crate::board::{ALL_EIGHT, Cell};
use crate::games::chess::options::Event;
use crate::games::chess::rule_ids as rule;
use crate::games::core::Refusal;
use crate::record::{ChanceValue, Volcano};

/// Each command, and the event that a game needs for it; a roll needs dice.
const COMMANDS: [(&str, Option<Event>); 8] = [
    ("roll", None),
    ("freeze", Some(Event::Freeze)),
    ("quake", Some(Event::Quake)),
    ("aftershock", Some(Event::Quake)),
    ("tsunami", Some(Event::Tsunami)),
    ("volcano", Some(Event::Volcano)),
    ("awaken", Some(Event::Volcano)),
    ("erupt", Some(Event::Volcano)),
];

/// What chance events have done to the board.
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
    pub fn bar_nothing(&self) -> bool {
        self.frozen.is_none() && self.volcano.is_none()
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

/// An event with its values.
#[derive(Clone, Hash)]
pub(in crate::games::chess) enum Chance {
    Roll([u8; 2]),
    Freeze(Cell),
    Quake {
        centre: Cell,
        is_aftershock: bool,
    },
    /// One depth for all ranks, or one for each.
    Tsunami {
        from_west: bool,
        depths: Box<[u8]>,
    },
    Volcano(Cell),
    Stir {
        erupts: bool,
        at: Option<Cell>,
    },
}

impl Chess {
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
        self.command(name).is_some()
    }

    /// A command's name in lower case, if the game uses it.
    fn command(&self, name: &str) -> Option<&'static str> {
        let (name, event) = COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        event
            .map_or(self.options.dice.is_some(), |event| self.options.events.contains(&event))
            .then_some(name)
    }

    fn freeze_is_due(&self, state: &State) -> bool {
        let after_a_fifth =
            state.mover == Colour::White && state.number % 5 == 1 && state.number > 1;
        after_a_fifth
            && state.hazards.frozen.is_none()
            && self.options.events.contains(&Event::Freeze)
    }

    /// An example of the command that must come before the next move, if one must.
    #[inline]
    pub(super) fn chance_due(&self, state: &State) -> Option<&'static str> {
        if !self.has_chance() {
            None
        } else if self.options.events.contains(&Event::Volcano) && state.hazards.volcano.is_none() {
            Some("volcano d4")
        } else if self.freeze_is_due(state) {
            Some("freeze f4")
        } else {
            (self.options.dice.is_some() && state.roll.is_none()).then_some("roll 1 5")
        }
    }

    /// The event that a command states.
    pub fn chance_of(&self, name: &str, words: &[&str]) -> Result<Chance, Refusal> {
        let Some(name) = self.command(name) else {
            let why = format!("this game has no chance event `{}`", name.to_lowercase());
            return Err(Refusal::illegal(rule::WRONG_ACTION, why));
        };
        Ok(match name {
            "roll" => self.faces(words)?,
            "freeze" => Chance::Freeze(self.one_cell(words)?),
            "quake" | "aftershock" => {
                Chance::Quake { centre: self.one_cell(words)?, is_aftershock: name != "quake" }
            }
            "tsunami" => self.wave(words)?,
            "volcano" => Chance::Volcano(self.one_cell(words)?),
            _ => {
                let at = (!words.is_empty()).then(|| self.one_cell(words)).transpose()?;
                Chance::Stir { erupts: name == "erupt", at }
            }
        })
    }

    /// The command that states an event, and its values.
    pub fn command_of(&self, chance: &Chance) -> (&'static str, Vec<ChanceValue>) {
        let cell = |cell: &Cell| ChanceValue::Word(self.board.name(*cell));
        let number = |number: &u8| ChanceValue::Number((*number).into());
        match chance {
            Chance::Roll(faces) => ("roll", faces.iter().map(number).collect()),
            Chance::Freeze(at) => ("freeze", vec![cell(at)]),
            Chance::Quake { centre, is_aftershock } => {
                (if *is_aftershock { "aftershock" } else { "quake" }, vec![cell(centre)])
            }
            Chance::Tsunami { from_west, depths } => {
                let shore = ChanceValue::Word(if *from_west { "west" } else { "east" }.to_owned());
                ("tsunami", [shore].into_iter().chain(depths.iter().map(number)).collect())
            }
            Chance::Volcano(at) => ("volcano", vec![cell(at)]),
            Chance::Stir { erupts, at } => {
                (if *erupts { "erupt" } else { "awaken" }, at.iter().map(cell).collect())
            }
        }
    }

    pub(super) fn apply_event(&self, state: &mut State, chance: &Chance) -> Result<(), Refusal> {
        if state.counter.moves() > 0 || state.cut_short.is_some() || state.counter.is_declaring() {
            return Err(untimely("a chance event comes before the first move of its turn"));
        }
        if let Some(over) = self.why_over(state) {
            return Err(over);
        }
        if state.roll.is_some() {
            return Err(untimely("the dice are rolled already, and a move must follow"));
        }
        match *chance {
            Chance::Roll(_)
                if self.chance_due(state).is_some_and(|due| !due.starts_with("roll")) =>
            {
                return Err(untimely("the roll is the last command of its turn"));
            }
            Chance::Roll(faces) => self.roll(state, faces),
            Chance::Freeze(cell) if self.freeze_is_due(state) => state.hazards.frozen = Some(cell),
            Chance::Freeze(_) => {
                return Err(untimely(
                    "a freeze comes only once after each of Black's moves 5, 10, 15 and so on",
                ));
            }
            Chance::Quake { centre, is_aftershock } => {
                self.shake(state, centre, is_aftershock.into())?
            }
            Chance::Tsunami { from_west, ref depths } => self.flood(state, from_west, depths)?,
            Chance::Volcano(cell) => self.place_volcano(state, cell)?,
            Chance::Stir { erupts, at } => self.stir_volcano(state, erupts, at)?,
        }
        self.judge_goals(state);
        Ok(())
    }

    fn one_cell(&self, words: &[&str]) -> Result<Cell, Refusal> {
        match words {
            [name] => {
                self.board.parse(name).ok_or_else(|| out_of_range(self.board.why_no_cell(name)))
            }
            _ => Err(out_of_range("this command takes one cell, such as `d4`")),
        }
    }

    fn faces(&self, words: &[&str]) -> Result<Chance, Refusal> {
        let [most, other] = self.dice_faces();
        let face =
            |word: &str, most| word.parse().ok().filter(|n| (1..=most).contains(&i32::from(*n)));
        let faces = match words {
            [a, b] => face(a, most).zip(face(b, other)),
            _ => None,
        };
        let why = || format!("a roll is two dice, from 1 to {most} and from 1 to {other}");
        Ok(Chance::Roll(faces.ok_or_else(|| out_of_range(why()))?.into()))
    }

    fn wave(&self, words: &[&str]) -> Result<Chance, Refusal> {
        let is = |shore: &str| words.first().is_some_and(|word| word.eq_ignore_ascii_case(shore));
        let digits = words.iter().skip(1).flat_map(|word| word.bytes());
        let depths: Box<[u8]> = digits.map(|digit| digit.wrapping_sub(b'0')).collect();
        let (ranks, in_range) =
            (self.board.height() as usize, depths.iter().all(|depth| (1..=3).contains(depth)));
        if !(is("west") || is("east")) || !in_range || ![1, ranks].contains(&depths.len()) {
            return Err(out_of_range(format!(
                "a tsunami is `west` or `east`, then one depth of 1 to 3, or {ranks} such depths"
            )));
        }
        Ok(Chance::Tsunami { from_west: is("west"), depths })
    }

    fn shake(&self, state: &mut State, centre: Cell, earlier: u8) -> Result<(), Refusal> {
        if state.hazards.quakes != earlier {
            let why = "a game has at most one quake, and after it at most one aftershock";
            return Err(untimely(why));
        }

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

    fn flood(&self, state: &mut State, from_west: bool, depths: &[u8]) -> Result<(), Refusal> {
        if std::mem::replace(&mut state.hazards.flooded, true) {
            return Err(untimely("a game has at most one tsunami"));
        }
        for cell in self.board.cells() {
            let (x, y) = self.board.xy(cell);
            let inland = if from_west { x } else { self.board.width() - 1 - x };
            if inland < depths[y as usize % depths.len()].into() {
                state.lift(cell);
            }
        }
        Ok(())
    }

    fn place_volcano(&self, state: &mut State, cell: Cell) -> Result<(), Refusal> {
        if state.hazards.volcano.is_some() {
            return Err(untimely("the volcano is placed once, before the first move"));
        }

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
        at: Option<Cell>,
    ) -> Result<(), Refusal> {
        let (cell, phase) = match (state.hazards.volcano, erupts) {
            (Some((cell, Phase::Asleep)), false) => (cell, Phase::Waking),
            (Some((cell, Phase::Awake)), true) => (cell, Phase::Erupted),
            (Some((_, Phase::Waking)), true) => {
                return Err(untimely("a move must lie between the awakening and the eruption"));
            }
            _ => {
                let why = "the volcano is placed, awakens and erupts once each, in that order";
                return Err(untimely(why));
            }
        };
        if at.is_some_and(|at| at != cell) {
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
    pub(super) fn chances(&self, state: &State) -> Vec<Chance> {
        let cells = |command| {
            self.board.cells().filter(move |_| self.has_chance() && self.uses_command(command))
        };
        let mut events = Vec::new();
        if self.uses_command("volcano") {
            events.extend([false, true].map(|erupts| Chance::Stir { erupts, at: None }));
        }
        events.extend(
            cells("volcano").map(Chance::Volcano).chain(cells("freeze").map(Chance::Freeze)),
        );
        for is_aftershock in [false, true] {
            events.extend(cells("quake").map(|centre| Chance::Quake { centre, is_aftershock }));
        }
        for from_west in [true, false].into_iter().filter(|_| self.uses_command("tsunami")) {
            events
                .extend((1..=3).map(|depth| Chance::Tsunami { from_west, depths: [depth].into() }));
        }
        let [first, second] = self.dice_faces();
        for a in (1..=first).filter(|_| self.uses_command("roll")) {
            events.extend((1..=second).map(|b| Chance::Roll([a as u8, b as u8])));
        }
        let played = |event: Chance| {
            let mut next = state.clone();
            self.apply_event(&mut next, &event).ok()?;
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
