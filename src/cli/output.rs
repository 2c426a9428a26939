//! Where a command's data goes: standard output, or a file that is replaced only when whole.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anyhow::{anyhow, bail};
use same_file::Handle;

use super::CliError;
use super::exit::say;
use crate::input::{describe, shown};
use crate::write::disk::{Replacement, folder_of, links_from};

pub(super) struct Output {
    writer: BufWriter<Box<dyn Write>>,
    replacement: Option<Replacement>,
    /// The plain file that it goes into or replaces, if there is one yet.
    target: Option<PlainFile>,
    is_standard: bool,
    pub colour: bool,
    pub is_terminal: bool,
    /// Whether the run has work to do even if nobody reads its output any more.
    pub outlives_reader: bool,
}

/// A regular file, which is equal to itself under any other name or link.
#[derive(PartialEq)]
pub(super) struct PlainFile(Handle);

impl PlainFile {
    fn of(handle: io::Result<Handle>) -> Option<Self> {
        handle.ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file())).map(Self)
    }

    pub fn at(path: &Path) -> Option<Self> {
        match path == Path::new("-") {
            true => Self::of(Handle::stdin()),
            // Opening a pipe could block, or consume its data.
            false => path.is_file().then(|| Self::of(Handle::from_path(path))).flatten(),
        }
    }

    pub fn of_stdout() -> Option<Self> {
        Self::of(Handle::stdout())
    }

    pub fn is(&self, path: &Path) -> bool {
        Self::at(path).as_ref() == Some(self)
    }
}

/// Whether a path such as `/dev/fd/3` stands for a file that the shell has opened.
fn is_descriptor(path: &Path) -> bool {
    let is_table = |folder: &Path| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    };
    links_from(path).any(|path| folder_of(&path).canonicalize().is_ok_and(|it| is_table(&it)))
}

pub(super) fn cannot_write(name: impl std::fmt::Display, error: &io::Error) -> CliError {
    let why = describe(error);
    anyhow!("{name}: cannot write: {}", why.split(" at path ").next().unwrap_or_default())
}

impl Output {
    fn to(stream: impl Write + 'static) -> Self {
        let writer = BufWriter::with_capacity(1 << 16, Box::new(stream) as _);
        Self {
            writer,
            replacement: None,
            target: None,
            is_standard: false,
            colour: false,
            is_terminal: false,
            outlives_reader: false,
        }
    }

    fn standard() -> Self {
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let is_terminal = io::stdout().is_terminal();
        // This makes a Windows console act on the escapes. Other output must pass byte for byte.
        let output = match colour && is_terminal {
            true => Self::to(AutoStream::always(io::stdout())),
            false => Self::to(io::stdout()),
        };
        Self { colour, is_terminal, is_standard: true, ..output }
    }

    /// Opens the file, or else standard output, unless that is one of the inputs.
    pub fn open<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, CliError> {
        let path = path.filter(|path| *path != Path::new("-"));
        let target = path.map_or_else(PlainFile::of_stdout, PlainFile::at);
        let read = target.as_ref().and_then(|it| inputs.into_iter().find(|input| it.is(input)));
        let path = match (path, read) {
            (None, None) => return Ok(Self { target, ..Self::standard() }),
            (None, Some(input)) => bail!("{}: refusing to write to an input", shown(input)),
            (Some(path), Some(_)) => bail!("{}: refusing to overwrite an input", path.display()),
            (Some(path), None) => path,
        };
        let output = if target.is_some() && target == PlainFile::of_stdout() {
            Ok(Self::to(io::stdout()))
        } else if target.is_some() && target == PlainFile::of(Handle::stderr()) {
            Ok(Self::to(io::stderr()))
        } else if path.exists() && (!path.is_file() || is_descriptor(path)) {
            File::options().append(true).open(path).map(Self::to)
        } else {
            Replacement::of(path).and_then(|replacement| {
                let output = Self::to(replacement.file.try_clone()?);
                Ok(Self { replacement: Some(replacement), ..output })
            })
        };
        Ok(Self { target, ..output.map_err(|error| cannot_write(path.display(), &error))? })
    }

    /// Whether the two would be mixed, or one would replace the other.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let future = |output: &Self| {
            let path = &output.replacement.as_ref()?.path;
            Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?))
        };
        self.is_standard && other.is_standard
            || self.target.is_some() && self.target == other.target
            || future(self).is_some_and(|path| future(other) == Some(path))
    }

    /// Puts the file in its place. If the output lacks something, an older file is kept instead.
    pub fn finish(mut self, is_whole: bool) -> Result<(), CliError> {
        self.flush()?;
        let Some(replacement) = self.replacement else { return Ok(()) };
        if !is_whole && replacement.path.exists() {
            let name = shown(&replacement.path);
            let name = name.strip_prefix("./").unwrap_or(&name);
            say("note", format_args!("{name} is left as it was, since the output is not whole"));
        } else if is_whole || replacement.file.metadata()?.len() > 0 {
            replacement.commit()?;
        }
        Ok(())
    }

    /// Writes a whole text, to the file or to standard output.
    pub fn all<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
        bytes: &[u8],
    ) -> Result<(), CliError> {
        let mut output = Self::open(path, inputs)?;
        output.write_all(bytes)?;
        output.finish(true)
    }

    fn unless_reader_left(&mut self, result: io::Result<()>) -> io::Result<()> {
        match result {
            Err(error) if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => {
                *self.writer.get_mut() = Box::new(io::sink());
                Ok(())
            }
            result => result,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.writer.write_all(bytes);
        self.unless_reader_left(result)?;
        if self.is_terminal {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.writer.flush();
        self.unless_reader_left(result)
    }
}
