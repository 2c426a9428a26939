//! Following the elements of a page, and telling the typesetter what each asks for.

use std::ops::Range;

use super::columns::TallCell;
use super::css::Sheet;
use super::inline::{Phrase, figurine, footnote_end, is_struck};
use super::references::resolved;
use super::style::{Display, Name, Role, Style, name_of};
use super::table::{Table, line_width};
use super::tokens::{Tag, Token, Tokens};
use super::typesetter::{Markup, Typesetter};
use super::{Flow, number};
use crate::input::document::tidy_title;
use crate::input::text::Writer;

/// Past this many open elements the outermost is forgotten.
const DEEPEST: usize = 64;

/// The elements that a browser begins again in the next paragraph, if they are left open.
const FORMATTING: [&str; 9] = ["b", "strong", "i", "em", "font", "tt", "code", "small", "big"];

/// An element that has begun and not ended.
struct Open {
    name: Name,
    role: Role,
    flow: Flow,
    is_hidden: bool,
    is_bold: bool,
    /// Whether it has a class, which a linked style sheet may have a rule for.
    has_class: bool,
    /// Whether it is within a cell that shares its line with the rest of the row.
    is_in_row: bool,
    /// How many line ends stand around it.
    line_ends: usize,
    /// Of a numbered list: its next number, and the step to the one after.
    counter: Option<(i64, i64)>,
    table: Table,
    /// Whether its children are boxes side by side.
    is_flex: bool,
    /// Whether it is a box that stands apart from the words beside it.
    is_box: bool,
    /// The steps of the sheet's selectors that it meets.
    steps: Vec<usize>,
}

pub(super) struct Layout<'w, 'a> {
    source: &'a [u8],
    tokens: Tokens<'a>,
    out: Typesetter<'w, 'a>,
    sheet: Sheet,
    root: Open,
    open: Vec<Open>,
    /// Where the content of the last `<pre>` begins.
    pre_start: usize,
    is_xhtml: bool,
    has_linked_sheet: bool,
    tall_cells: Vec<TallCell>,
    /// The cell of several lines that is open, unless it holds a table.
    tall_cell: Option<TallCell>,
    follows_tall_cell: bool,
}

impl<'w, 'a> Layout<'w, 'a> {
    pub fn run(
        source: &'a [u8],
        tokens: Tokens<'a>,
        writer: &'w mut Writer<'a>,
        flow: Flow,
    ) -> (Markup, Vec<TallCell>) {
        let root = Open {
            name: Name::default(),
            role: Role::Block,
            flow,
            is_hidden: false,
            is_bold: false,
            has_class: false,
            is_in_row: false,
            line_ends: 0,
            counter: None,
            table: Table::default(),
            is_flex: false,
            is_box: false,
            steps: Vec::new(),
        };
        let sheet = Sheet::of_page(tokens.clone(), source);
        let mut layout = Self {
            source,
            tokens,
            out: Typesetter::new(source, writer),
            sheet,
            root,
            open: Vec::new(),
            pre_start: usize::MAX,
            is_xhtml: false,
            has_linked_sheet: false,
            tall_cells: Vec::new(),
            tall_cell: None,
            follows_tall_cell: false,
        };
        while let Some(token) =
            layout.tokens.next().filter(|_| !layout.out.writer.budget.is_spent())
        {
            match token {
                Token::Tag(tag) => layout.tag(&tag),
                Token::Text(range) => layout.text(range, false),
                Token::Literal(range) => layout.text(range, true),
            }
        }
        layout.close_from(0);
        (layout.out.finish(if layout.is_xhtml { "<br />" } else { "<br>" }), layout.tall_cells)
    }

    fn current(&self) -> &Open {
        self.open.last().unwrap_or(&self.root)
    }

