//! A static site of records, which opens from disk and fetches nothing.

mod article;
mod boards;
mod folder;
mod frame;
mod index;
mod moves;
mod page;
mod redact;
mod summary;

use std::io;
use std::path::{Path, PathBuf};

pub(crate) use self::article::Article;
pub(crate) use self::folder::INDEX;
use self::folder::{Folder, SCRIPT, STYLE, page_name};
use self::index::Listing;
use self::page::Page;
use self::redact::redacted;
use crate::interpret::Judged;

use crate::repair::Repairs;

/// A record with all that was found out about it.
pub(crate) struct Case<'a> {
    pub judged: &'a Judged,

    /// What the search for a correction gave, if there was one.
    pub repairs: Option<&'a Repairs>,
}

impl Case<'_> {
    /// The index of the turn at fault, if there is a board to show it on.
    fn turn_at_fault(&self) -> Option<usize> {
        let (index, record) = (self.judged.replay.legal_turns(), &self.judged.record);
        let is_written =
            index < record.turns.len() || record.broken.is_some() || record.epilogue.is_some();
        (self.judged.replay.verdict.fault.is_some()
            && self.judged.replay.start.is_some()
            && is_written)
            .then_some(index)
    }
}

/// A site being written. Pages go to disk as they fill, so only the index grows in memory.
pub(crate) struct Site {
    folder: Folder,
    page: Page,
    listings: Vec<Listing>,
}

impl Site {
    /// Writes nothing yet. It fails if someone else's file has a name that the site may need.
    pub fn open(root: &Path) -> io::Result<Self> {
        Ok(Self { folder: Folder::inspect(root)?, page: Page::new(1, 1), listings: Vec::new() })
    }

    /// The files of an earlier report in the folder.
    pub fn earlier_files(&self) -> impl Iterator<Item = PathBuf> {
        self.folder.earlier_files()
    }

    pub fn add(&mut self, Article { summary, body, stock }: Article) -> io::Result<()> {
        if self.page.is_full() {
            self.write_page(false)?;
            self.page = self.page.next();
        }
        self.listings.push(Listing { summary, link: self.page.add(body, stock) });
        Ok(())
    }

    fn write_page(&mut self, is_last: bool) -> io::Result<()> {
        self.folder.write(&page_name(self.page.number), &redacted(self.page.render(is_last)))
    }

    /// Writes the rest, and removes the stale pages of an earlier report. With no record
    /// the folder is left as it was.
    pub fn finish(mut self) -> io::Result<()> {
        if !self.listings.is_empty() {
            self.write_page(true)?;
            self.folder.write(STYLE, include_str!("site.css"))?;
            self.folder.write(SCRIPT, include_str!("site.js"))?;
            self.folder.write(INDEX, &redacted(index::page(&self.listings)))?;
            self.folder.remove_stale()?;
        }
        Ok(())
    }
}
