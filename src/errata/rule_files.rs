//! Rule files on disk, as the errata and `--rules` name them: by a file, a folder or a glob.

use std::path::{Path, PathBuf};

use globset::GlobBuilder;

use super::FILE_NAME;
use crate::error::Error;
use crate::games::Catalogue;
use crate::input::{describe, read_text};

impl Catalogue {
    /// Adds the games of rule files, or of folders or globs of them, and returns the files.
    ///
    /// # Errors
    /// If one cannot be read or has a mistake, or a folder or glob has none.
    pub fn load_rules(&mut self, names: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        let mut paths = Vec::new();
        for name in names {
            paths.extend(files_of(name).map_err(|why| Error::input(name.display(), why))?);
        }
        let read = |path: &PathBuf| {
            let text = read_text(path).map_err(|why| Error::input(path.display(), why))?;
            Ok::<_, Error>((path.display().to_string(), text))
        };
        self.add_rule_files(&paths.iter().map(read).collect::<Result<Vec<_>, _>>()?)?;
        Ok(paths)
    }
}

pub(crate) fn is_glob(path: &Path) -> bool {
    !path.exists() && path.to_string_lossy().contains(['*', '?', '[', '{'])
}

fn files_of(name: &Path) -> Result<Vec<PathBuf>, String> {
    let found = Some(matching(name)?).filter(|found| !found.is_empty());
    found.ok_or_else(|| "there is no rule file there".to_owned())
}

/// The files that a glob matches, or the TOML files of a folder, less errata and hidden files.
pub(crate) fn matching(name: &Path) -> Result<Vec<PathBuf>, String> {
    let (folder, pattern) = match name.ancestors().find(|above| !is_glob(above)) {
        _ if name.is_dir() => (name, "**/*.toml".into()),
        Some(above) if above != name => {
            (above, name.strip_prefix(above).unwrap_or(name).to_string_lossy())
        }
        _ => return Ok(vec![name.to_owned()]),
    };
    let pattern = pattern.replace(std::path::MAIN_SEPARATOR, "/");
    let glob = GlobBuilder::new(&pattern).literal_separator(true).build();
    let glob = glob.map_err(|error| error.to_string())?.compile_matcher();
    let deepest =
        if pattern.contains("**") { usize::MAX } else { Path::new(&*pattern).iter().count() };
    let (mut found, mut waiting) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(below) = waiting.pop() {
        let listed = Path::new(".").join(folder).join(&below).read_dir();
        for entry in listed
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .map_err(|error| describe(&error))?
        {
            let path = below.join(entry.file_name());
            // Editors and macOS leave hidden twins of a file beside it.
            if entry.file_name().as_encoded_bytes().starts_with(b".") || path.ends_with(FILE_NAME) {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                waiting.extend((path.iter().count() < deepest).then_some(path));
            } else if glob.is_match(&path) {
                found.push(folder.join(path));
            }
        }
    }
    found.sort();
    Ok(found)
}