    fn text(&mut self, mut range: Range<usize>, is_literal: bool) {
        let Open { name, mut flow, is_hidden, has_class, .. } = *self.current();
        let text = &self.source[range.clone()];
        match &name {
            b"title   " if self.out.writer.title.is_none() => {
                self.out.writer.title = tidy_title(&resolved(text))
            }
            _ if is_hidden => {}
            _ => {
                range.start +=
                    usize::from(range.start == self.pre_start && text.starts_with(b"\n"));
                if flow == Flow::Collapsed
                    && has_class
                    && self.has_linked_sheet
                    && is_typed_in_columns(text)
                {
                    flow = Flow::Preserved;
                    self.open.last_mut().into_iter().for_each(|open| open.flow = flow);
                }
                self.out.writer.set_bold(self.open.iter().any(|open| open.is_bold));
                self.out.text(range, flow, is_literal);
            }
        }
    }

    fn tag(&mut self, tag: &Tag) {
        let role = Role::of(tag).unwrap_or(Role::Inline);
        self.is_xhtml |= tag.is_empty || tag.attribute("xmlns").is_some();
        self.has_linked_sheet |= tag.is("link")
            && tag.attribute("rel").is_some_and(|rel| rel.eq_ignore_ascii_case(b"stylesheet"));
        let piece = figurine(tag, &self.source[tag.span.end..]);
        if let Some(piece) = piece.filter(|_| !self.current().is_hidden) {
            self.out.stand_in(tag.span.clone(), &piece);
        }
        match role {
            Role::Void => {}
            Role::Break if self.current().is_hidden || self.current().is_in_row => {}
            Role::Break => self.out.break_tag(tag.span.clone()),
            Role::Rule => {
                self.end_implied(tag, role);
                self.end_block(2)
            }
            _ if tag.is_end => self.end(name_of(tag.name), role),
            Role::Unseen
                if !self.tokens.has_raw_text()
                    && (tag.is_empty || tag.is("iframe") || tag.is("noembed")) => {}
            Role::Inline if tag.is_empty => {}
            _ => self.begin(tag, role),
        }
    }

    fn end_block(&mut self, line_ends: usize) {
        if line_ends > 0 && !self.current().is_hidden && !self.current().is_in_row {
            self.out.end_block(line_ends);
        }
    }

    fn begin(&mut self, tag: &Tag, role: Role) {
        self.end_implied(tag, role);
        if matches!(role, Role::Table | Role::Row) {
            (self.tall_cell, self.follows_tall_cell) = (None, false);
        }
        let (name, parent) = (name_of(tag.name), self.current());
        let (style, steps) = self.sheet.style_of(tag, &parent.steps);
        let is_nested_list = role == Role::List && parent.role == Role::Item;
        let has_margin =
            matches!(role, Role::Paragraph | Role::Heading | Role::Preformatted | Role::List);
        let is_box = match style.display {
            Some(Display::Cell) => true,
            Some(Display::Inline | Display::InlineBlock) if role == Role::Block => true,
            Some(Display::InlineBlock) => {
                Phrase::of(tag, self.source).is_none_or(|it| !it.is_glyph())
            }
            _ => parent.is_flex && role == Role::Inline,
        };
        let is_block = matches!(style.display, Some(Display::Block | Display::Flex));
        let line_ends = match style.display {
            _ if is_box && role == Role::Block => 0,
            _ if !role.ends_line() && (!is_block || is_box || role == Role::Cell) => 0,
            _ if has_margin && !is_nested_list && style.has_margin != Some(false) => 2,
            _ => 1,
        };
        // Only inline elements are hidden. A hidden block is a tab or spoiler that a click shows.
        let hides = role == Role::Inline && self.is_left_out(tag, style);
        let mut open = Open {
            name,
            role,
            flow: style.flow.unwrap_or(if role == Role::Preformatted {
                Flow::Preserved
            } else {
                parent.flow
            }),
            is_hidden: parent.is_hidden || role == Role::Unseen || hides,
            is_bold: style.is_bold.unwrap_or(tag.is("b") || tag.is("strong")),
            has_class: tag.attribute("class").is_some(),
            is_in_row: parent.is_in_row,
            line_ends,
            counter: None,
            table: Table::default(),
            is_flex: style.display == Some(Display::Flex),
            is_box,
            steps,
        };
        // Old pages leave thousands of `<font>` open; only those that matter are followed.
        let is_plain = role == Role::Inline
            && line_ends == 0
            && !hides
            && !open.is_bold
            && !is_box
            && open.steps.is_empty()
            && open.flow == parent.flow;
        if is_plain && self.open.iter().all(|other| other.name != name) {
            return;
        }
        self.separate(&open);
        self.prepare(tag, &mut open, style.has_marker != Some(false));
        if self.open.len() == DEEPEST {
            self.forget(0);
        }
        self.sheet.enter(&open.steps);
        self.open.push(open);
    }

