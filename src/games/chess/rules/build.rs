//! Makes rules of a rule file, or says which of its keys cannot be.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Chess;
use super::army::Army;
use super::pieces::{Colour, Kind};
use crate::board::{Board, BoardSpec, Cell, MAX_SIDE, Shape, Wrap, column_index};
use crate::games::chess::options::{
    Aftermath, Castlers, CheckRule, Event, Firing, Goal, Numbers, Options, Order, PieceSpec,
};
use crate::games::core::{RuleFileError, Settings, TurnOrder};

fn error(option: &str, why: impl Into<String>) -> RuleFileError {
    RuleFileError::new(format!("options.{option}"), why)
}

/// Whether a board is a rectangle with nothing odd about it.
fn is_plain(board: &Board) -> bool {
    board.holes().next().is_none()
        && board.wrap() == Wrap::None
        && board.cells().all(|cell| board.depth(cell) == board.xy(cell).1)
}

/// Whether nothing but the set-up can differ from FIDE chess or Chess960.
fn is_orthodox(Settings { board, order, .. }: &Settings, options: &Options) -> bool {
    *options == Options { shuffled: options.shuffled, ..Options::default() }
        && *order == TurnOrder::default()
        && (board.width(), board.height()) == (8, 8)
        && is_plain(board)
}

fn slots(board: &Board) -> Vec<Cell> {
    let mut slots: Vec<Cell> = board.cells().chain(board.holes()).collect();
    slots.sort_unstable();
    slots
}

impl Chess {
    pub fn new(settings: &Settings, options: Options) -> Result<Self, RuleFileError> {
        settings.require_shape(&[Shape::Square])?;
        let (board, mut army) =
            (Arc::clone(&settings.board), Army::new(&options, &settings.board)?);
        if options.goal == Goal::CaptureAll && options.king_wins_on.is_empty() {
            // Such a king is no more royal than any piece, but it may still castle.
            army.king = army.king.filter(|_| options.castling != Castlers::None);
        }
        check_combinations(settings, &options, &army)?;
        let letters: String = army.letters().flat_map(|c| [c, c.to_ascii_lowercase()]).collect();
        let piece = |(cell, letter)| Some((cell, army.piece(letter)?));
        let setup: Option<Vec<_>> =
            settings.pieces(&letters)?.map(|pieces| pieces.into_iter().filter_map(piece).collect());
        let has_king = |colour: Colour| match &setup {
            Some(pieces) => pieces
                .iter()
                .any(|(_, piece)| piece.colour() == colour && Some(piece.kind()) == army.king),
            None => army.king.is_some(),
        };
        let winning_cell = |name: &String| {
            board.parse(name).ok_or_else(|| error("king-wins-on", board.why_no_cell(name)))
        };
        let winning_cells = options.king_wins_on.iter().map(winning_cell);
        let watches_check = options.goal == Goal::Checkmate && options.order == Order::Alternate;
        let check_rule =
            if watches_check { options.check.unwrap_or_default() } else { CheckRule::Free };
        let rules = Self {
            order: settings.order.clone(),
            single_moves: settings.order.sequence.is_single(),
            slots: slots(&board),
            has_king: Colour::BOTH.map(has_king),
            orthodox: is_orthodox(settings, &options)
                && setup.as_ref().is_some_and(|all| all.len() == 32),
            promotions: kinds(&army, "promotion", options.promotion.as_deref(), "QRBN")?,
            reduction: kinds(&army, "reduction", options.reduction.as_deref(), "QRBNP")?,
            double_step_ranks: options.double_step_ranks.clone().unwrap_or_else(|| vec![2]),
            castling_files: castling_files(&board, &options)?,
            winning_cells: winning_cells.collect::<Result<_, _>>()?,
            check_rule,
            board,
            army,
            setup,
            options,
        };
        rules.check_pieces().map(|()| rules)
    }

    /// The same rules on a plain board of another size, with no set-up.
    pub fn resized(&self, (files, ranks): (usize, usize)) -> Option<Self> {
        let spec = BoardSpec::rectangle(files, ranks);
        let (board, order) = (Arc::new(spec.build().ok()?), self.order.clone());
        Self::new(&Settings { board, spec, order, setup: None }, self.options.clone()).ok()
    }

