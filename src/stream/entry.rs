//! One record of a stream.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::pgn::Clean;
use super::{MainLine, json, sgf, verbatim};
use crate::error::{Error, ErrorKind};
use crate::interpret::{Judged, Verbatim};
use crate::record::{Position, Record, Status, Strip, Tags, Verdict, Winner, rule};
use crate::repair::{Depth, Proposal};
use crate::write::pgn::Parts;
use crate::write::{Format, notation};

/// A record with its game, as the errata correct it. Each thing is worked out when it is asked for.
/// Of clean chess in PGN, all but the record, a position and the text are some 40 times cheaper
/// than by the general reader. Of clean Go in SGF and clean chess in JSON, the status is cheap.
pub struct Entry(Kind);

enum Kind {
    Judged(Box<Judged>),
    Clean(Clean, OnceLock<Box<Judged>>),
    CleanSgf(sgf::Clean, OnceLock<Box<Judged>>),
    CleanJson(json::Clean, OnceLock<Box<Judged>>),
}

impl Entry {
    pub(crate) fn new(judged: Judged) -> Self {
        Self(Kind::Judged(Box::new(judged)))
    }

    pub(super) fn clean(clean: Clean) -> Self {
        Self(Kind::Clean(clean, OnceLock::new()))
    }

    pub(super) fn clean_sgf(clean: sgf::Clean) -> Self {
        Self(Kind::CleanSgf(clean, OnceLock::new()))
    }

    pub(super) fn clean_json(clean: json::Clean) -> Self {
        Self(Kind::CleanJson(clean, OnceLock::new()))
    }

    /// Makes it the nth record after so many. Those of a clean game are counted only when needed.
    pub(super) fn set_number(&mut self, nth: usize, before: impl FnOnce() -> usize) {
        match &mut self.0 {
            Kind::Judged(judged) => judged.set_number(before() + nth),
            Kind::Clean(clean, _) => clean.nth = nth,
            Kind::CleanSgf(clean, _) => clean.nth = nth,
            Kind::CleanJson(..) => {}
        }
    }

    /// How the record fared.
    pub fn status(&self) -> Status {
        self.doubtful().map_or(Status::Legal, |judged| judged.replay.verdict.status)
    }

    /// The id of the record's game, unless that is unknown.
    pub fn game(&self) -> Option<&str> {
        match &self.0 {
            Kind::Clean(clean, _) => clean.game(),
            Kind::CleanSgf(..) => Some(crate::read::sgf::Kind::Go.id()),
            _ => self.judged().replay.verdict.game.as_deref(),
        }
    }

    /// Who won, as in the verdict.
    pub fn winner(&self) -> Option<Winner> {
        let quick = self.as_clean().and_then(Clean::winner);
        quick.unwrap_or_else(|| self.judged().replay.verdict.winner)
    }

    /// Lends the names and values of the tags, in written order.
    pub fn with_tags<T>(&self, look: impl Fn(&[(&str, &str)]) -> T) -> T {
        let show = |tags: &Tags| look(&tags.iter().collect::<Vec<_>>());
        if let Kind::CleanSgf(clean, _) = &self.0 {
            return show(&clean.tags());
        }
        let quick = self.as_clean().and_then(|clean| clean.with_tags(&look));
        quick.unwrap_or_else(|| show(&self.record().tags))
    }

    /// A warning for each run of moves beside the record that is no part of it. They are among
    /// the verdict's warnings too.
    pub fn unread_moves(&self) -> impl Iterator<Item = Error> {
        self.doubtful().into_iter().flat_map(|Judged { record, .. }| {
            let unread = record.warnings.iter().filter(|warning| warning.is(rule::UNREAD_MOVES));
            let path = &record.found_at().path;
            unread.map(|it| Error::at(ErrorKind::UnreadMoves, path, it.line, &it.message))
        })
    }