    /// Whether an inline element is hidden, struck out, or the mark of a footnote.
    fn is_left_out(&self, tag: &Tag, style: Style) -> bool {
        let is_aside = || Phrase::of(tag, self.source).is_some_and(|phrase| phrase.is_aside());
        style.display == Some(Display::None)
            || tag.attribute("hidden").is_some()
            // A sheet may hide only a few words: blogs fold the rest of a post away like this.
            || style.display == Some(Display::Folded) && is_aside()
            || style.is_struck.unwrap_or(is_struck(tag)) && self.is_closed(tag)
            || footnote_end(tag, self.source, self.out.touching()).is_some()
    }

    /// Whether an element has an end tag. A stray `<s>` must not strike out the rest of the page.
    fn is_closed(&self, tag: &Tag) -> bool {
        Phrase::of(tag, self.source).is_some() || is_struck(tag) && tag.is_closed(self.source)
    }

    /// Asks for the gap at either end of an element.
    fn separate(&mut self, open: &Open) {
        self.end_block(open.line_ends);
        if (open.is_box || open.line_ends > 0 && self.current().is_in_row) && !open.is_hidden {
            self.out.set_apart();
        }
    }

    /// Removes one open element, and leaves those within it open.
    fn forget(&mut self, index: usize) -> Open {
        let open = self.open.remove(index);
        self.sheet.leave(&open.steps);
        open
    }

    /// Does what is peculiar to an element's role.
    fn prepare(&mut self, tag: &Tag, open: &mut Open, has_marker: bool) {
        match open.role {
            Role::Heading => self.out.owed_heading = Some(open.name[1] - b'0'),
            Role::Preformatted => self.pre_start = tag.span.end,
            Role::List
                if tag.is("ol")
                    && has_marker
                    && matches!(tag.attribute("type"), None | Some(b"1")) =>
            {
                let step = if tag.attribute("reversed").is_some() { -1 } else { 1 };
                // Without a start a reversed list counts down to 1, and is no record.
                open.counter =
                    number(tag, "start").or((step == 1).then_some(1)).map(|start| (start, step));
            }
            Role::Item => {
                let counter = self.innermost(Role::List).and_then(|list| list.counter.as_mut());
                self.out.owed_number = counter.filter(|_| has_marker).map(|(next, step)| {
                    let own = number(tag, "value").unwrap_or(*next);
                    *next = own.saturating_add(*step);
                    own
                });
            }
            Role::Table => open.table = Table::measure(self.tokens.clone(), self.source),
            Role::Row => self.begin_row(),
            Role::Cell => self.begin_cell(tag, open),
            _ => {}
        }
    }

    fn begin_row(&mut self) {
        self.innermost(Role::Table).into_iter().for_each(|open| open.table.begin_row());
    }

    /// A cell of one line stands at its column; any other is a block.
    fn begin_cell(&mut self, tag: &Tag, open: &mut Open) {
        let column = self.innermost(Role::Table).map_or(0, |open| open.table.begin_cell(tag));
        let keeps_lines = matches!(open.flow, Flow::Preserved | Flow::Lines);
        open.is_in_row = !keeps_lines && line_width(self.tokens.clone(), self.source).is_some();
        self.tall_cell = None;
        if open.is_in_row {
            open.flow = Flow::Collapsed;
            self.out.move_to(column);
        } else {
            open.line_ends = 2;
            self.end_block(2);
            self.out.pay_line_ends();
            let start = self.out.writer.output().len();
            self.tall_cell =
                Some(TallCell { text: start..start, has_neighbour: self.follows_tall_cell });
        }
    }

