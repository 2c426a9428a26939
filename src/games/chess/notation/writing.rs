//! Writes legal turns, a word for each move, in English letters.

use super::commands;
use crate::games::chess::options::{Firing, Goal, Numbers, Order, Weapon};
use crate::games::chess::rules::{
    AnyMove, Capture, Change, Chess, FACINGS, Move, MovePattern, PieceFilter, Place, Special,
    State, Threat, Wing,
};

/// From this width on, `x` and the capitals are files too, so moves are written in full.
const WIDE: i32 = 24;

pub(super) fn word(rules: &Chess, before: &State, mv: &AnyMove, after: &State) -> String {
    match mv {
        AnyMove::Piece(mv) => piece_move(rules, before, mv, after),
        AnyMove::Chance(chance) => commands::write(rules, chance),
        _ => if rules.options.dice.is_some() { "pass" } else { "--" }.to_owned(),
    }
}

/// A turn's commands, then its moves. Commas join those where two turns share a row.
pub(super) fn join(rules: &Chess, mut words: Vec<String>) -> String {
    let shares_row =
        rules.options.notation.numbers == Numbers::Pairs && rules.options.order == Order::Alternate;
    let moves = words.split_off(words.partition_point(|word| word.starts_with('{')));
    words.extend((!moves.is_empty()).then(|| moves.join(if shares_row { "," } else { " " })));
    words.join(" ")
}

/// The least of an origin that singles a piece out: nothing, its file, its rank, or its cell.
pub(in crate::games::chess) fn origin_hint(
    from: Place,
    is_enough: impl Fn(Place) -> bool,
) -> Place {
    let hints = [Place::default(), from.its_files(), from.its_ranks()];
    hints.into_iter().find(|hint| is_enough(*hint)).unwrap_or(from)
}

fn piece_move(rules: &Chess, state: &State, mv: &Move, next: &State) -> String {
    let mut text = match mv.special {
        Special::Castle(Wing::Short) => "O-O".to_owned(),
        Special::Castle(Wing::Long) => "O-O-O".to_owned(),
        _ if mv.is_drop() => {
            format!("{}@{}", rules.army.of(mv.piece).letter, rules.board.name(mv.to))
        }
        _ => travel(rules, state, mv),
    };
    if let Some(new) = rules.named_kind(mv, next).map(|kind| rules.army.piece_type(kind)) {
        text.push('=');
        text.push_str(&new.facing.map_or(new.letter.to_string(), |it| FACINGS[it].to_uppercase()));
    }
    if let Some(cell) = mv.placed {
        text.extend(["@", &rules.board.name(cell)]);
    }
    if rules.is_armed() {
        text.push_str(&shot(rules, state, mv));
    } else if rules.has_check() {
        text.push_str(match rules.threat(next, state.mover.other()) {
            Threat::None => "",
            Threat::Check | Threat::DoubleCheck => "+",
            Threat::Mate | Threat::End => "#",
        });
    } else if rules.options.goal == Goal::LoseAll && next.has_ended() {
        text.push('#');
    }
    text
}

fn travel(rules: &Chess, state: &State, mv: &Move) -> String {
    let (own, new) = (rules.army.of(mv.piece), mv.becomes.map(|kind| rules.army.piece_type(kind)));
    let change = new.map(|new| new.facing.map_or(Change::Promotion(new.letter), Change::Facing));
    let (takes, in_full) =
        (mv.victim(state).is_some(), rules.board.width() >= WIDE || rules.army.has_facings());
    let pattern = MovePattern {
        filter: if mv.as_pawn { PieceFilter::Pawn } else { PieceFilter::Letter(own.letter) },
        to: rules.place(mv.to),
        capture: if takes { Capture::Marked } else { Capture::Unsaid },
        change,
        placed: mv.placed.and_then(|cell| rules.place(cell).as_placing()),
        ..MovePattern::default()
    };
    let from = rules.place(mv.start());
    let hint = if in_full {
        from
    } else {
        origin_hint(from, |hint| singles_out(rules, state, MovePattern { from: hint, ..pattern }))
    };
    let mut text = String::new();
    text.extend((!mv.as_pawn || in_full).then_some(if mv.as_pawn { 'P' } else { own.letter }));
    text.push_str(&hint.text());
    if mv.start() != mv.to {
        let needs_dash = in_full || (hint.is_cell() && rules.is_armed());
        text.extend(if takes { Some('x') } else { needs_dash.then_some('-') });
        text.push_str(&pattern.to.text());
    }
    text
}

/// Whether a move can be written so, and then fits one piece alone.
fn singles_out(rules: &Chess, state: &State, mut pattern: MovePattern) -> bool {
    let is_armed = rules.is_armed();
    if pattern.filter == PieceFilter::Pawn {
        // A pawn's origin is its file or nothing, and a capture always has the file.
        match (pattern.from.is_anywhere(), pattern.capture) {
            (true, Capture::Unsaid) => pattern.capture = Capture::Forbidden,
            _ if !pattern.from.names_file() || is_armed => return false,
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

fn shot(rules: &Chess, state: &State, mv: &Move) -> String {
    let Some(victims) = rules.names(&rules.captures(state, mv)) else {
        return String::new();
    };
    let tag = match mv.weapon.filter(|_| rules.options.firing == Firing::Alternating) {
        Some(Weapon::Grenade) => "(g)",
        Some(Weapon::MachineGun) => "(mg)",
        None => "",
    };
    format!(":{tag}{}", victims.concat())
}