    /// Rules for a game that borrows only the pieces and their moves. `letters` are all of them.
    pub fn of_pieces(
        settings: &Settings,
        letters: &str,
        pieces: BTreeMap<String, PieceSpec>,
    ) -> Result<Self, RuleFileError> {
        let is_usual = |letter: &char| !pieces.contains_key(&letter.to_string());
        let usual: String = letters.chars().filter(is_usual).collect();
        let is_odd = |(letter, spec): (&String, &PieceSpec)| {
            spec.pawn_moves || spec.facing_rides.is_some() || !letters.contains(letter)
        };
        if letters.contains('P') || pieces.iter().any(is_odd) {
            return Err(error(
                "pieces",
                "each piece must be in the game's list, and none can be a pawn or have a facing",
            ));
        }
        let (goal, castling) = (Goal::CaptureAll, Castlers::None);
        Self::new(
            settings,
            Options { usual_pieces: Some(usual), pieces, goal, castling, ..Options::default() },
        )
    }

    fn check_pieces(&self) -> Result<(), RuleFileError> {
        let (options, army) = (&self.options, &self.army);
        if options.king.is_some_and(|letter| army.kind(letter).is_none()) {
            return Err(error("king", "the king must be one of the game's pieces"));
        }
        if options.goal != Goal::CaptureAll && self.has_king == [false; 2] {
            let why = "neither side has a king, so the goal must be `capture-all`";
            return Err(RuleFileError::new("setup", why).or("options.goal"));
        }
        if let Some(start) = self.usual_start() {
            let relaxed = self.check_position(&start).err().filter(|_| !self.orthodox);
            relaxed.map_or(Ok(()), |why| {
                Err(RuleFileError::new("setup", why).or("options.pawnless"))
            })?;
        }
        let is_pawn = |kind: &Kind| Some(*kind) == army.pawn;
        if self.promotions.iter().any(is_pawn) && !options.promotion_anywhere {
            let why = "a pawn can become a pawn only with `promotion-anywhere`";
            return Err(error("promotion", why));
        }
        let is_unranked = |letter: &char| {
            army.kind(*letter)
                .is_some_and(|kind| Some(kind) != army.king && !self.reduction.contains(&kind))
        };
        if let Some(letter) =
            army.letters().find(is_unranked).filter(|_| options.aftermath == Aftermath::Reduced)
        {
            let why = format!("`reduction` must give the piece `{letter}` a place");
            return Err(error("reduction", why).or("options.pieces").or("options.aftermath"));
        }
        let ranks = options.double_step_ranks.iter().flatten();
        if let Some(rank) =
            ranks.copied().find(|rank| !(1..self.board.height() - 1).contains(&i32::from(*rank)))
        {
            let why = format!("no pawn can step twice from rank {rank}");
            return Err(error("double-step-ranks", why).or("board"));
        }
        Ok(())
    }
}

/// The kinds that an option lists, or else those of its usual letters that the game has.
fn kinds(
    army: &Army,
    key: &str,
    given: Option<&str>,
    usual: &str,
) -> Result<Vec<Kind>, RuleFileError> {
    let kind = |letter| {
        army.kind(letter)
            .filter(|kind| Some(*kind) != army.king && army.piece_type(*kind).facing.is_none())
    };
    let Some(given) = given else {
        return Ok(usual.chars().filter_map(kind).collect());
    };
    let listed = |(at, letter): (usize, char)| {
        kind(letter).filter(|_| !given[..at].contains(letter)).ok_or_else(|| {
            error(key, format!("`{letter}` will not do: `{key}` names pieces of the game, once each, and no king"))
        })
    };
    given.char_indices().map(listed).collect()
}

fn castling_files(board: &Board, options: &Options) -> Result<[i32; 2], RuleFileError> {
    let Some(letters) = options.castling_files else {
        return Ok([2, board.width() - 2]);
    };
    match letters.map(column_index) {
        [Some(long), Some(short)] if long < short && short < board.width() => Ok([long, short]),
        _ => Err(error(
            "castling-files",
            "`castling-files` are two files of the board, from left to right",
        )
        .or("board")),
    }
}

