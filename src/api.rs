//! Reading, refereeing and writing whole records, for programs that need no stream.

use std::sync::Arc;

use crate::error::{Error, ErrorKind};
use crate::games::{Catalogue, Game};
use crate::record::{Record, Verdict, check_format};
use crate::referee::replay;
use crate::stream::{Entry, ReadOptions};
use crate::write::{Format, sgf};

impl Catalogue {
    /// Reads all the records of a file's content, as [`Catalogue::stream`] does. `name` is what
    /// sources and errors call the file. A record that cannot be read costs no other. Only the
    /// stream has the [warnings](Error::is_warning) that belong to no record.
    pub fn read(&self, name: &str, content: impl Into<Vec<u8>>) -> Vec<Result<Record, Error>> {
        match self.stream(&content.into()[..], &ReadOptions::new(name)) {
            Ok(stream) => {
                let entries =
                    stream.flatten().filter(|entry| !entry.as_ref().is_err_and(Error::is_warning));
                entries.map(|entry| entry.map(Entry::into_record)).collect()
            }
            Err(error) if error.kind() == ErrorKind::Empty => Vec::new(),
            Err(error) => vec![Err(error)],
        }
    }

    pub(crate) fn game_of_record(&self, record: &Record) -> Result<Option<Arc<Game>>, Error> {
        check_format(&record.format)
            .and_then(|()| self.game_for(record))
            .map_err(|why| Error::new(ErrorKind::Record, why))
    }

    /// Replays a record through its game's rules, and compares its diagrams.
    ///
    /// # Errors
    /// If the record's `format` is newer than this release, or the rules that it carries are wrong.
    pub fn verify(&self, record: &Record) -> Result<Verdict, Error> {
        Ok(replay(self.game_of_record(record)?.as_deref(), record).verdict)
    }

    /// Writes a record as `scoresheet normalize` does.
    ///
    /// # Errors
    /// As for [`Catalogue::verify`], and if the format is SGF and lacks the game.
    pub fn write(&self, record: &Record, format: Format) -> Result<String, Error> {
        let game = self.game_of_record(record)?;
        if let Some(why) = sgf::refusal(record, game.as_deref()).filter(|_| format == Format::Sgf) {
            return Err(Error::new(ErrorKind::Record, why));
        }
        let bytes = self.written(record, game.as_deref(), &replay(game.as_deref(), record), format);
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
