//! Gathers drawn lines into diagrams.

use super::PageDiagram;
use super::drawing::{MAX_LINES, ruler_length};
use super::line::{Token, extent, gap, laid_out};
use crate::board::is_ruler;
use crate::games::core::DiagramText;
use crate::record::Span;

/// The drawn lines that are being gathered.
#[derive(Default)]
pub(super) struct DiagramBuilder<'a> {
    lines: Vec<Vec<Token<'a>>>,
    /// The lines since the last blank one.
    unbroken: usize,
    blanks: usize,
    /// Where blank lines have cut what may be one board, or several.
    cuts: Vec<usize>,
    /// Whether a ruler stands below some rows, so that the next one begins another board.
    has_foot: bool,
}

/// How many more rows would make these lines a square board. None if the rows differ in width, or
/// are too many already.
fn room_for_rows(lines: &[Vec<Token>]) -> Option<usize> {
    let cells = |line: &Vec<Token>| {
        line.iter()
            .filter(|token| token.text.len() == 1 && !token.is_digits())
            .filter(|token| !matches!(token.text, "|" | "/" | "\\"))
            .count()
    };
    let widths: Vec<usize> =
        lines.iter().filter(|line| is_row(line)).map(cells).filter(|width| *width > 0).collect();
    let width = *widths.first()?;
    width.checked_sub(widths.len()).filter(|_| widths.iter().all(|other| *other == width))
}

fn is_row(line: &[Token]) -> bool {
    line.first().is_some_and(|first| !is_ruler(&laid_out(line, first.x)))
}

/// The diagram of some drawn lines.
pub(super) fn diagram(lines: &[Vec<Token>], section: usize) -> Option<PageDiagram> {
    let lines = || lines.iter().filter(|line| !line.is_empty());
    let left = lines().map(|line| line[0].x).min()?;
    let spans: Vec<_> = lines().map(|line| extent(line)).collect();
    let span = spans.first()?.start..spans.last()?.end;
    let lines = lines().map(|line| laid_out(line, left)).collect();
    Some(PageDiagram { figure: DiagramText { lines, spans }, span, section })
}

impl<'a> DiagramBuilder<'a> {
    pub fn add(&mut self, tokens: &[Token<'a>]) {
        if self.lines.len() <= MAX_LINES {
            if ruler_length(tokens) > 0 {
                self.cuts.extend(self.has_foot.then_some(self.lines.len()));
                self.has_foot = !self.has_foot && self.lines.len() > 3;
            }
            self.lines.push(tokens.to_vec());
        }
        self.unbroken += 1;
        self.blanks = 0;
    }

    /// Notes a blank line or a rule, and says whether the drawing may go on after it. A ruler or
    /// the tip of a triangle may stand apart, but a whole board is followed by something new.
    pub fn goes_on_after_blank(&mut self) -> bool {
        self.blanks += 1;
        if self.blanks > 1 || std::mem::take(&mut self.unbroken) < 3 {
            return self.blanks == 1;
        }
        self.cuts.push(self.lines.len());
        room_for_rows(&self.lines).is_some_and(|rows| rows > 0)
    }

    /// Takes the heads of columns out of the last line or two: the letters that stand right of
    /// `left`, where a record's numbers begin, and well apart from each other.
    pub fn take_heads(&mut self, left: usize, before: usize) -> Vec<Token<'a>> {
        let is_initial = |token: &Token| token.text.chars().all(char::is_alphabetic);
        for line in self
            .lines
            .iter_mut()
            .rev()
            .filter(|line| line.first().is_some_and(|token| token.start < before))
            .take(3)
        {
            let start = line.partition_point(|token| token.x < left);
            let heads = &line[start..];
            let is_apart = heads.windows(2).all(|pair| gap(&pair[0], &pair[1]) >= 2);
            if heads.len() >= 2 && heads.len() % 2 == 0 && is_apart && heads.iter().all(is_initial)
            {
                return line.split_off(start);
            }
            // Heads stand over the moves, and not over a drawing's lower rows.
            if heads.len() > 2 {
                break;
            }
        }
        Vec::new()
    }

    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    pub fn has_lines(&self) -> bool {
        !self.lines.is_empty()
    }

    /// The columns that the last line fills, if no blank line has followed it.
    pub fn columns(&self) -> Span {
        let last = self.lines.last().filter(|_| self.blanks == 0).map_or(&[][..], Vec::as_slice);
        last.first()
            .zip(last.last())
            .map_or(0..0, |(first, last)| first.x.saturating_sub(2)..last.end_x() + 2)
    }

    /// The column at which the lines begin.
    pub fn left(&self) -> Option<usize> {
        self.lines.iter().filter_map(|line| Some(line.first()?.x)).min()
    }

    /// The diagrams among the gathered lines. Where one `is_awaited`, even a single row is one.
    pub fn finish(&mut self, section: usize, is_awaited: bool) -> Vec<PageDiagram> {
        let Self { lines, mut cuts, .. } = std::mem::take(self);
        if !cuts.is_empty() && room_for_rows(&lines) == Some(0) {
            cuts.clear();
        }
        let is_board = |lines: &&[Vec<Token>]| {
            let glyphs = |line: &Vec<Token>| line.iter().map(|it| it.text.chars().count()).sum();
            let rows: Vec<usize> = lines.iter().filter(|line| is_row(line)).map(glyphs).collect();
            let has_empty_cell =
                lines.iter().flatten().any(|token| token.text.contains(['.', '#', '+', '-']));
            let is_spaced = lines.iter().all(|line| line.is_empty() || line.len() > 2);
            // Bullets, or the word `Move` before each number.
            let is_margin = lines
                .windows(2)
                .all(|pair| matches!((&pair[0][..], &pair[1][..]), ([a], [b]) if a.text == b.text));
            let is_plain = rows.len() >= 2
                && !is_margin
                && rows.iter().sum::<usize>() >= 6
                && (has_empty_cell || is_spaced || rows.len() > 4);
            lines.len() <= MAX_LINES && (is_plain || is_awaited && !rows.is_empty())
        };
        let edges = [&[0], &cuts[..], &[lines.len()]].concat();
        let parts = edges.windows(2).map(|edge| &lines[edge[0]..edge[1]]);
        parts.filter(is_board).filter_map(|lines| diagram(lines, section)).collect()
    }
}
