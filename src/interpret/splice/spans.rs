//! Where on the page an edit of a turn falls.

use crate::errata::Edit;
use crate::games::core::Syntax;
use crate::interpret::Judged;
use crate::record::{Span, Turn, difference, offset_in};
use crate::repair::Splice;

/// Where a new turn is written. Which place reads back as meant depends on the layout, so all are tried.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// Behind the turn before.
    Behind,
    /// In the place of the turn after.
    Ahead,
    /// In a row of their own.
    OwnRow,
}

/// Where a turn's text has these words.
pub(super) fn part_of(text: &str, words: &str) -> Option<Span> {
    let is_whole = |at: &usize| {
        !text[..*at].ends_with(char::is_alphanumeric)
            && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    };
    let at = text.match_indices(words).map(|(at, _)| at).find(is_whole).or(text.find(words))?;
    Some(at..at + words.len())
}

pub(super) fn splices_of(judged: &Judged, edit: &Edit, spacing: Spacing) -> Option<Vec<Splice>> {
    let (record, text) = (&judged.record, &judged.origin.page.text);
    let index = edit.turn.checked_sub(1)?;
    if edit.from.is_empty() {
        return insertion(judged, index, &edit.to, spacing).map(|splice| vec![splice]);
    }
    let Some(turn) = record.turns.get(index) else {
        let broken = record.broken.as_ref().filter(|broken| broken.text == edit.from)?;
        return Some(vec![(broken.span.clone()?, edit.to.clone())]);
    };
    let (written, part) = (turn.written(), part_of(turn.written(), &edit.from)?);
    let mut splices = Vec::new();
    for (old, new) in changes(&edit.from, &edit.to) {
        let old = part.start + old.start..part.start + old.end;
        let mut new = Some(new);
        let mut previous_end = None;
        for (at, fragment) in turn.fragments.iter().enumerate() {
            let next = turn.fragments.get(at + 1).map_or(written.len(), |next| next.offset);
            let end = fragment.offset + written.get(fragment.offset..next)?.trim_end().len();
            let (from, to) = (old.start.max(fragment.offset), old.end.min(end));
            if from > to || old.start > end {
                continue;
            }
            let mut span = within(
                text,
                &fragment.span,
                &written[fragment.offset..end],
                from - fragment.offset..to - fragment.offset,
            )?;
            // Spaces between words that are both changed go with them.
            if let Some(start) = previous_end.filter(|start| {
                text.get(*start..span.start)
                    .is_some_and(|gap| gap.chars().all(|c| c != '\n' && c.is_whitespace()))
            }) {
                span.start = start;
            }
            previous_end = Some(span.end);
            splices.push((span, new.take().unwrap_or_default()));
        }
        new.is_none().then_some(())?;
    }
    splices.retain(|(span, new)| !span.is_empty() || !new.is_empty());
    Some(splices)
}

/// The page's span for a part of a word, which the page may pad otherwise than the turn's text does.
fn within(text: &str, word: &Span, written: &str, part: Span) -> Option<Span> {
    let on_page = text.get(word.clone())?;
    if on_page.starts_with(written) {
        return Some(word.start + part.start..word.start + part.end);
    }
    let solid = |text: &str| text.chars().filter(|c| !c.is_whitespace()).count();
    let offsets: Vec<usize> = on_page
        .char_indices()
        .filter(|(_, c)| !c.is_whitespace())
        .map(|(at, _)| word.start + at)
        .collect();
    let offset =
        |at: usize| Some(offsets.get(solid(written.get(..at)?)).copied().unwrap_or(word.end));
    (offsets.len() == solid(written)).then_some(offset(part.start)?..offset(part.end)?)
}

/// The stretches of `from` that differ from `to`, with what replaces each. They are whole words,
/// since the words of a turn may stand far apart on the page.
fn changes(from: &str, to: &str) -> Vec<(Span, String)> {
    let [old, new] =
        [from, to].map(|text| text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>());
    let start = |index: usize| old.get(index).map_or(from.len(), |word| offset_in(from, word));
    let end = |index: usize| start(index) + old[index].len();
    let mut changes = Vec::new();
    let ops = difference::between(&old, &new);
    for op in ops.iter().filter(|op| op.tag() != similar::DiffTag::Equal) {
        let (gone, come) = (op.old_range(), &new[op.new_range()]);
        let paired = gone.len().min(come.len());
        changes.extend(
            gone.clone()
                .zip(come)
                .map(|(index, word)| (start(index)..end(index), (*word).to_owned())),
        );
        let (next, added) = (gone.start + paired, come[paired..].join(" "));
        changes.extend(match next.checked_sub(1) {
            Some(before) if next < gone.end => {
                Some((end(before)..end(gone.end - 1), String::new()))
            }
            None if next < gone.end => Some((0..start(gone.end), String::new())),
            _ if added.is_empty() => None,
            Some(before) if paired > 0 || next == old.len() => {
                Some((end(before)..end(before), format!(" {added}")))
            }
            _ => Some((start(next)..start(next), format!("{added} "))),
        });
    }
    changes
}

fn insertion(judged: &Judged, index: usize, new: &str, spacing: Spacing) -> Option<Splice> {
    let (turns, text) = (&judged.record.turns, &judged.origin.page.text);
    let gap = if judged.origin.syntax == Syntax::Pgn { " " } else { "   " };
    let ahead = turns.get(index).and_then(Turn::start);
    let behind = index
        .checked_sub(1)
        .and_then(|before| turns.get(before)?.fragments.last())
        .map(|last| last.span.end);
    let new = new.split("   ").collect::<Vec<_>>().join(gap);
    match spacing {
        Spacing::Ahead => ahead.map(|at| (at..at, format!("{new}{gap}"))),
        // Marks such as `!?` stay with their move.
        Spacing::Behind => behind
            .map(|at| at + text[at..].find(|c| !"!?".contains(c)).unwrap_or(0))
            .map(|at| (at..at, format!("{gap}{new}"))),
        Spacing::OwnRow => {
            let (behind, ahead) = (behind?, ahead?);
            let between = text.get(behind..ahead)?;
            let label = between
                .split_whitespace()
                .next_back()
                .filter(|label| label.starts_with(|c: char| c.is_ascii_digit()))?;
            let number: usize = label.trim_end_matches(['.', ')', ':']).parse().ok()?;
            let at = behind + between.rfind(label)?;
            let is_line_start =
                text[..at].rsplit('\n').next().is_some_and(|margin| margin.trim().is_empty());
            let last_label = text[..behind]
                .split_whitespace()
                .rev()
                .take(24)
                .find_map(|word| word.strip_suffix('.')?.parse::<usize>().ok());
            let number =
                if last_label.is_some_and(|last| last + 2 == number) { number - 1 } else { number };
            let is_whole_row =
                new.contains(gap) || index < 2 || turns[index - 2].line != turns[index - 1].line;
            is_whole_row.then(|| {
                (at..at, format!("{number}. {new}{}", if is_line_start { "\n" } else { " " }))
            })
        }
    }
}
