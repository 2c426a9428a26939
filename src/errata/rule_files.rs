//! Rule files on disk, as the errata and `--rules` name them.

use std::path::PathBuf;

use crate::error::Error;
use crate::games::Catalogue;
use crate::input::read_text;

impl Catalogue {
    pub(crate) fn load_rules(&mut self, paths: &[PathBuf]) -> Result<(), Error> {
        let read = |path: &PathBuf| {
            let text = read_text(path).map_err(|why| Error::input(path.display(), why))?;
            Ok::<_, Error>((path.display().to_string(), text))
        };
        self.add_rule_files(&paths.iter().map(read).collect::<Result<Vec<_>, _>>()?)?;
        Ok(())
    }
}
