//! Where a command's data goes: standard output, or a file that is replaced only when whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::CliError;
use super::exit::say;
use crate::input::shown;

pub(super) struct Output {
    writer: BufWriter<Box<dyn Write>>,
    /// The temporary file that is being written, and the path that it will take.
    pending: Option<(NamedTempFile, PathBuf)>,
    pub colour: bool,
    pub is_terminal: bool,
}

/// A file beside `path` that can take its place, with the permissions that it has or would get.
fn pending(path: &Path) -> io::Result<Output> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let file = tempfile::Builder::new()
        .prefix(".scoresheet-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    let output = Output::to(file.as_file().try_clone()?);
    Ok(Output { pending: Some((file, path)), ..output })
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
    fn to(stream: impl Write + 'static) -> Self {
        let writer = BufWriter::with_capacity(1 << 16, Box::new(stream) as _);
        Self { writer, pending: None, colour: false, is_terminal: false }
    }

    /// Opens the file, unless it is one of the inputs; or else standard output.
    pub fn open<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, CliError> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            let colour =
                anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
            return Ok(Self {
                colour,
                is_terminal: io::stdout().is_terminal(),
                ..Self::to(io::stdout())
            });
        };
        let name = path.display();
        let existing = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        if existing.is_some_and(|handle| inputs.into_iter().any(|input| is_same(&handle, input))) {
            bail!("{name}: refusing to overwrite an input");
        }
        let is_device = path.exists() && !path.is_file();
        let output = if is_device {
            File::options().write(true).open(path).map(Self::to)
        } else {
            pending(path)
        };
        output.map_err(|error| {
            let why = error.to_string();
            anyhow!("{name}: cannot write: {}", why.split(" at path ").next().unwrap_or_default())
        })
    }

    /// Puts the file in its place. If the output lacks something, an older file is kept instead.
    pub fn finish(mut self, is_whole: bool) -> Result<(), CliError> {
        self.writer.flush()?;
        let Some((file, path)) = self.pending else { return Ok(()) };
        if !is_whole && path.exists() {
            say("note", shown(&path) + " is left as it was, since the output is not whole");
        } else if is_whole || file.as_file().metadata()?.len() > 0 {
            file.as_file().sync_data()?;
            file.persist(path).map_err(|error| error.error)?;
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
