//! Where a command's data goes: standard output, or a file that is replaced only when whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::CliError;
use super::exit::say;

enum Target {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write>),
    Pending(NamedTempFile, PathBuf),
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::Pending(file, _) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.flush(),
            Self::Pending(file, _) => file.flush(),
        }
    }
}

pub(super) struct Output {
    writer: BufWriter<Target>,
    pub colour: bool,
    pub is_terminal: bool,
}

/// A file beside `path` that can take its place, with the permissions that it has or would get.
fn pending(path: &Path) -> io::Result<Target> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let file = tempfile::Builder::new()
        .prefix(".scoresheet-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(Target::Pending(file, path))
}

fn is_same(handle: &Handle, input: &Path) -> bool {
    let other = match input == Path::new("-") {
        true => Handle::stdin().ok(),
        // To open a pipe would block, or take from it.
        false => input.is_file().then(|| Handle::from_path(input).ok()).flatten(),
    };
    other.is_some_and(|other| other == *handle)
}

impl Output {
    /// Opens the file, unless it is one of the inputs; or else standard output.
    pub fn open<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, CliError> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            let colour =
                anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
            let (writer, is_terminal) = (
                BufWriter::with_capacity(1 << 16, Target::Stream(Box::new(io::stdout()))),
                io::stdout().is_terminal(),
            );
            return Ok(Self { writer, colour, is_terminal });
        };
        let name = path.display();
        let existing = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        if existing.is_some_and(|handle| inputs.into_iter().any(|input| is_same(&handle, input))) {
            return Err(format!("{name}: refusing to overwrite an input").into());
        }
        let target = match path.exists() && !path.is_file() {
            true => {
                File::options().write(true).open(path).map(|file| Target::Stream(Box::new(file)))
            }
            false => pending(path),
        };
        let target = target.map_err(|error| {
            format!(
                "{name}: cannot write: {}",
                error.to_string().split(" at path ").next().unwrap_or_default()
            )
        })?;
        Ok(Self {
            writer: BufWriter::with_capacity(1 << 16, target),
            colour: false,
            is_terminal: false,
        })
    }

    /// Puts the file in its place. If the output lacks something, an older file is kept instead.
    pub fn finish(self, is_whole: bool) -> Result<(), CliError> {
        match self.writer.into_inner().map_err(io::IntoInnerError::into_error)? {
            Target::Stream(mut stream) => stream.flush()?,
            Target::Pending(_, path) if !is_whole && path.exists() => {
                say(
                    "note",
                    format_args!(
                        "{} is left as it was, since the output is not whole",
                        crate::input::shown(&path)
                    ),
                );
            }
            Target::Pending(file, _) if !is_whole && file.as_file().metadata()?.len() == 0 => {}
            Target::Pending(file, path) => {
                file.as_file().sync_data()?;
                file.persist(path).map_err(|error| error.error)?;
            }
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
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.writer.write(bytes)?;
        if self.is_terminal {
            self.writer.flush()?;
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
