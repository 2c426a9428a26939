//! A static site of records, which opens from disk and fetches nothing.

mod excerpt;
mod folder;
mod frame;
mod index;
mod page;
mod redact;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use maud::PreEscaped;

use self::folder::{Folder, SCRIPT, STYLE, about, page_name};
pub(crate) use self::folder::{INDEX, is_sealed};
use self::index::Listing;
use self::page::Page;
use self::redact::redacted;
use crate::referee::Copies;
use crate::write::view::{self, Article, Case, PLACE_OF_COPIES};

/// A record as the site shows it.
pub(crate) fn article(case: &Case) -> Article {
    Article::of(case, excerpt::excerpt(case.judged))
}

/// A site being written. Pages wait in a file without a name, so only the index grows in memory,
/// and the folder is not touched until the last record has been read.
pub(crate) struct Site {
    folder: Folder,
    page: Page,
    listings: Vec<Listing>,
    waiting: File,
    /// The length of each page that waits.
    lengths: Vec<u64>,
}

impl Site {
    /// It fails if someone else's file has a name that the site may need.
    pub fn open(root: &Path) -> io::Result<Self> {
        let folder = Folder::inspect(root)?;
        let near = root.ancestors().find(|above| above.is_dir()).unwrap_or(Path::new("."));
        let waiting = tempfile::tempfile_in(near).map_err(about(root))?;
        Ok(Self {
            folder,
            page: Page::new(1, 1),
            listings: Vec::new(),
            waiting,
            lengths: Vec::new(),
        })
    }

    /// The files of an earlier report in the folder.
    pub fn earlier_files(&self) -> impl Iterator<Item = PathBuf> {
        self.folder.earlier_files()
    }

    pub fn add(&mut self, Article { summary, body, stock }: Article) -> io::Result<()> {
        if self.page.is_full() {
            self.close_page(false)?;
            self.page = self.page.next();
        }
        self.listings.push(Listing { summary, link: self.page.add(body, stock) });
        Ok(())
    }

    fn close_page(&mut self, is_last: bool) -> io::Result<()> {
        let page = self.page.render(is_last).into_string();
        self.lengths.push(page.len() as u64);
        self.waiting.write_all(page.as_bytes()).map_err(about(&self.folder.root))
    }

    /// Puts the site, which has a record at least, in place of any earlier one.
    pub fn finish(mut self, copies: &Copies) -> io::Result<()> {
        self.close_page(true)?;
        self.waiting.rewind()?;
        let (mut staged, mut records) = (self.folder.stage()?, 0..);
        for (length, number) in self.lengths.into_iter().zip(1..) {
            let text = io::read_to_string((&self.waiting).take(length))?;
            let mut parts = text.split(PLACE_OF_COPIES);
            let mut page = parts.next().unwrap_or_default().to_owned();
            for (part, record) in parts.zip(&mut records) {
                page.extend([&*view::copies(&copies.of(record)).0, part]);
            }
            staged.add(&page_name(number), &redacted(PreEscaped(page)))?;
        }
        staged.add(STYLE, &[view::STYLE, include_str!("site.css")].concat())?;
        staged.add(
            SCRIPT,
            &[view::SCRIPT, include_str!("index.js"), include_str!("site.js")].concat(),
        )?;
        staged.add(INDEX, &redacted(index::page(&self.listings)))?;
        staged.commit()
    }
}
