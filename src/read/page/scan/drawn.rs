//! What the lines around a line say of its drawn part.

use super::Scanner;
use crate::read::page::diagram::{DiagramBuilder, diagram};
use crate::read::page::gather::Gatherer;
use crate::read::page::lexeme::number_in;
use crate::read::page::line::Token;
use crate::read::page::{drawing, tags};

/// How many lines are searched for the diagram that a few glyphs beside the moves belong to.
const LOOK_AHEAD: usize = 20;

impl<'a> Scanner<'a> {
    /// Whether `FEN:` gives the start of the next record, and not the end of the last.
    pub(super) fn is_fen_tag(&self, text: &str, next: usize) -> bool {
        let below = self.page.text.get(next..).unwrap_or_default().trim_start();
        let below = &below[..below.floor_char_boundary(20)];
        let leads_on = number_in(below).is_some() || tags::opening_name(below).is_some();
        tags::opening_name(text).is_some()
            && (leads_on || !self.gatherer.has_block() && !self.gatherer.follows_record())
    }

    /// Whether a figure right of a diagram only repeats the label on its left, and numbers no move.
    pub(super) fn are_labels(&self, left: &Token, right: &Token) -> bool {
        let value = right.text.parse().ok().filter(|_| left.text == right.text && left.x < right.x);
        value.is_some_and(|value| {
            (value > 1 || self.builder.rows() > 2)
                && !self.gatherer.expecting(false, |due| (due.is_due)(value))
        })
    }

    /// The column from which a diagram stands right of a row of moves, by the lines around it.
    pub(super) fn margin(&self, row: &[Token], next: usize) -> Option<usize> {
        let is_glyph = |token: &&Token| token.text.len() == 1 && !token.is_digits();
        let end = row.iter().rfind(|token| !is_glyph(token))?.end_x() + 2;
        let (mut until, mut below) = self.drawn_below.get();
        if next > until {
            (until, below) = self.look_for_diagram(next);
            self.drawn_below.set((until, below));
        }
        self.builder.left().into_iter().chain(below).min().filter(|left| *left >= end)
    }

    /// Looks ahead for a diagram. Gives the offset up to which the answer may be used again, and
    /// the diagram's leftmost column.
    fn look_for_diagram(&self, mut next: usize) -> (usize, Option<usize>) {
        let (mut until, mut lefts) = (next, Vec::new());
        for count in 0..LOOK_AHEAD {
            until = if count <= LOOK_AHEAD / 4 { next } else { until };
            let tokens = self.peek(next);
            let drawn = drawing::split(&tokens, false, 0..0).0;
            lefts.extend(drawn.first().filter(|_| drawn.len() >= 4).map(|first| first.x));
            next += self.text_of_line(next).len() + 1;
        }
        (until, lefts.into_iter().min())
    }

    /// Takes off a row the one or two glyphs that are the tip of a diagram on its right.
    pub(super) fn split_at_margin<'t>(
        &self,
        tokens: &'t [Token<'a>],
        next: usize,
    ) -> (&'t [Token<'a>], &'t [Token<'a>]) {
        let has_tip = tokens.len() > 1
            && number_in(tokens[0].text).is_some()
            && tokens[tokens.len() - 1].text.len() == 1;
        let start =
            has_tip.then(|| drawing::drawn_past(tokens, self.margin(tokens, next)?)).flatten();
        let (written, drawn) = tokens.split_at(start.unwrap_or(tokens.len()));
        (drawn, written)
    }

    /// Whether the line opens with a board's row that has no spaces, as the lines around it do.
    pub(super) fn is_packed(&mut self, tokens: &[Token], text: &str, next: usize) -> bool {
        // The letters of a row may spell a title: `#G..O#`.
        let is_title =
            || !text.contains(['#', '.']) && self.lexicon.game_titled(text.trim()).is_some();
        let width = drawing::packed_row(tokens).filter(|_| !is_title());
        let above = std::mem::replace(&mut self.packed_above, width);
        // A row of a puzzle has no lower case, as a name has.
        let is_level_row = || !self.gatherer.has_block() && !text.contains(char::is_lowercase);
        if width.is_some() && is_level_row() && self.awaits_setup() {
            return true;
        }
        width.is_some_and(|width| {
            let below = drawing::packed_row(&self.peek(next));
            let slack = usize::from(text.contains('#') || text.contains("..")) * 2;
            [above, below].into_iter().flatten().any(|other| other.abs_diff(width) <= slack)
        })
    }

    /// Whether the last thing written is the title of a puzzle, whose start is drawn next.
    pub(super) fn awaits_setup(&self) -> bool {
        let outline = &self.gatherer.outline;
        let game = outline.context.game.as_ref().filter(|_| outline.next.follows_title);
        game.is_some_and(|game| game.engine().starts_from_diagram())
    }

    /// Takes so many lines as one diagram, and returns where the next line begins.
    pub(super) fn dollar_diagram(&mut self, mut start: usize, count: usize) -> usize {
        self.end_layout();
        let mut lines = Vec::new();
        for _ in 0..count {
            lines.push(self.peek(start));
            self.label(&lines[lines.len() - 1], "diagram", || "it begins with `$$`".to_owned());
            start += self.text_of_line(start).len() + 1;
        }
        self.add_diagram(&lines);
        self.gatherer.outline.next.follows_diagram = true;
        start
    }

    /// Keeps lines that are a whole diagram.
    pub(super) fn add_diagram(&mut self, lines: &[Vec<Token>]) {
        let Gatherer { found, outline, .. } = &mut self.gatherer;
        found.drawings.extend(diagram(lines, outline.context.section));
        found.is_bare = false;
    }

    pub(super) fn end_drawing(&mut self) {
        if self.builder.has_lines() {
            let (section, is_awaited) =
                (self.gatherer.outline.context.section, self.awaits_setup());
            let drawings = self.builder.finish(section, is_awaited);
            self.gatherer.outline.next.follows_diagram |= !drawings.is_empty();
            self.gatherer.found.is_bare &= drawings.is_empty();
            self.gatherer.found.drawings.extend(drawings);
        } else {
            self.builder = DiagramBuilder::default();
        }
    }

    /// Whether only white space separates a line from a diagram.
    pub(super) fn is_by_diagram(&self, start: usize, next: usize) -> bool {
        let above = self.gatherer.found.drawings.last().map(|drawing| drawing.span.end);
        let below = self.peek(next + usize::from(self.text_of_line(next).is_empty()));
        above.is_some_and(|end| {
            self.page
                .text
                .get(end..start)
                .is_some_and(|gap| gap.len() < 80 && gap.trim().is_empty())
        }) || !drawing::split(&below, false, 0..0).0.is_empty()
    }
}
