//! What stands above a table, and is said of it: its heading, its players and where it starts.

use super::Book;
use super::printed::number;
use super::table::{Ply, Table};
use super::text::{self, Heading};
use crate::read::draft::{BookTable, Draft, Opening, StartKind, Starts};
use crate::read::page::gather::Gatherer;
use crate::read::page::{Context, PageRecord};
use crate::record::Record;

/// A heading further above than so many bytes is not the table's.
pub(super) const HEADING_REACH: usize = 1_500;
/// A table's span begins with the line of its first move, but at most so many bytes before it.
const LONGEST_LEAD: usize = 100;

#[derive(Default)]
pub(super) struct Above {
    /// Where the last heading begins, and what it says.
    heading: Option<(usize, Heading, String)>,
    tags: Vec<(&'static str, String)>,
    pub has_position: bool,
    pub is_side_line: bool,
    is_in_doubt: bool,
}

/// A boxed diagram, which a table anywhere on the page may start from.
pub(super) struct Board {
    number: Option<u32>,
    start: usize,
    cells: String,
}

impl Book<'_> {
    pub(in crate::read::page) fn note_board(
        &mut self,
        number: Option<u32>,
        start: usize,
        ranks: &[String],
    ) {
        let ranks: Vec<&str> = ranks.iter().filter_map(|rank| rank.rsplit(' ').next()).collect();
        self.boards.push(Board { number, start, cells: ranks.join("/") });
        (self.above.has_position, self.above.is_in_doubt, self.reference) = (true, true, None);
        self.block = None;
    }

    /// Reads a line that is no row. True if it is a heading, a caption, the players or the place.
    pub(super) fn read_above(&mut self, start: usize, line: &str, is_first: bool) -> bool {
        let heading = is_first.then(|| text::heading(line)).flatten();
        let is_over_rows = || {
            let below = self.text[start + line.len()..].trim_start();
            number(below).is_some_and(|(value, _)| value == 1)
                || below.lines().next().and_then(text::players).is_some()
        };
        if let Some(names) =
            text::players(line).or_else(|| text::column_heads(line).filter(|_| is_over_rows()))
        {
            let named = ["White", "Black"].into_iter().zip(names).filter(|(_, it)| !it.is_empty());
            self.above.tags.extend(named);
        } else if let Some(number) = text::caption_number(line) {
            (self.reference, self.above.is_in_doubt) = (Some(number), true);
        } else if let Some((place, year)) = text::occasion(line) {
            self.above.tags.extend([("Site", place.to_owned()), ("Date", format!("{year}.??.??"))]);
        } else if let Some(kind) = heading {
            let paragraph = self.text[start..].split("\n\n").next().unwrap_or(line);
            let lines = paragraph.lines().take(3).take_while(|it| {
                text::numbered_moves(it).next().is_none() && text::players(it).is_none()
            });
            self.add_heading(start, kind, text::as_comment(&lines.collect::<Vec<_>>().join(" ")));
        } else {
            self.above.is_in_doubt |= text::casts_doubt(line);
            self.reference = text::reference(line).or(self.reference);
            return false;
        }
        true
    }

    /// At a new title, ends the open tables and forgets what was said above it.
    pub(super) fn end_tables(&mut self) {
        self.open.iter_mut().for_each(|table| table.is_over = true);
        let heading = self.above.heading.take().filter(|(at, ..)| Some(*at) >= self.title);
        (self.above, self.reference, self.takes_notes) =
            (Above { heading, ..Above::default() }, None, false);
    }

    fn add_heading(&mut self, start: usize, kind: Heading, words: String) {
        self.takes_notes &= kind == Heading::SideLine;
        if kind != Heading::Capitals {
            self.open.iter_mut().for_each(|table| table.is_over = true);
            let (is_side_line, is_in_doubt) =
                (kind == Heading::SideLine, text::casts_doubt(&words));
            self.above = Above { is_side_line, is_in_doubt, ..Above::default() };
            self.reference = text::reference(&words);
        }
        match &mut self.above.heading {
            Some((at, Heading::Game, before)) if start - *at < 200 => before.extend([" ", &words]),
            Some((at, Heading::Game, _)) if start - *at < HEADING_REACH => {}
            heading => *heading = Some((start, kind, words)),
        }
    }

    /// The table whose first move stands at an offset, with all that is said of it above.
    pub(super) fn begin(&mut self, first: Ply, start: usize, to: &mut Gatherer) -> Table {
        let (preamble, above) = (to.begin_table(), std::mem::take(&mut self.above));
        let page = &to.outline.context;
        let title = page.title_near(start, self.text).cloned();
        let game = page.game.clone().filter(|_| title.is_some());
        let context = Context { title, game, section: page.section, ..Context::default() };

        let heading = above.heading.filter(|(at, ..)| (*at..at + HEADING_REACH).contains(&start));
        let is_announced = heading.as_ref().is_some_and(|(_, kind, _)| *kind == Heading::Game)
            || preamble.follows_title;
        let opening = match (above.is_in_doubt || preamble.has_position, is_announced) {
            (true, _) => Opening::InDoubt,
            (false, true) => Opening::Announced,
            (false, false) => Opening::Unsaid,
        };
        let near = self.text.floor_char_boundary(start.saturating_sub(LONGEST_LEAD));
        let line_start = self.text[near..start].rfind('\n').map_or(near, |at| near + at + 1);
        let span = line_start..start;
        let mut draft = Draft {
            record: Record::unknown(),
            span,
            book: Some(BookTable { opening, forks: Vec::new() }),
            ..Draft::default()
        };
        let event = heading.iter().filter(|_| !preamble.follows_title || context.title.is_none());
        let tags = event.map(|(.., words)| ("Event", text::event(words).to_owned()));
        for (name, value) in tags
            .chain(preamble.tags.iter().map(|(name, it)| (&**name, it.clone())))
            .chain(above.tags)
        {
            draft.record.tags.insert(name, value);
        }
        draft.named = draft.record.tags.get("Variant").map(str::to_owned);
        self.references.push((line_start, self.reference));
        Table::new(draft, context, heading.map(|(at, ..)| at), first)
    }

    /// Gives each table the board that its caption refers to, or else the last one above it.
    pub(in crate::read::page) fn lend_boards(&mut self, records: &mut [PageRecord]) {
        let mut numbered: Vec<&Board> =
            self.boards.iter().filter(|it| it.number.is_some()).collect();
        self.references.sort_unstable();
        numbered.sort_by_key(|board| (board.number, board.start));
        for draft in records.iter_mut().map(|it| &mut it.draft).filter(|it| it.book.is_some()) {
            let start = draft.span.start;
            let reference = self.references.binary_search_by_key(&start, |(at, _)| *at);
            let reference = reference.ok().and_then(|at| self.references[at].1);
            let board = match reference {
                Some(number) => {
                    let at = numbered
                        .partition_point(|it| (it.number, it.start) < (Some(number), start));
                    let around = numbered.iter().skip(at.saturating_sub(1)).take(2).copied();
                    around
                        .filter(|it| it.number == Some(number))
                        .min_by_key(|it| it.start.abs_diff(start))
                }
                None => self.boards[..self.boards.partition_point(|it| it.start < start)].last(),
            };
            draft.starts = Starts {
                boards: board.map(|it| it.cells.clone()).into_iter().collect(),
                kind: if reference.is_some() { StartKind::Referred } else { StartKind::Earlier },
            };
        }
    }
}