    /// The referee's verdict, with the record's game and tags.
    pub fn verdict(&self) -> Cow<'_, Verdict> {
        let quick = self.as_clean().and_then(Clean::verdict);
        quick.map_or_else(|| Cow::Borrowed(&self.judged().replay.verdict), Cow::Owned)
    }

    /// What was written.
    pub fn record(&self) -> &Record {
        &self.judged().record
    }

    /// What was written, without a copy.
    pub fn into_record(self) -> Record {
        self.into_judged().record
    }

    /// The position after so many turns, if they are legal; 0 gives the start.
    pub fn position(&self, turn: usize) -> Option<Position> {
        self.judged().replay.after(turn).map(|state| state.position())
    }

    /// The corrections that make the published record legal and reach its diagrams, best first.
    /// One that leaves a diagram wrong says where. There are none if it is valid, or if the errata have made it so.
    pub fn repairs(&self) -> Vec<Proposal> {
        let faulty = self.doubtful().filter(|judged| judged.replay.verdict.is_wrong());
        faulty.map(|judged| judged.as_published().repairs(Depth::Full).repairs).unwrap_or_default()
    }

    /// The record as `scoresheet normalize` writes it.
    pub fn write(&self, format: Format) -> String {
        String::from_utf8_lossy(&self.to_bytes(format)).into_owned()
    }

    /// For tests that hold the two paths together.
    #[doc(hidden)]
    pub fn took_fast_path(&self) -> bool {
        matches!(&self.0, Kind::Clean(_, judged) | Kind::CleanSgf(_, judged) | Kind::CleanJson(_, judged) if judged.get().is_none())
    }

    pub(crate) fn to_bytes(&self, format: Format) -> Vec<u8> {
        self.as_clean().and_then(|clean| clean.write(format)).unwrap_or_else(|| {
            let Judged { record, game, replay, origin, .. } = self.judged();
            origin.catalogue.written(record, game.as_deref(), replay, format)
        })
    }

    /// The text in the game's notation with this name, if it has one and the turns are legal.
    pub(crate) fn in_notation(&self, name: &str) -> Option<Vec<u8>> {
        let Judged { record, game, replay, origin, .. } = self.judged();
        let respelled = notation::respelled_in(name, &replay.normalized(record), replay)?;
        origin.catalogue.as_written(&respelled, game.as_deref(), replay)
    }

    pub(crate) fn pgn_parts(&self) -> Parts {
        self.as_clean().and_then(Clean::pgn_parts).unwrap_or_else(|| {
            let Judged { record, game, replay, origin, .. } = self.judged();
            origin.catalogue.pgn_parts(record, game.as_deref(), replay)
        })
    }

    /// The entry without some of its notes.
    pub(crate) fn stripped(self, strip: Strip) -> Self {
        match self.0 {
            _ if strip == Strip::default() => self,
            Kind::Clean(mut clean, _) => {
                clean.strip = strip;
                Self::clean(clean)
            }
            _ => {
                let mut judged = self.into_judged();
                strip.apply(&mut judged.record);
                Self::new(judged)
            }
        }
    }

    pub(crate) fn main_line(&self) -> MainLine<'_> {
        if let Kind::CleanSgf(clean, _) = &self.0 {
            return MainLine::Go(&clean.line);
        }
        let quick = self.as_clean().and_then(Clean::main_line);
        quick.unwrap_or_else(|| MainLine::Judged(self.judged()))
    }

    /// Shows the tags, and as `Player` each head of a column of moves.
    pub(crate) fn with_tags_and_players<T>(&self, look: impl Fn(&[(&str, &str)]) -> T) -> T {
        let players = match &self.0 {
            Kind::Clean(..) | Kind::CleanSgf(..) => &[][..],
            _ => &self.record().players,
        };
        self.with_tags(|tags| {
            let named = players.iter().filter(|it| !it.is_empty()).map(|it| ("Player", &**it));
            if players.is_empty() {
                look(tags)
            } else {
                look(&[tags, &Vec::from_iter(named)].concat())
            }
        })
    }

    pub(super) fn set_verbatim(&mut self, verbatim: Verbatim) {
        if let Kind::Judged(judged) = &mut self.0 {
            judged.origin.verbatim = Some(Arc::new(verbatim));
        }
    }

    /// The record as it stood in the input, whatever the errata say.
    pub(crate) fn verbatim(&self) -> Verbatim {
        match &self.0 {
            Kind::Judged(judged) => {
                let own = judged.origin.verbatim.as_deref().cloned();
                own.unwrap_or_else(|| verbatim::laid_out(judged))
            }
            Kind::Clean(clean, _) => clean.verbatim(),
            Kind::CleanSgf(clean, _) => clean.verbatim(),
            Kind::CleanJson(clean, _) => clean.verbatim(),
        }
    }

    /// None for a game that is known to be legal, with no warning and no errata.
    pub(crate) fn findings(&self) -> Option<&Judged> {
        self.doubtful().or_else(|| (self.warning_count() > 0).then(|| self.judged()))
    }

    /// None for a game that is known to be legal, with no errata and no warning but about its marks.
    pub(crate) fn doubtful(&self) -> Option<&Judged> {
        matches!(self.0, Kind::Judged(_)).then(|| self.judged())
    }

    pub(crate) fn warning_count(&self) -> usize {
        let of_marks = || self.as_clean().map_or(0, Clean::warning_count);
        self.doubtful().map_or_else(of_marks, |judged| judged.replay.verdict.warnings.len())
    }

    pub(crate) fn judged(&self) -> &Judged {
        match &self.0 {
            Kind::Judged(judged) => judged,
            Kind::Clean(clean, judged) => judged.get_or_init(|| Box::new(clean.judge())),
            Kind::CleanSgf(clean, judged) => judged.get_or_init(|| Box::new(clean.judge())),
            Kind::CleanJson(clean, judged) => judged.get_or_init(|| Box::new(clean.judge())),
        }
    }

    pub(crate) fn into_judged(self) -> Judged {
        match self.0 {
            Kind::Judged(judged) => *judged,
            Kind::Clean(clean, judged) => {
                judged.into_inner().map_or_else(|| clean.judge(), |judged| *judged)
            }
            Kind::CleanJson(clean, judged) => {
                judged.into_inner().map_or_else(|| clean.judge(), |judged| *judged)
            }
            Kind::CleanSgf(clean, judged) => {
                judged.into_inner().map_or_else(|| clean.judge(), |judged| *judged)
            }
        }
    }

    pub(super) fn as_clean(&self) -> Option<&Clean> {
        match &self.0 {
            Kind::Judged(_) | Kind::CleanSgf(..) | Kind::CleanJson(..) => None,
            Kind::Clean(clean, _) => Some(clean),
        }
    }
}