    fn end_cell(&mut self) {
        self.follows_tall_cell = self.tall_cell.is_some();
        if let Some(mut cell) = self.tall_cell.take() {
            let writer = &self.out.writer;
            cell.text.end += writer.output()[cell.text.start..].trim_ascii_end().len();
            writer.budget.push(&mut self.tall_cells, cell);
        }
    }

    fn innermost(&mut self, role: Role) -> Option<&mut Open> {
        self.open.iter_mut().rfind(|open| open.role == role)
    }

    /// Ends the elements whose end tags may be left out, where one of `role` begins.
    fn end_implied(&mut self, tag: &Tag, role: Role) {
        let (ended, within): (&[Role], &[Role]) = match role {
            Role::Item => (&[Role::Item], &[Role::List, Role::Table]),
            Role::Cell => (&[Role::Cell], &[Role::Table]),
            Role::Row => (&[Role::Cell, Role::Row], &[Role::Table]),
            _ => (&[], &[]),
        };
        for role in ended {
            let index = self
                .open
                .iter()
                .rposition(|open| open.role == *role || within.contains(&open.role));
            if let Some(index) = index.filter(|index| self.open[*index].role == *role) {
                self.close_from(index);
            }
        }
        if role.ends_line() && &self.current().name == b"title   " {
            self.close_from(self.open.len() - 1);
        }
        if role.ends_line() {
            self.end_left_open(&["p"]);
        }
        if tag.is("dt") || tag.is("dd") {
            self.end_left_open(&["dt", "dd"]);
        }
    }

    /// Ends an element of one of these names, if only inline ones are open within it.
    fn end_left_open(&mut self, names: &[&str]) {
        let is_among = |open: &Open, names: &[&str]| {
            names.iter().any(|name| open.name == name_of(name.as_bytes()))
        };
        let block = self.open.iter().rposition(|open| open.role != Role::Inline);
        let Some(index) = block.filter(|index| is_among(&self.open[*index], names)) else { return };
        let goes_on = |open: &mut Open| is_among(open, &FORMATTING) && !open.is_hidden;
        let kept: Vec<_> = self.open.extract_if(index.., goes_on).collect();
        self.close_from(index);
        self.open.extend(kept);
    }

    fn end(&mut self, name: Name, role: Role) {
        // Any heading's end tag ends any heading, and none reaches out of its table.
        let is_ended = |open: &Open| {
            open.name == name || matches!(role, Role::Heading | Role::Row) && open.role == role
        };
        let index = self.open.iter().rposition(|open| is_ended(open) || open.role == Role::Table);
        match index.filter(|index| is_ended(&self.open[*index])) {
            Some(index) if role == Role::Inline && index + 1 < self.open.len() => {
                drop(self.forget(index))
            }
            Some(index) => self.close_from(index),
            None if &name == b"p       " => self.end_block(2),
            None if &name == b"head    " => self.close_from(0),
            None => {}
        }
    }

    fn close_from(&mut self, index: usize) {
        while self.open.len() > index {
            let open = self.forget(self.open.len() - 1);
            self.separate(&open);
            match open.role {
                Role::Row => self.begin_row(),
                Role::Heading => self.out.owed_heading = None,
                Role::Item => self.out.owed_number = None,
                Role::Cell => self.end_cell(),
                _ => {}
            }
        }
    }
}

/// Whether several lines in a row have wide gaps between their words, as a table or a diagram that
/// is typed has. We then assume that the page's linked sheet keeps its white space.
fn is_typed_in_columns(text: &[u8]) -> bool {
    let has_gap = |line: &[u8]| memchr::memmem::find(line.trim_ascii(), b"   ").is_some();
    let mut streak = 0;
    text.split(|byte| *byte == b'\n').any(|line| {
        streak = if has_gap(line) { streak + 1 } else { 0 };
        streak == 3
    })
}
