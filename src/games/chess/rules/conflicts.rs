//! Options that have no meaning together.

use super::army::Army;
use super::build::is_plain;
use super::pieces::Colour;
use crate::board::{MAX_SIDE, Wrap};
use crate::games::chess::options::{
    Aftermath, Event, Feat, Firing, Goal, Lengthening, MateRule, Options, Order,
};
use crate::games::core::{RuleFileError, Settings};

const SERIES_KEYS: &str =
    "capture-is-whole-turn captures-lengthen-turns whole-turn ends-turn short-turns";

pub(super) fn check(
    settings: &Settings,
    options: &Options,
    army: &Army,
) -> Result<(), RuleFileError> {
    let (order, has_check) = (&settings.order, options.goal == Goal::Checkmate);
    let (armed, dice) = (!options.weapons.is_empty(), options.dice.is_some());
    let (alternates, single) = (options.order == Order::Alternate, order.sequence.is_single());
    let (routes, changes) = (options.notation.routes, !options.changes.is_empty());
    let lengthens = options.captures_lengthen_turns != Lengthening::default();
    let feats = [&options.whole_turn[..], &options.ends_turn].concat();
    let series_options =
        options.capture_is_whole_turn || lengthens || options.short_turns || !feats.is_empty();
    let weapon_options =
        options.firing != Firing::Automatic || options.aftermath != Aftermath::Unchanged;
    let odd_side =
        options.fen_sides.iter().any(|side| !(1..=MAX_SIDE).contains(&usize::from(*side)));
    let repeats_weapon =
        (1..options.weapons.len()).any(|at| options.weapons[..at].contains(&options.weapons[at]));
    let asks_for_check = options.checks_to_win.is_some()
        || options.mate != MateRule::Any
        || feats.iter().any(|feat| matches!(feat, Feat::Check | Feat::Parry));
    let (drops, field) = (options.drops, options.field.is_some());
    let has_odd_pawns = options.pieces.values().any(|spec| spec.pawn_moves);
    let is_one_by_one = single && alternates && !lengthens && !dice && !order.chicken;
    // A key that begins with a slash stands outside `[options]`.
    #[rustfmt::skip]
    let conflicts: &[(bool, &[&str], &str)] = &[
        (armed && has_check, &["weapons goal"], "weapons know no check: set `goal` to `capture-king` or `capture-all`"),
        (!armed && weapon_options, &["firing aftermath weapons"], "`firing` and `aftermath` need `weapons`"),
        (repeats_weapon, &["weapons"], "a weapon is listed twice"),
        (options.weapons.len() > 1 && options.firing == Firing::Automatic, &["weapons firing"], "only one weapon can fire automatically: set `firing` to `optional` or `alternating`"),
        (options.weapons.len() == 1 && options.firing == Firing::Alternating, &["firing weapons"], "one weapon cannot alternate"),
        (options.reduction.is_some() && options.aftermath != Aftermath::Reduced, &["reduction aftermath"], "`reduction` needs `aftermath = \"reduced\"`"),
        (armed && (options.en_passant_by_any_piece || options.promotion_anywhere), &["weapons en-passant-by-any-piece promotion-anywhere"], "with weapons there is no en passant, and no placing of a promoted piece"),
        (armed && (drops || options.explosion.is_some()), &["drops explosion weapons"], "`drops` and `explosion` act on a piece taken by moving, and with weapons none is"),
        (options.notation.weapon_signs && options.firing != Firing::Alternating, &["/notation.weapon-signs firing"], "`weapon-signs` needs `firing = \"alternating\"`"),
        (options.check.is_some() && !(has_check && alternates), &["check goal order"], "`check` needs the goal `checkmate` and the order `alternate`"),
        (asks_for_check && !(has_check && alternates), &["checks-to-win mate whole-turn ends-turn goal order"], "a rule about check or mate needs the goal `checkmate` and the order `alternate`"),
        (options.checks_to_win == Some(0), &["checks-to-win"], "`checks-to-win` is at least 1"),
        (options.checkmate_counts && (options.goal != Goal::CaptureKing || armed || dice), &["checkmate-counts goal weapons dice"], "`checkmate-counts` needs the goal `capture-king`, with no weapons or dice"),
        (options.last_chance && (options.king_wins_on.is_empty() || !is_one_by_one), &["last-chance king-wins-on /sequence order"], "`last-chance` needs `king-wins-on`, and turns of one move each"),
        (dice && has_check, &["dice goal"], "a roll may leave no answer to a check: set `goal` to `capture-king` or `capture-all`"),
        (dice && (!single || order.chicken || !alternates || series_options), &["/sequence /chicken dice order", SERIES_KEYS], "the dice say how long a turn is, so no other order of turns can"),
        (options.order == Order::Prime && (!single || series_options), &["/sequence order", SERIES_KEYS], "the order `prime` says how long a turn is, so nothing else can"),
        (!alternates && order.chicken, &["/chicken order"], "a chicken opening needs the order `alternate`"),
        (options.starts == Colour::Black && order.chicken, &["starts /chicken"], "after a chicken opening White moves first"),
        (!alternates && options.events.contains(&Event::Freeze), &["events order"], "freezes need the order `alternate`"),
        (!alternates && routes, &["/notation.routes routes order"], "routes need the order `alternate`"),
        (!alternates && (options.short_turns || !feats.is_empty() || options.piece_moves_once || options.moves_legal_at_start), &["short-turns ends-turn whole-turn piece-moves-once moves-legal-at-start order"], "a rule of a series needs the order `alternate`"),
        (options.events.contains(&Event::Quake) && army.pawn.is_none(), &["events usual-pieces"], "a quake makes pawns, and the game has none"),
        (army.has_facings() && (armed || routes), &["pieces weapons /notation.routes routes"], "a rotation cannot be written with weapons or routes"),
        (army.has_facings() && (drops || changes || field || options.leaves.is_some()), &["drops changes field leaves pieces"], "a piece that is dropped, changed or left behind would have no facing"),
        (drops && has_odd_pawns, &["drops pieces"], "with `drops` only the pawn can have `pawn-moves`"),
        (options.demotion_on_last_rank.is_some() && !changes, &["demotion-on-last-rank changes"], "`demotion-on-last-rank` needs `changes`"),
        (options.inertia && settings.board.wrap() != Wrap::None, &["inertia /board"], "on a board that wraps, a move's two cells do not show its direction"),
        (!options.fen_sides.is_empty() && (odd_side || !is_plain(&settings.board)), &["/board fen-sides"], "`fen-sides` are lengths of 1 to 64, for a board with no holes, wrap or row order"),
    ];
    let Some((_, keys, why)) = conflicts.iter().find(|(clashes, ..)| *clashes) else {
        return Ok(());
    };
    let path =
        |key: &str| key.strip_prefix('/').map_or_else(|| format!("options.{key}"), str::to_owned);
    let keys = keys.iter().flat_map(|keys| keys.split(' ')).map(path).collect();
    Err(RuleFileError { keys, message: (*why).to_owned() })
}
