//! Following the elements of a page, and telling the typesetter what each asks for.

use std::ops::Range;

use super::columns::TallCell;
use super::references::reference;
use super::style::{Display, Name, Role, Sheet, name_of};
use super::table::{Table, line_width};
use super::tokens::{Tag, Token, Tokens};
use super::typesetter::{Markup, Typesetter};
use super::{Flow, number};
use crate::input::document::tidy_title;
use crate::input::text::Writer;

/// Past this many open elements the outermost is forgotten.
const DEEPEST: usize = 64;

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
}

pub(super) struct Layout<'w, 'a> {
    source: &'a [u8],
    tokens: Tokens<'a>,
    out: Typesetter<'w, 'a>,
    sheet: Sheet<'a>,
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
        };
        let mut layout = Self {
            source,
            tokens: if flow == Flow::Typed { Tokens::typed(source) } else { Tokens::html(source) },
            out: Typesetter::new(source, writer),
            sheet: Sheet::default(),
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
            b"style   " => self.sheet.add(text),
            b"title   " if self.out.writer.title.is_none() => {
                self.out.writer.title = title_of(text)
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
        if let Some(piece) = figurine(tag).filter(|_| !self.current().is_hidden) {
            self.out.stand_in(tag.span.clone(), piece);
        }
        match role {
            Role::Void => {}
            Role::Break if self.current().is_hidden || self.current().is_in_row => {}
            Role::Break => self.out.break_tag(tag.span.clone()),
            Role::Rule => self.end_block(2),
            _ if tag.is_end => self.end(name_of(tag.name), role),
            Role::Inline | Role::Unseen if tag.is_empty => {}
            _ => self.begin(tag, role),
        }
    }

    fn end_block(&mut self, line_ends: usize) {
        if line_ends > 0 && !self.current().is_hidden && !self.current().is_in_row {
            self.out.end_block(line_ends);
        }
    }

    fn begin(&mut self, tag: &Tag, role: Role) {
        self.end_implied(role);
        if matches!(role, Role::Table | Role::Row) {
            (self.tall_cell, self.follows_tall_cell) = (None, false);
        }
        let (name, style) = (name_of(tag.name), self.sheet.style_of(tag));
        let parent = self.current();
        let is_nested_list = role == Role::List && parent.role == Role::Item;
        let has_margin =
            matches!(role, Role::Paragraph | Role::Heading | Role::Preformatted | Role::List);
        let line_ends = match style.display {
            Some(Display::Inline) if role == Role::Block => 0,
            _ if !role.ends_line() && style.display != Some(Display::Block) => 0,
            _ if has_margin && !is_nested_list && style.has_margin != Some(false) => 2,
            _ => 1,
        };
        // A hidden block is a tab or a spoiler, which a click shows.
        let hides = role == Role::Inline
            && (style.display == Some(Display::None) || tag.attribute("hidden").is_some());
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
        };
        // Old pages leave thousands of `<font>` open; only those that matter are followed.
        let is_plain = role == Role::Inline
            && line_ends == 0
            && !hides
            && !open.is_bold
            && open.flow == parent.flow;
        if is_plain && self.open.iter().all(|other| other.name != name) {
            return;
        }
        self.end_block(line_ends);
        self.prepare(tag, &mut open, style.has_marker != Some(false));
        if self.open.len() == DEEPEST {
            self.open.remove(0);
        }
        self.open.push(open);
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
            Role::Row => {
                self.innermost(Role::Table).into_iter().for_each(|open| open.table.begin_row())
            }
            Role::Cell => self.begin_cell(tag, open),
            _ => {}
        }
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
    fn end_implied(&mut self, role: Role) {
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
            index
                .filter(|index| self.open[*index].role == *role)
                .inspect(|index| self.close_from(*index));
        }
        let is_left_open = |open: &Open| matches!(&open.name, b"p       " | b"title   ");
        if role.ends_line() && is_left_open(self.current()) {
            self.close_from(self.open.len() - 1);
        }
    }

    fn end(&mut self, name: Name, role: Role) {
        // Any heading's end tag ends any heading, and none reaches out of its table.
        let is_ended =
            |open: &Open| open.name == name || role == Role::Heading && open.role == role;
        let index = self.open.iter().rposition(|open| is_ended(open) || open.role == Role::Table);
        match index.filter(|index| is_ended(&self.open[*index])) {
            Some(index) if role == Role::Inline && index + 1 < self.open.len() => {
                drop(self.open.remove(index))
            }
            Some(index) => self.close_from(index),
            None if &name == b"p       " => self.end_block(2),
            None if &name == b"head    " => self.open.clear(),
            None => {}
        }
    }

    fn close_from(&mut self, index: usize) {
        while self.open.len() > index {
            let Some(open) = self.open.pop() else { break };
            self.end_block(open.line_ends);
            match open.role {
                Role::Heading => self.out.owed_heading = None,
                Role::Item => self.out.owed_number = None,
                Role::Cell => self.end_cell(),
                _ => {}
            }
        }
    }
}

/// The letter of a piece that a picture or an icon font draws.
fn figurine<'a>(tag: &Tag<'a>) -> Option<&'a str> {
    let alt = || tag.attribute("alt").filter(|_| tag.is("img"));
    let text = str::from_utf8(tag.attribute("data-figurine").or_else(alt)?).ok()?;
    matches!(text.parse(), Ok('K' | 'Q' | 'R' | 'B' | 'N' | '♔'..='♟')).then_some(text)
}

/// Whether several lines in a row have wide gaps between their words, as a table or a diagram that
/// is typed has. A sheet that we cannot read must keep such text as it is.
fn is_typed_in_columns(text: &[u8]) -> bool {
    let has_gap = |line: &[u8]| memchr::memmem::find(line.trim_ascii(), b"   ").is_some();
    let mut streak = 0;
    text.split(|byte| *byte == b'\n').any(|line| {
        streak = if has_gap(line) { streak + 1 } else { 0 };
        streak == 3
    })
}

fn title_of(source: &[u8]) -> Option<String> {
    let mut rest = &source[..source.len().min(1 << 13)];
    let mut title = Vec::new();
    while let Some(byte) = rest.first() {
        let reference = reference(rest);
        title.extend(reference.as_ref().map_or(&[*byte][..], |found| found.text.as_bytes()));
        rest = &rest[reference.map_or(1, |found| found.length)..];
    }
    tidy_title(&String::from_utf8_lossy(&title))
}
