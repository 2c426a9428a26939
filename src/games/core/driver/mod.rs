//! The one driver: plays a record's turns through any rules in any notation. It owns words,
//! readings, declarations, budgets and messages.

mod line;
mod search;

pub(crate) use line::{Line, MAX_READINGS, Preference};
pub(crate) use search::{Branch, Failure, Played, Search, merge};

use std::sync::Arc;

use self::search::{Cause, Step};
use super::chicken::declarer_named;
use super::notation::{AnyNotation, Boxed};
use super::{
    Diagnostic, Illegal, Initials, Lone, Refusal, RefusalKind, Rules, SearchBudget, is_declaration,
    words_of,
};
use crate::record::{Action, ActionKind, Record, Seat, Turn, Winner, rule};

/// How many words decide which of a game's notations a record is in.
const WORDS_SAMPLED: usize = 64;
/// So many words in the standard notation settle it.
const WORDS_TRIED_FIRST: usize = 8;

/// A game as one record plays it.
pub(super) struct Driver<R: Rules> {
    pub rules: Arc<R>,
    pub notation: Boxed<R>,
    initials: Initials,
}

/// The notation that parses most of these words; of equals, the one whose hallmark they have, or
/// else the first that parses their first.
pub(super) fn notation_for<'w, R: Rules>(
    rules: &R,
    words: impl Iterator<Item = &'w str>,
) -> &'static dyn AnyNotation<R> {
    let notations = rules.notations();
    let mut words = words.take(if notations.len() > 1 { WORDS_SAMPLED } else { 0 });
    let mut sample = Vec::with_capacity(WORDS_TRIED_FIRST);
    sample.extend(words.by_ref().take(WORDS_TRIED_FIRST));
    let is_marked = |it: &&dyn AnyNotation<R>| sample.iter().any(|word| it.is_hallmark(word));
    let marked = notations.iter().copied().skip(1).find(is_marked);
    if marked.is_none() && sample.iter().all(|word| notations[0].parses(rules, word)) {
        return notations[0];
    }
    sample.extend(words);
    // The likeliest is counted first, so that the count of each other one can stop early.
    let opener = || notations.iter().copied().find(|it| it.parses(rules, sample[0]));
    let mut best = (usize::MAX, notations[0]);
    let likeliest = marked.or_else(opener);
    let is_other =
        |it: &&dyn AnyNotation<R>| likeliest.is_none_or(|first| !std::ptr::eq(first, *it));
    for notation in likeliest.into_iter().chain(notations.iter().copied().filter(is_other)) {
        let misses = sample.iter().filter(|word| !notation.parses(rules, word));
        let misses = misses.take(best.0).count();
        best = if misses < best.0 { (misses, notation) } else { best };
    }
    best.1
}

