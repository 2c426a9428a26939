//! Writes legal turns, a word for each move, in English letters.

use super::{Grammar, commands};
use crate::games::chess::options::{Firing, Numbers, Order, Weapon};
use crate::games::chess::rules::{
    Capture, Change, FACINGS, Man, Move, Place, Rules, Special, State, Threat, Wanted, Wing,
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
                let Ok((way, next)) = rules.resolve(&state, action) else { break };
                moves.push(word(rules, &state, &way, &next));
                state = next;
            }
            ActionKind::Chance => {
                events
                    .extend(rules.befall(&mut state, action).map(|event| commands::write(&event)));
            }
            ActionKind::Declare => {
                return write_declaration(Initials::default(), state.clock.seat(), "black");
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

fn word(rules: &Rules, state: &State, way: &Move, next: &State) -> String {
    let mut text = match way.special {
        Special::Castle(Wing::Short) => "O-O".to_owned(),
        Special::Castle(Wing::Long) => "O-O-O".to_owned(),
        _ => travel(rules, state, way),
    };
    if Grammar::of(rules) == Grammar::Shots {
        text.push_str(&shot(rules, state, way, next));
    } else if rules.has_check() {
        text.push_str(match rules.threat(next, state.mover.other()) {
            Threat::None => "",
            Threat::Check | Threat::DoubleCheck => "+",
            Threat::Mate => "#",
        });
    }
    text
}

fn travel(rules: &Rules, state: &State, way: &Move) -> String {
    let (own, new) = (rules.army.of(way.piece), way.becomes.map(|kind| rules.army.breed(kind)));
    let change = new.map(|new| new.facing.map_or(Change::Promotion(new.letter), Change::Facing));
    let (takes, in_full) =
        (way.victim(state).is_some(), rules.board.width() >= WIDE || rules.army.has_facings());
    let wanted = Wanted {
        man: if way.as_pawn { Man::Pawn } else { Man::Letter(own.letter) },
        to: rules.place(way.to),
        capture: if takes { Capture::Marked } else { Capture::Unsaid },
        change,
        placed: way.placed.map(|cell| rules.place(cell)).unwrap_or_default(),
        ..Wanted::default()
    };
    let from = rules.place(way.from);
    let hint = if in_full {
        from
    } else {
        origin_hint(from, |hint| singles_out(rules, state, Wanted { from: hint, ..wanted }))
    };
    let mut text = String::new();
    text.extend((!way.as_pawn || in_full).then_some(if way.as_pawn { 'P' } else { own.letter }));
    text.push_str(&hint.text());
    if way.from != way.to {
        let needs_dash = in_full || (hint.is_cell() && Grammar::of(rules) == Grammar::Shots);
        text.extend(if takes { Some('x') } else { needs_dash.then_some('-') });
        text.push_str(&wanted.to.text());
    }
    match change {
        Some(Change::Promotion(letter)) => text.extend(['=', letter]),
        Some(Change::Facing(facing)) => text.extend(["=", &FACINGS[facing].to_uppercase()]),
        None => {}
    }
    if way.placed.is_some() {
        text.extend(["@", &wanted.placed.text()]);
    }
    text
}

/// Whether a move can be written so, and then fits one piece alone.
fn singles_out(rules: &Rules, state: &State, mut wanted: Wanted) -> bool {
    let is_armed = Grammar::of(rules) == Grammar::Shots;
    if wanted.man == Man::Pawn {
        // A pawn's origin is its file or nothing, and a capture always has the file.
        match (wanted.from.is_anywhere(), wanted.capture) {
            (true, Capture::Unsaid) => wanted.capture = Capture::Forbidden,
            _ if wanted.from.file.is_none() || is_armed => return false,
            _ => {}
        }
    }
    let mut count = 0;
    match is_armed {
        true => rules.ways(state, &wanted, |_| count += 1),
        false => rules.fits(state, &wanted, |_, _| count += 1),
    }
    count == 1
}

fn shot(rules: &Rules, state: &State, way: &Move, next: &State) -> String {
    let Some(victims) = rules.names(&rules.captures(state, next)) else {
        return String::new();
    };
    let tag = match way.weapon.filter(|_| rules.options.firing == Firing::Alternating) {
        Some(Weapon::Grenade) => "(g)",
        Some(Weapon::MachineGun) => "(mg)",
        None => "",
    };
    format!(":{tag}{}", victims.concat())
}
