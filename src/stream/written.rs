//! A record in a format, in a form that reads back to its verdict.

use std::borrow::Cow;

use super::ReadOptions;
use crate::games::chess::BookMove;
use crate::games::{Catalogue, Game};
use crate::read::pgn;
use crate::record::{Record, Verdict};
use crate::referee::Replay;
use crate::write::pgn::Parts;
use crate::write::{self, Format};

impl Catalogue {
    /// The bytes of a record. Text cannot say everything, such as a game with no moves or a comment
    /// that never ends; SGF and PGN can, and may stand in a page.
    pub(crate) fn written(
        &self,
        record: &Record,
        game: Option<&Game>,
        replay: &Replay,
        format: Format,
    ) -> Vec<u8> {
        let record = self.for_format(record, game, format);
        let bytes = write::record(&record, game, replay, format);
        // SGF's tags and set-up decide the position, and a page has no place for most of them.
        let has_sgf = write::sgf::has_game(game);
        if format != Format::Text || self.reads_back(&bytes, &replay.verdict, has_sgf) {
            return bytes;
        }
        // The turns from a fault on keep their spelling. In a book's notation they do not read back
        // after standard ones, so then all turns keep theirs.
        let is_from_book = record
            .turns
            .iter()
            .any(|turn| BookMove::opening(turn.written()).is_some_and(|it| it.is_telling));
        let as_written =
            is_from_book.then(|| self.as_written(&replay.normalized(&record), game, replay));
        if let Some(bytes) = as_written.flatten() {
            return bytes;
        }
        let others = has_sgf.then_some(Format::Sgf).into_iter().chain([Format::Pgn]);
        let mut others = others.map(|format| write::record(&record, game, replay, format));
        others
            .find(|other| self.reads_back(other, &replay.verdict, false))
            .map_or(bytes, |other| [other.trim_ascii_end(), b"\n"].concat())
    }

    /// The same PGN, with its tags and its moves apart.
    pub(super) fn pgn_parts(&self, record: &Record, game: Option<&Game>, replay: &Replay) -> Parts {
        let record = self.for_format(record, game, Format::Pgn);
        write::pgn::parts(&replay.normalized(&record), game, replay)
    }

    /// The text of a normalized record with its turns as they are spelled, if that reads back to its verdict.
    pub(super) fn as_written(
        &self,
        record: &Record,
        game: Option<&Game>,
        replay: &Replay,
    ) -> Option<Vec<u8>> {
        let text = write::text::as_written(record.clone(), game, replay);
        self.reads_back(text.as_bytes(), &replay.verdict, false).then(|| text.into_bytes())
    }

    /// In text and PGN, a record of an unknown game gets a Variant tag that keeps it from being
    /// taken for a known one.
    fn for_format<'a>(
        &self,
        record: &'a Record,
        game: Option<&Game>,
        format: Format,
    ) -> Cow<'a, Record> {
        if game.is_some() || !matches!(format, Format::Text | Format::Pgn) {
            return Cow::Borrowed(record);
        }
        let names =
            [record.tags.get("Variant"), record.game.as_deref(), record.source.title.as_deref()];
        let name = names.into_iter().flatten().next().unwrap_or("Unknown");
        let mut record = record.clone();
        match pgn::named(Some(name), None).is_none_or(|name| self.named(name).is_some()) {
            true => record.tags.insert("Variant", format!("{name} (unknown)")),
            false => record.tags.insert("Variant", name),
        }
        Cow::Owned(record)
    }

    fn reads_back(&self, bytes: &[u8], verdict: &Verdict, with_board: bool) -> bool {
        let gist = |verdict: &Verdict| {
            let turn = verdict.fault.as_ref().map_or(verdict.turn_count, |fault| Some(fault.turn));
            let diagrams: Vec<_> = verdict.diagrams.iter().map(|it| it.status).collect();
            let board = with_board.then(|| (verdict.position.clone(), diagrams));
            (verdict.game.clone(), verdict.status, turn, verdict.winner, board)
        };
        self.stream(bytes, &ReadOptions::new("")).is_ok_and(|stream| {
            let found = stream.flatten().map(|entry| entry.ok().map(|it| gist(&it.verdict())));
            found.eq([Some(gist(verdict))])
        })
    }
}