impl<R: Rules> Driver<R> {
    /// The driver for a record, and its state before turn 1.
    pub fn start(rules: Arc<R>, record: &Record) -> Result<(Self, R::State), Refusal> {
        let rules = rules.for_record(record)?.map_or(rules, Arc::new);
        let state = rules.start(record)?;
        let words = record.turns.iter().map(Turn::written).flat_map(|text| {
            let mut others = rules.notations()[1..].iter();
            let is_one_move = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic())
                || text.contains(' ') && others.any(|it| it.parses(&*rules, text));
            let words = (!is_one_move).then(|| words_of(text).map(|(_, word)| word));
            is_one_move.then_some(text).into_iter().chain(words.into_iter().flatten())
        });
        let notation = notation_for(&*rules, words).boxed_for(&rules, &state, record);
        let initials = if rules.declaration().names_players {
            Initials::of(record)
        } else {
            Initials::default()
        };
        Ok((Self { rules, notation, initials }, state))
    }

    /// Plays a turn from its actions, or else from its text, in a search that has just begun.
    pub fn play_turn(&self, search: &mut Search<R>, turn: &Turn) -> Played<R> {
        let (rules, state) = (&*self.rules, &search.branches[0].state);
        if rules.is_over(state) {
            return Err(Refusal::game_over().into());
        }
        if turn.seat.is_some_and(|seat| seat != rules.seat(state)) && !search.budget.in_epilogue {
            let why = format!(
                "this is the {} player's turn, but `seat` says otherwise",
                rules.seat(state).name()
            );
            return Err(Refusal::illegal(rule::WRONG_SEAT, why).into());
        }
        search.budget.spend(1)?;
        match (&turn.actions, &turn.text) {
            (Some(actions), _) => {
                actions.iter().try_for_each(|action| self.play_stated(search, action))?;
                if search.budget.in_epilogue { Ok(()) } else { search.finish() }
            }
            (None, Some(text)) => self.play_text(search, text),
            (None, None) => {
                Err(Refusal::unreadable("the turn has neither `text` nor `actions`").into())
            }
        }
    }

    /// Plays and finishes a turn that needs no search. The arguments are those of a [`Lone`].
    #[inline(always)]
    pub fn play_lone(
        &self,
        turn: &Turn,
        state: &R::State,
        next: &mut R::State,
        is_answered: bool,
        budget: &SearchBudget,
    ) -> Option<R::Move> {
        let (rules, text) = (&*self.rules, turn.text.as_ref().filter(|_| turn.actions.is_none())?);
        let lone = Lone { text, state, next, is_answered, in_variation: budget.in_variation };
        let mv = self.notation.play_lone(rules, lone)?;
        let is_due =
            !rules.is_over(state) && turn.seat.is_none_or(|seat| seat == rules.seat(state));
        (is_due && rules.finish(next).is_ok()).then_some(mv)
    }

    pub fn play_text(&self, search: &mut Search<R>, text: &str) -> Played<R> {
        if self.rules.declaration().sides.is_empty() || !is_declaration(text) {
            return self.notation.play_turn(search, text);
        }
        let seat = self.rules.seat(&search.branches[0].state);
        let mut words = words_of(text).map(|(_, word)| word.trim_end_matches(['!', '?', '.', ',']));
        let blocks = |verb: &str| verb.starts_with(['b', 'B']).then_some("blocker");
        let side = match [words.next(), words.next(), words.next()] {
            [_, Some("player"), _] => words.next(),
            [_, _, Some(side)] => Some(side),
            [first, second, None] => second.or(first).and_then(blocks),
        };
        self.declare(search, side)?;
        // The turn's place decides who declares, so a name that says otherwise is only a warning.
        if let Some(name) =
            declarer_named(text).filter(|name| self.initials.seat(name) == Some(seat.other()))
        {
            let (named, due) = (seat.other().name(), seat.name());
            let why = format!("{name} is the {named} player, but this turn is the {due} player's");
            search.warn_all(Diagnostic::new(rule::DECLARER, why));
        }
        search.finish()
    }

    fn declare(&self, search: &mut Search<R>, side: Option<&str>) -> Played<R> {
        search.step_each(&Step::Declare)?;
        let sides = self.rules.declaration().sides;
        match side.filter(|side| !sides.iter().any(|name| name.eq_ignore_ascii_case(side))) {
            None => Ok(()),
            Some(side) => {
                let why = format!(
                    "a player can only declare for {}, not for {}",
                    sides[0],
                    side.to_lowercase()
                );
                Err(Refusal::illegal(rule::DECLARATION, why).into())
            }
        }
    }

    /// Plays an action, and holds it to every detail that it gives.
    fn play_stated(&self, search: &mut Search<R>, action: &Action) -> Played<R> {
        if let Some(field) = action.missing_field() {
            let why = format!("a `{}` action needs `{field}`", action.kind.name());
            return Err(Refusal::unreadable(why).into());
        }
        let before = search.branches[0].clone();
        match action.untrue_of(&self.play_action(search, action)?) {
            None => Ok(()),
            Some(why) => Err(search
                .failure_of(&before, Illegal::worded(Refusal::illegal(rule::FALSE_DETAIL, why)))),
        }
    }

    /// Plays an action in a search that has one reading, and gives it with every detail.
    pub fn play_action(
        &self,
        search: &mut Search<R>,
        action: &Action,
    ) -> Result<Action, Failure<R::Violation>> {
        if action.kind == ActionKind::Declare {
            return self.declare(search, action.side.as_deref()).map(|()| self.declaring());
        }
        let before = search.branches[0].clone();
        let mv = self
            .rules
            .move_of(&before.state, action)
            .map_err(|illegal| search.failure_of(&before, illegal))?;
        search.step_each(&Step::Move(mv.clone()))?;
        Ok(self.rules.action_of(&before.state, &mv, &search.branches[0].state))
    }

    fn declaring(&self) -> Action {
        Action::declaring(self.rules.declaration().sides.first().unwrap_or(&""))
    }

    /// The legal actions at this point of a turn.
    pub fn actions(&self, state: &R::State, most: usize) -> Vec<Action> {
        let may_declare =
            !self.rules.is_over(state) && self.rules.declare(&mut state.clone()).is_ok();
        let steps = self.rules.legal_moves(state).into_iter().map(Step::Move);
        let steps = steps.chain(may_declare.then_some(Step::Declare));
        steps.flat_map(|step| self.actions_of(&mut state.clone(), &[step])).take(most).collect()
    }

    /// Takes steps that are known to be legal.
    fn redo(&self, state: &mut R::State, steps: &[Step<R::Move>]) {
        steps.iter().for_each(|step| _ = step.apply(&*self.rules, state));
    }

    /// The same, and gives their actions.
    fn actions_of(&self, state: &mut R::State, steps: &[Step<R::Move>]) -> Vec<Action> {
        let mut actions = Vec::new();
        for step in steps {
            let before = matches!(step, Step::Move(_)).then(|| state.clone());
            _ = step.apply(&*self.rules, state);
            actions.extend(match (step, before) {
                (Step::Move(mv), Some(before)) => Some(self.rules.action_of(&before, mv, state)),
                (Step::Declare, _) => Some(self.declaring()),
                _ => None,
            });
        }
        actions
    }

    /// The actions and the warnings of one reading of the turn that began in `start`.
    pub fn details(
        &self,
        search: &Search<R>,
        start: &R::State,
        branch: &Branch<R::State>,
    ) -> (Vec<Action>, Vec<Diagnostic>) {
        let (mut steps, mut warnings) = (Vec::new(), Vec::new());
        if search.budget.explain {
            search.retrace(branch.trail, &mut steps, &mut warnings);
        }
        let actions =
            search.budget.with_actions.then(|| self.actions_of(&mut start.clone(), &steps));
        (actions.unwrap_or_default(), warnings)
    }

    /// Words for the failure of a turn that began in `start`, and the state in which it came.
    pub fn explain(
        &self,
        search: &Search<R>,
        start: &R::State,
        text: &str,
        failure: Failure<R::Violation>,
    ) -> (Refusal, R::State) {
        let (mut state, mut steps) = (start.clone(), Vec::new());
        search.retrace(failure.trail, &mut steps, &mut Vec::new());
        self.redo(&mut state, &steps);
        let mut refusal = match failure.cause {
            Cause::Illegal(illegal) => illegal.explain(&*self.rules, &state),
            Cause::Syntax(expected) => {
                Refusal::not_a_move(&text[failure.part.clone().unwrap_or_default()], expected)
            }
        };
        refusal.diagnostic.part = refusal.diagnostic.part.or(failure.part);
        if refusal.kind == RefusalKind::Unreadable && text == "pass" {
            refusal = Refusal::illegal(rule::PASS, "the player must move: this game has no pass");
        }
        // SGF's reader puts this word before a move that follows a resignation.
        if text.contains(":resign ") && refusal.kind == RefusalKind::Unreadable {
            let why = "the game is already over: a player has resigned";
            refusal = Refusal::illegal(rule::GAME_OVER, why);
        }
        let is_late = matches!(refusal.kind, RefusalKind::Illegal | RefusalKind::Short)
            && refusal.diagnostic.rule != rule::GAME_OVER
            && self.rules.outcome(start).is_some_and(|outcome| outcome.binding);
        if is_late {
            refusal = self.game_over(start);
        } else if refusal.is_bare_game_over() {
            let part = refusal.diagnostic.part;
            refusal = self.game_over(&state);
            refusal.diagnostic.part = part;
        }
        (refusal, state)
    }

    /// The refusal of a turn after the end, which says what that was.
    pub fn game_over(&self, state: &R::State) -> Refusal {
        let (rules, mut refusal) = (&*self.rules, Refusal::game_over());
        let has_won = |seat: Seat| match rules.sides(state)[seat.index()] {
            Some(side) if side.len() > 1 => format!("{side} has won"),
            _ => format!("the {} player has won", seat.name()),
        };
        let result = rules.outcome(state).map(|outcome| match outcome.winner {
            Winner::First => has_won(Seat::First),
            Winner::Second => has_won(Seat::Second),
            Winner::Draw => "it is drawn".to_owned(),
        });
        let how = rules.how_ended(state, result.as_deref().unwrap_or("play has ended"));
        refusal.diagnostic.message.extend([": ", &how]);
        rules.why_over(state).unwrap_or(refusal)
    }

    /// A legal turn in one of the game's notations.
    pub fn write(
        &self,
        notation: &dyn AnyNotation<R>,
        state: &R::State,
        actions: &[Action],
    ) -> String {
        let rules = &*self.rules;
        // A declaration that is also a move has that move's spelling, as Hex's swap of sides has.
        let is_worded = |action: &Action| {
            action.kind == ActionKind::Declare && rules.move_of(state, action).is_err()
        };
        if actions.iter().any(is_worded) {
            return self.write_declaration(state);
        }
        let (mut state, mut words) = (state.clone(), Vec::new());
        for action in actions {
            let Ok(mv) = rules.move_of(&state, action) else { break };
            let before = state.clone();
            _ = rules.apply(&mut state, &mv);
            words.push(notation.write(rules, &before, &mv, &state));
        }
        notation.join(rules, words, &state)
    }

    /// Legal turns of one move each in the notation with this name, if the game has it.
    pub fn write_in(
        &self,
        name: &str,
        start: &R::State,
        turns: &[&[Action]],
    ) -> Option<Vec<String>> {
        let (rules, mut budget) = (&*self.rules, SearchBudget::searching(u64::MAX));
        let notation = rules.notations().iter().find(|it| it.conventions(rules).name == name)?;
        let (mut search, mut state) = (Search::new(rules, &mut budget), start.clone());
        let write = |actions: &&[Action]| {
            let (mv, mut after) = (rules.move_of(&state, actions.first()?).ok()?, state.clone());
            rules.apply(&mut after, &mv).ok()?;
            let text = notation.write(rules, &state, &mv, &after);
            // A notation may note in a state what it needs for later turns, as it reads.
            search.begin(state.clone());
            notation.play_turn(&mut search, &text).ok()?;
            state = search.branches.swap_remove(0).state;
            Some(text)
        };
        turns.iter().map(write).collect()
    }

    fn write_declaration(&self, state: &R::State) -> String {
        let name = self.initials.both().map(|both| both[self.rules.seat(state).index()]);
        let opening =
            name.map_or("I take".to_owned(), |name| format!("{} takes", name.to_uppercase()));
        let text = |side: &&str| {
            if *side == "blocker" { "BLOCK".to_owned() } else { format!("{opening} {side}") }
        };
        self.rules
            .declaration()
            .sides
            .iter()
            .map(text)
            .find(|text| is_declaration(text))
            .unwrap_or_default()
    }
}
