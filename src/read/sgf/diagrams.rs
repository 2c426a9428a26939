//! The diagrams in the text after a tree: Sensei's Library's `$$` lines, and GNU Go's board.

use crate::games::core::DiagramText;
use crate::record::Span;

/// Column letters in their order: `A B C D E F G H J`.
fn is_ruler(line: &str) -> bool {
    let letters: Vec<&str> = line.split_whitespace().collect();
    letters.len() > 1
        && letters.iter().all(|letter| letter.len() == 1)
        && letters[0].eq_ignore_ascii_case("a")
        && letters.is_sorted()
}

/// A row's number, and then its points.
fn is_row(line: &str) -> bool {
    let points = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    points.len() < line.trim_start().len()
        && points.trim_start_matches([' ', '\u{a0}', '(', '|']).starts_with(['.', '+', 'X', 'O'])
}

fn is_dollars(line: &str) -> bool {
    line.trim_start().starts_with("$$")
}

/// How many of these lines, from the first on, are a diagram.
fn length(lines: &[(&str, Span)]) -> usize {
    let count = |from: usize, is_part: fn(&str) -> bool| {
        lines[from..].iter().take_while(|(line, _)| is_part(line)).count()
    };
    if is_dollars(lines[0].0) {
        return Some(count(0, is_dollars)).filter(|length| *length > 1).unwrap_or(0);
    }
    let rows = if is_ruler(lines[0].0) { count(1, is_row) } else { 0 };
    let has_foot = lines.get(1 + rows).is_some_and(|(line, _)| is_ruler(line));
    if rows > 1 { 1 + rows + usize::from(has_foot) } else { 0 }
}

pub(crate) fn diagrams_in(text: &str, span: Span) -> Vec<DiagramText> {
    let mut start = span.start;
    let mut lines = Vec::new();
    for line in text[span].split('\n') {
        lines.push((line.trim_end(), start..start + line.trim_end().len()));
        start += line.len() + 1;
    }
    let (mut diagrams, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let drawn = &lines[at..at + length(&lines[at..])];
        at += drawn.len().max(1);
        let (lines, spans) =
            drawn.iter().map(|(line, span)| ((*line).to_owned(), span.clone())).unzip();
        diagrams.extend((!drawn.is_empty()).then_some(DiagramText { lines, spans }));
    }
    diagrams
}
