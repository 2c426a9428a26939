//! Writes legal turns, a word for each move, in English letters.

use super::{Grammar, commands};
use crate::games::chess::options::{Firing, Numbers, Order, Weapon};
use crate::games::chess::rules::{
    Capture, Change, FACINGS, Move, MovePattern, PieceFilter, Place, Rules, Special, State, Threat,
    Wing,
};
use crate::games::core::{Initials, write_declaration};
use crate::record::{Action, ActionKind};

/// From this width on, `x` and the capitals are files too, so moves are written in full.
const WIDE: i32 = 24;

pub(in crate::games::chess) fn write(rules: &Rules, state: &State, actions: &[Action]) -> String {
    let shares_row =
        rules.options.numbers == Numbers::Pairs && rules.options.order == Order::Alternate;
    let (mut state, mut events, mut moves) = (state.clone(), Vec::new(), Vec::new());
    for action in actions {
        match action.kind {
            ActionKind::Move => {
                let Ok((mv, next)) = rules.resolve(&state, action) else { break };
                moves.push(word(rules, &state, &mv, &next));
                state = next;
            }
            ActionKind::Chance => {
                events.extend(
                    rules.apply_event(&mut state, action).map(|event| commands::write(&event)),
                );
            }
            ActionKind::Declare => {
                return write_declaration(Initials::default(), state.counter.seat(), "black");
            }
            _ => moves.push(if rules.options.dice.is_some() { "pass" } else { "--" }.to_owned()),
        }
    }
    events.extend((!moves.is_empty()).then(|| moves.join(if shares_row { "," } else { " " })));
    events.join(" ")
}

/// The least of an origin that singles a piece out: nothing, its file, its rank, or its cell.
pub(in crate::games::chess) fn origin_hint(
    from: Place,
    is_enough: impl Fn(Place) -> bool,
) -> Place {
    let hints = [Place::default(), Place { rank: None, ..from }, Place { file: None, ..from }];
    hints.into_iter().find(|hint| is_enough(*hint)).unwrap_or(from)
}

fn word(rules: &Rules, state: &State, mv: &Move, next: &State) -> String {
    let mut text = match mv.special {
        Special::Castle(Wing::Short) => "O-O".to_owned(),
        Special::Castle(Wing::Long) => "O-O-O".to_owned(),
        _ => travel(rules, state, mv),
    };
    if Grammar::of(rules) == Grammar::Shots {
        text.push_str(&shot(rules, state, mv, next));
    } else if rules.has_check() {
        text.push_str(match rules.threat(next, state.mover.other()) {
            Threat::None => "",
            Threat::Check | Threat::DoubleCheck => "+",
            Threat::Mate => "#",
        });
    }
    text
}

fn travel(rules: &Rules, state: &State, mv: &Move) -> String {
    let (own, new) = (rules.army.of(mv.piece), mv.becomes.map(|kind| rules.army.piece_type(kind)));
    let change = new.map(|new| new.facing.map_or(Change::Promotion(new.letter), Change::Facing));
    let (takes, in_full) =
        (mv.victim(state).is_some(), rules.board.width() >= WIDE || rules.army.has_facings());
    let pattern = MovePattern {
        filter: if mv.as_pawn { PieceFilter::Pawn } else { PieceFilter::Letter(own.letter) },
        to: rules.place(mv.to),
        capture: if takes { Capture::Marked } else { Capture::Unsaid },
        change,
        placed: mv.placed.map(|cell| rules.place(cell)).unwrap_or_default(),
        ..MovePattern::default()
    };
    let from = rules.place(mv.from);
    let hint = if in_full {
        from
    } else {
        origin_hint(from, |hint| singles_out(rules, state, MovePattern { from: hint, ..pattern }))
    };
    let mut text = String::new();
    text.extend((!mv.as_pawn || in_full).then_some(if mv.as_pawn { 'P' } else { own.letter }));
    text.push_str(&hint.text());
    if mv.from != mv.to {
        let needs_dash = in_full || (hint.is_cell() && Grammar::of(rules) == Grammar::Shots);
        text.extend(if takes { Some('x') } else { needs_dash.then_some('-') });
        text.push_str(&pattern.to.text());
    }
    match change {
        Some(Change::Promotion(letter)) => text.extend(['=', letter]),
        Some(Change::Facing(facing)) => text.extend(["=", &FACINGS[facing].to_uppercase()]),
        None => {}
    }
    if mv.placed.is_some() {
        text.extend(["@", &pattern.placed.text()]);
    }
    text
}

/// Whether a move can be written so, and then fits one piece alone.
fn singles_out(rules: &Rules, state: &State, mut pattern: MovePattern) -> bool {
    let is_armed = Grammar::of(rules) == Grammar::Shots;
    if pattern.filter == PieceFilter::Pawn {
        // A pawn's origin is its file or nothing, and a capture always has the file.
        match (pattern.from.is_anywhere(), pattern.capture) {
            (true, Capture::Unsaid) => pattern.capture = Capture::Forbidden,
            _ if pattern.from.file.is_none() || is_armed => return false,
            _ => {}
        }
    }
    let mut count = 0;
    match is_armed {
        true => rules.moves_matching(state, &pattern, |_| count += 1),
        false => rules.fits(state, &pattern, |_, _| count += 1),
    }
    count == 1
}

fn shot(rules: &Rules, state: &State, mv: &Move, next: &State) -> String {
    let Some(victims) = rules.names(&rules.captures(state, next)) else {
        return String::new();
    };
    let tag = match mv.weapon.filter(|_| rules.options.firing == Firing::Alternating) {
        Some(Weapon::Grenade) => "(g)",
        Some(Weapon::MachineGun) => "(mg)",
        None => "",
    };
    format!(":{tag}{}", victims.concat())
}
