//! Who plays which colour, and the words of a chicken opening.

use super::{
    Diagnostic, Family, Initials, Layout, LayoutRow, Reading, Refusal, TurnCounter, TurnOrder,
    is_declaration, is_player_name,
};
use crate::record::rule;
use crate::record::{Action, ActionKind, Record, Seat};

impl TurnOrder {
    /// The colour that is played now. Colour 0 is the first player's, or in a chicken game the
    /// one that both play until one of them declares for it.
    pub fn colour(&self, counter: TurnCounter) -> usize {
        self.seat_of_colour(counter, 0).map_or(0, |seat| usize::from(seat != counter.seat()))
    }

    /// Who has a colour; nobody has during a chicken opening.
    pub fn seat_of_colour(&self, counter: TurnCounter, colour: usize) -> Option<Seat> {
        let holder = if self.chicken { counter.declarer()? } else { Seat::First };
        Some(if colour == 0 { holder } else { holder.other() })
    }

    /// The name of each seat's colour, where that is settled.
    pub fn sides(
        &self,
        counter: TurnCounter,
        names: [&'static str; 2],
    ) -> [Option<&'static str>; 2] {
        match self.seat_of_colour(counter, 0) {
            Some(Seat::First) => names.map(Some),
            Some(Seat::Second) => [Some(names[1]), Some(names[0])],
            None => [None; 2],
        }
    }

    /// Ends a turn that has all its moves, or has at least one and has `decided` the game.
    pub fn finish(
        &self,
        counter: &mut TurnCounter,
        noun: &str,
        decided: impl FnOnce() -> bool,
    ) -> Result<(), Refusal> {
        match self.shortfall(*counter, noun) {
            Some(why) if counter.moves() == 0 || !decided() => {
                Err(Refusal::illegal(rule::TOO_FEW_MOVES, why))
            }
            _ => {
                counter.next_turn();
                Ok(())
            }
        }
    }

    /// The `declare` action for a side, if it is open now.
    pub fn declaration(&self, counter: TurnCounter, side: &str) -> Option<Action> {
        self.may_declare(counter).then(|| Action::declaring(side))
    }

    /// Plays a `declare` action. `names` are the words for the only side that can be taken, its
    /// proper name first.
    pub fn declare_for(
        &self,
        counter: &mut TurnCounter,
        action: &Action,
        names: &[&str],
    ) -> Result<Action, Refusal> {
        self.declare(counter)?;
        match action.side.as_deref() {
            Some(side) if !names.iter().any(|name| name.eq_ignore_ascii_case(side)) => {
                let why = format!("a player can only declare for {}, not for {side}", names[0]);
                Err(Refusal::illegal(rule::DECLARATION, why))
            }
            _ => Ok(Action::declaring(names[0])),
        }
    }
}

impl Refusal {
    pub fn late_declaration() -> Self {
        Self::illegal(rule::DECLARATION, "a declaration is a whole turn")
    }
}

/// The name in `J takes x`.
pub(super) fn declarer_named(text: &str) -> Option<&str> {
    let mut words = text.split_whitespace();
    let (name, _verb) = (words.next()?, words.next()?);
    (name != "I" && is_player_name(name)).then_some(name)
}

/// Plays a turn for which [`is_declaration`] holds. Its place decides who declares, so a name
/// that says otherwise is only a warning.
pub(crate) fn play_declaration<F: Family>(
    game: &F,
    state: &F::State,
    text: &str,
    initials: Initials,
) -> Result<Vec<Reading<F::State>>, Refusal> {
    let words: Vec<String> = text
        .split_whitespace()
        .map(|word| word.trim_end_matches(['!', '?', '.', ',']).to_lowercase())
        .collect();
    let blocks = words.iter().rev().take(1).any(|verb| matches!(&**verb, "block" | "blocks"));
    let side = words.get(2).cloned().or_else(|| blocks.then(|| "blocker".to_owned()));
    let (seat, mut state) = (game.seat(state), state.clone());
    let action = game.apply(&mut state, &Action { side, ..Action::declaring("") })?;
    game.finish(&mut state)?;
    let mut reading = Reading::new(state, vec![action]);
    if let Some(name) =
        declarer_named(text).filter(|name| initials.seat(name) == Some(seat.other()))
    {
        let (named, due) = (seat.other().name(), seat.name());
        let why = format!("{name} is the {named} player, but this turn is the {due} player's");
        reading.warnings.push(Diagnostic::new(rule::DECLARER, why));
    }
    Ok(vec![reading])
}

/// Writes the declaration of the seat whose turn it is: `J takes black`.
pub(crate) fn write_declaration(initials: Initials, seat: Seat, side: &str) -> String {
    match initials.both().map(|both| both[seat.index()].to_uppercase().to_string()) {
        Some(name) => format!("{name} takes {side}"),
        None => format!("I take {side}"),
    }
}

/// The text of a turn that is a declaration, in a game whose players have no initials.
pub(crate) fn plain_declaration(actions: &[Action]) -> Option<String> {
    let side = actions.iter().find(|action| action.kind == ActionKind::Declare)?.side.as_deref()?;
    Some(write_declaration(Initials::default(), Seat::First, side))
}

impl Layout {
    /// Two turns to a row, with a new row after the declaration, so that from there on each
    /// column is one colour. The first move is labelled with its player, as columns have no heads.
    pub fn by_colour(record: &Record) -> Self {
        let mut cells: Vec<_> = record
            .turns
            .iter()
            .map(|turn| turn.written().to_owned())
            .zip((0..).map(Some))
            .collect();
        let declaration = cells.iter().position(|(text, _)| is_declaration(text));
        if let (Some(name), Some((text, _))) = (record.players.first(), cells.first_mut())
            && is_player_name(name)
        {
            *text = format!("{name}: {text}");
        }
        let (opening, rest) = cells.split_at(declaration.map_or(0, |index| index + 1));
        let row =
            |(columns, number): (&[_], usize)| LayoutRow { number, columns: columns.to_vec() };
        let rows = opening.chunks(2).chain(rest.chunks(2)).zip(1..).map(row).collect();
        Self { heads: Vec::new(), rows }
    }
}
