//! Reading, refereeing and writing, for programs.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use crate::games::{Catalogue, Game};
use crate::input::{self, Content};
use crate::interpret::{Interpreter, Judged};
use crate::read::{ReadError, json, pgn};
use crate::record::{Record, Verdict};
use crate::referee;
use crate::write::{self, Format};

/// Why some input gave no record, or a record could not be judged. An illegal game is no error:
/// it gets a [`Verdict`].
#[derive(Clone, Debug)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl Catalogue {
    /// Reads the records of a file's content: a page, a mail, PGN or JSON, packed or not. `name`
    /// is what sources and errors call the file. A record that cannot be read costs no other.
    pub fn read(&self, name: &str, content: impl Into<Vec<u8>>) -> Vec<Result<Record, Error>> {
        let reader = Interpreter::new(self, name);
        let trouble = |why: &dyn fmt::Display| Err(Error(format!("{name}: {why}")));
        let record = |read: Result<Judged, ReadError>| match read {
            Ok(found) => Ok(found.record),
            Err(ReadError { line, message, .. }) => Err(Error(format!("{name}:{line}: {message}"))),
        };
        match input::from_reader(Box::new(Cursor::new(content.into()))) {
            Err(why) => vec![trouble(&why)],
            Ok(Content::Empty) => Vec::new(),
            Ok(Content::Binary) => vec![trouble(&"this is a binary file, not text")],
            Ok(Content::Document(document)) => document
                .pages
                .into_iter()
                .flat_map(|page| reader.page(&Arc::new(page)))
                .map(record)
                .chain(document.unread.iter().map(|why| trouble(why)))
                .collect(),
            Ok(Content::Pgn(stream)) => pgn::chunks(stream.reader)
                .flat_map(|chunk| {
                    chunk.map_or_else(
                        |error| vec![trouble(&error)],
                        |chunk| reader.pgn(&chunk).map(record).collect(),
                    )
                })
                .collect(),
            Ok(Content::Json(stream)) => json::pieces(stream.reader)
                .map(|piece| {
                    piece.map_or_else(|error| trouble(&error), |piece| record(reader.json(&piece)))
                })
                .collect(),
        }
    }

    fn game_of_record(&self, record: &Record) -> Result<Option<Arc<Game>>, Error> {
        crate::record::check_format(&record.format)
            .and_then(|()| self.game_for(record))
            .map_err(Error)
    }

    /// Replays a record through its game's rules, and compares its diagrams.
    ///
    /// # Errors
    /// If the record's `format` is newer than this release, or the rules that it carries are wrong.
    pub fn verify(&self, record: &Record) -> Result<Verdict, Error> {
        Ok(referee::replay(self.game_of_record(record)?.as_deref(), record).verdict)
    }

    /// Writes a record as `scoresheet normalize` does.
    ///
    /// # Errors
    /// As for [`Catalogue::verify`].
    pub fn write(&self, record: &Record, format: Format) -> Result<String, Error> {
        let game = self.game_of_record(record)?;
        let replay = referee::replay(game.as_deref(), record);
        Ok(String::from_utf8_lossy(&write::record(record, game.as_deref(), &replay, format))
            .into_owned())
    }
}