/// Refuses options that have no meaning together.
fn check_combinations(
    settings: &Settings,
    options: &Options,
    army: &Army,
) -> Result<(), RuleFileError> {
    let (order, has_check) = (&settings.order, options.goal == Goal::Checkmate);
    let (armed, dice) = (!options.weapons.is_empty(), options.dice.is_some());
    let (alternates, single) = (options.order == Order::Alternate, order.sequence.is_single());
    let series_options = options.capture_is_whole_turn || options.captures_lengthen_turns;
    let weapon_options =
        options.firing != Firing::Automatic || options.aftermath != Aftermath::Unchanged;
    let odd_side =
        options.fen_sides.iter().any(|side| !(1..=MAX_SIDE).contains(&usize::from(*side)));
    let repeats_weapon =
        (1..options.weapons.len()).any(|at| options.weapons[..at].contains(&options.weapons[at]));
    #[rustfmt::skip]
    let conflicts: [(bool, &[&str], &str); 19] = [
        (armed && has_check, &["weapons", "goal"], "weapons know no check: set `goal` to `capture-king` or `capture-all`"),
        (!armed && weapon_options, &["firing", "aftermath", "weapons"], "`firing` and `aftermath` need `weapons`"),
        (repeats_weapon, &["weapons"], "a weapon is listed twice"),
        (options.weapons.len() > 1 && options.firing == Firing::Automatic, &["weapons", "firing"], "only one weapon can fire automatically: set `firing` to `optional` or `alternating`"),
        (options.weapons.len() == 1 && options.firing == Firing::Alternating, &["firing", "weapons"], "one weapon cannot alternate"),
        (options.reduction.is_some() && options.aftermath != Aftermath::Reduced, &["reduction", "aftermath"], "`reduction` needs `aftermath = \"reduced\"`"),
        (armed && (options.en_passant_by_any_piece || options.promotion_anywhere), &["weapons", "en-passant-by-any-piece", "promotion-anywhere"], "with weapons there is no en passant, and no placing of a promoted piece"),
        (options.check.is_some() && !(has_check && alternates), &["check", "goal", "order"], "`check` needs the goal `checkmate` and the order `alternate`"),
        (options.checkmate_counts && (options.goal != Goal::CaptureKing || armed || dice), &["checkmate-counts", "goal", "weapons", "dice"], "`checkmate-counts` needs the goal `capture-king`, with no weapons or dice"),
        (dice && has_check, &["dice", "goal"], "a roll may leave no answer to a check: set `goal` to `capture-king` or `capture-all`"),
        (dice && (!single || order.chicken || !alternates || series_options), &["/sequence", "/chicken", "dice", "order", "capture-is-whole-turn", "captures-lengthen-turns"], "the dice say how long a turn is, so no other order of turns can"),
        (options.order == Order::Prime && (!single || series_options), &["/sequence", "order", "capture-is-whole-turn", "captures-lengthen-turns"], "the order `prime` says how long a turn is, so nothing else can"),
        (!alternates && order.chicken, &["/chicken", "order"], "a chicken opening needs the order `alternate`"),
        (!alternates && options.events.contains(&Event::Freeze), &["events", "order"], "freezes need the order `alternate`"),
        (!alternates && options.routes, &["routes", "order"], "routes need the order `alternate`"),
        (options.numbers == Numbers::Pairs && alternates && (options.capture_is_whole_turn || options.routes) && !single, &["numbers", "/sequence", "routes", "capture-is-whole-turn"], "turns whose moves cannot be counted by their words need a row each: set `numbers` to `turns` or `lengths`"),
        (options.events.contains(&Event::Quake) && army.pawn.is_none(), &["events", "usual-pieces"], "a quake makes pawns, and the game has none"),
        (army.has_facings() && (armed || options.routes), &["pieces", "weapons", "routes"], "a rotation cannot be written with weapons or routes"),
        (!options.fen_sides.is_empty() && (odd_side || !is_plain(&settings.board)), &["/board", "fen-sides"], "`fen-sides` are lengths of 1 to 64, for a board with no holes, wrap or row order"),
    ];
    let Some((_, keys, why)) = conflicts.into_iter().find(|(clashes, ..)| *clashes) else {
        return Ok(());
    };
    // A key that begins with a slash stands outside `[options]`.
    let path =
        |key: &&str| key.strip_prefix('/').map_or_else(|| format!("options.{key}"), str::to_owned);
    Err(RuleFileError { keys: keys.iter().map(path).collect(), message: why.to_owned() })
}
