//! A record of Go, Hex, Gomoku, Connect6 or Othello as one tree of SGF.

mod root;
mod tree;
mod turns;

pub(super) use root::tag_on_page;

use self::tree::Tree;
use self::turns::Writer;
use crate::games::Game;
use crate::read::sgf::{self, Grid, Kind, Order, diagrams_in, first_due, garbled};
use crate::record::{Record, Turn};
use crate::referee::{Replay, replay};

/// Whether SGF has a number for the game.
pub(crate) fn has_game(game: Option<&Game>) -> bool {
    game.is_some_and(|game| Kind::with_id(game.id()).is_some())
}

/// Why a record cannot be written, if it cannot.
pub(crate) fn refusal(record: &Record, game: Option<&Game>) -> Option<String> {
    let title = match game {
        _ if record.sgf.is_some() || has_game(game) => return None,
        Some(game) => game.title(),
        None => "of an unknown game",
    };
    Some(format!("the record is {title}, and SGF has only Go, Hex, Gomoku, Connect6 and Othello"))
}

/// `record` is normalized, and `played` is its replay. Nothing is written of one that is refused.
pub(crate) fn record(record: &Record, game: Option<&Game>, played: &Replay) -> String {
    // The stored text serves only while the record is faulty: a program may have mended its turns.
    if let Some(text) =
        record.sgf.as_ref().filter(|_| game.is_none() || played.verdict.fault.is_some())
    {
        return format!("{text}\n");
    }
    let Some((game, kind)) = game.and_then(|game| Some((game, Kind::with_id(game.id())?))) else {
        return String::new();
    };
    let mut text = tree(record, game, kind, played);
    if let Some(fault) = played.verdict.fault.as_ref().filter(|_| !is_faulty(&text, game)) {
        // SGF cannot hold some faults, such as a false detail in JSON, so a garbled move marks it.
        let mut marked = record.clone();
        let word = garbled([&*format!("?{}", fault.rule)].into_iter());
        marked
            .turns
            .insert(fault.turn.saturating_sub(1).min(record.turns.len()), Turn::from_text(word));
        text = tree(&marked, game, kind, played);
    }
    for diagram in record.diagrams.iter().map(|diagram| diagram.text.join("\n")) {
        if diagrams_in(&diagram, 0..diagram.len()).iter().any(|it| it.lines.join("\n") == diagram) {
            text.extend(["\n", &diagram, "\n"]);
        }
    }
    text
}

fn is_faulty(text: &str, game: &Game) -> bool {
    let read = sgf::Tree::parse(text, 0).record(Some(game));
    read.is_ok_and(|record| replay(Some(game), &record).verdict.status.is_faulty())
}

fn tree(record: &Record, game: &Game, kind: Kind, played: &Replay) -> String {
    let usual = || game.start(&Record::new(game.id())).ok();
    let Some(start) = played.start.clone().or_else(usual) else { return String::new() };
    let grid = Grid::new(kind, start.board());
    let mut writer = Writer { grid: &grid, tree: Tree::default() };
    let last = root::write(&mut writer, record, played);
    writer.main_line(record, last, Order::new(kind, first_due(kind, &record.tags)));
    writer.tree.text()
}
