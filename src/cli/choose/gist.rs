//! What makes two records one game: the game, the start and the moves, in one spelling. The fast
//! paths and the general one must give the same bytes.

use std::sync::LazyLock;

use super::tag::Name;
use crate::games::chess::fast::{Bitboards, LegalLine, Special};
use crate::games::core::State;
use crate::interpret::Judged;
use crate::read::pgn::marker_of;
use crate::read::sgf::{GoLine, Kind};
use crate::record::{Action, ActionKind, Position, Status};
use crate::stream::{Entry, MainLine};

/// In this family a pass is forced, and need not be written.
const REVERSI: &str = "reversi";
/// These end each part of a gist, and begin the values of each tag. UTF-8 has neither byte.
const END: u8 = 0xff;
const TAG: u8 = 0xfe;

/// The gist of a record, with the values of these tags.
pub(super) fn of(entry: &Entry, names: &[Name]) -> Vec<u8> {
    let mut gist = Gist(Vec::with_capacity(1024));
    match entry.main_line() {
        MainLine::Chess(game, line) => gist.chess(game, &line),
        MainLine::Go(line) => gist.go(line),
        MainLine::Judged(judged) => gist.judged(judged),
    }
    if !names.is_empty() {
        gist.0.append(&mut entry.with_tags_and_players(|tags| Gist::of_tags(names, tags).0));
    }
    gist.0
}

struct Gist(Vec<u8>);

impl Gist {
    fn add(&mut self, part: impl AsRef<[u8]>) {
        self.0.extend_from_slice(part.as_ref());
        self.0.push(END);
    }

    fn chess(&mut self, game: &str, line: &LegalLine) {
        static USUAL: LazyLock<String> = LazyLock::new(|| Bitboards::START.epd());
        self.add(game);
        match line.start == Bitboards::START {
            true => self.add(&*USUAL),
            false => self.add(line.start.epd()),
        }
        for step in &line.moves {
            let ([a, b], [c, d]) = (step.from.name(), step.to.name());
            match step.special {
                Special::Promotion(role) => self.add([a, b, c, d, role.letter(false)]),
                Special::Castling { long } => {
                    self.0.extend([a, b, c, d]);
                    self.add(if long { "long" } else { "short" });
                }
                Special::None | Special::EnPassant => self.0.extend_from_slice(&[a, b, c, d, END]),
            }
        }
    }

    fn go(&mut self, line: &GoLine) {
        self.add(Kind::Go.id());
        self.start(&line.start);
        let board = line.start.board();
        for (cell, stone) in line.moves() {
            let kind = if cell.is_some() { ActionKind::Drop } else { ActionKind::Pass };
            let (at, piece) = (cell.map(|cell| board.name(cell)), Some(stone.into()));
            self.action(&Action { kind, at, piece, ..Action::default() });
        }
    }

    fn start(&mut self, start: &State) {
        // A FEN's two counts are no part of the position, and nor is the komi.
        if let Some(fen) = start.fen() {
            return self.add(fen.rsplitn(3, ' ').last().unwrap_or_default());
        }
        let position = Position { score: None, extra: Default::default(), ..start.position() };
        let (board, json) = (start.board(), serde_json::to_vec(&position));
        self.add(format!("{} {}", board.width(), board.height()));
        self.add(json.unwrap_or_default());
    }

    /// What the player chose. What it takes or flips follows from that.
    fn action(&mut self, action: &Action) {
        let Action { from, to, at, promotion, castle, weapon, direction, side, event, .. } = action;
        if action.kind != ActionKind::Move {
            self.0.extend(
                action.kind.name().bytes().chain(action.piece.iter().flat_map(|it| it.bytes())),
            );
        }
        let words = [from, to, at, promotion, castle, weapon, direction, side, event];
        let lists = [&action.cells, &action.edges].into_iter().flatten().flatten();
        words.into_iter().flatten().chain(lists).for_each(|word| self.0.extend(word.bytes()));
        action.values.iter().flatten().for_each(|value| self.add(value.spelled()));
        self.add("");
    }

    fn judged(&mut self, judged: &Judged) {
        let Judged { record, game, replay, .. } = judged;
        let names = [record.game.as_deref(), record.tags.get("Variant")].into_iter().flatten();
        self.add(names.chain(record.source.title.as_deref()).next().unwrap_or_default());
        record.rules.iter().for_each(|rules| self.add(rules.to_string()));
        match &replay.start {
            Some(start) => self.start(start),
            None => [record.tags.get("FEN"), record.setup.as_deref(), record.sgf.as_deref()]
                .into_iter()
                .for_each(|text| self.add(text.unwrap_or_default())),
        }
        let skips_passes = game.as_ref().is_some_and(|game| game.family() == REVERSI);
        let (turns, last) = (replay.actions(), replay.epilogue.iter().map(|step| &step.actions));
        for action in turns.iter().chain(last).flatten() {
            if !(skips_passes && action.kind == ActionKind::Pass) {
                self.action(action);
            }
        }
        if replay.verdict.status != Status::Legal {
            self.unplayed(judged);
        }
    }

    /// What follows the legal turns cannot be played, so its words are compared.
    fn unplayed(&mut self, Judged { record, replay, .. }: &Judged) {
        self.add(replay.verdict.status.name());
        let turns = record.turns.iter().skip(replay.legal_turns()).chain(&record.epilogue);
        let turns = turns.map(|turn| {
            let actions = || serde_json::to_string(&turn.actions).unwrap_or_default();
            turn.text.clone().unwrap_or_else(actions)
        });
        let rows = record.rows.iter().map(|row| row.text.clone());
        for text in turns.chain(rows).chain(record.remainder.clone()) {
            let is_number = |word: &str| {
                word.ends_with('.') && word.chars().all(|c| c == '.' || c.is_ascii_digit())
            };
            let words = text.split_whitespace();
            let words = words.filter(|word| !is_number(word) && marker_of(word).is_none());
            words.for_each(|word| self.add(word.trim_end_matches(['!', '?', '+', '#'])));
        }
    }

    fn of_tags(names: &[Name], tags: &[(&str, &str)]) -> Self {
        let mut gist = Self(Vec::new());
        for name in names {
            // The export format fills a missing tag with `?`.
            let is_known = |value: &&str| value.contains(|c| !matches!(c, '?' | '.' | ' '));
            let mut values: Vec<&str> = name.values(tags).filter(is_known).collect();
            values.sort_unstable();
            values.dedup();
            gist.0.push(TAG);
            values.into_iter().for_each(|value| gist.add(value));
        }
        gist
    }
}
