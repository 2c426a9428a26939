//! Applies edits to the text of a record, and reads the result as a user's file would be read.

use std::sync::Arc;

use super::assemble::{Setting, assemble, turns_before};
use super::draft::Draft;
use super::{Found, Reader, Syntax, locate, page, pgn};
use crate::errata::Edit;
use crate::games::Catalogue;
use crate::input::Page;
use crate::record::{Place, Record, Span, Turn};

/// Text to put in place of a span of a page.
pub(crate) type Splice = (Span, String);

/// A record with edits applied.
pub(crate) struct Patched {
    /// Its spans still refer to the page as it was published.
    pub found: Found,
    /// Ascending.
    pub splices: Vec<Splice>,
}

/// Where new turns are put: layouts differ in what they take for the next turn.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// Behind the turn before.
    Behind,
    /// In the place of the turn after.
    Ahead,
    /// In a row of their own.
    OwnRow,
}

/// The record as it reads once its text is edited; none if the edits do not fit it.
pub(crate) fn patched(found: &Found, edits: &[Edit]) -> Option<Patched> {
    if found.origin.syntax == Syntax::Json {
        return patched_json(found, edits);
    }
    let inserts = edits.iter().any(|edit| edit.from.is_empty());
    let spacings = if inserts {
        &[Spacing::OwnRow, Spacing::Behind, Spacing::Ahead][..]
    } else {
        &[Spacing::Behind]
    };
    let mut attempts = spacings.iter().filter_map(|spacing| {
        let mut splices = Vec::new();
        for edit in edits {
            splices.extend(splices_of(found, edit, *spacing)?);
        }
        splices.sort_by_key(|(span, _)| (span.start, span.end));
        splices.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start).then_some(())?;
        let record = reread(found, &splices)?;
        Some(Patched {
            found: Found {
                record,
                errata: None,
                game: found.game.clone(),
                origin: found.origin.clone(),
            },
            splices,
        })
    });
    if !inserts {
        return attempts.next();
    }
    attempts.min_by_key(|attempt| {
        let verdict = attempt.found.replay().verdict;
        (
            verdict.status != crate::record::Status::Legal,
            verdict.has_mismatch(),
            verdict.warnings.len(),
        )
    })
}

/// The record as it reads under another game.
pub(crate) fn reread_as(found: &Found, game: &Arc<crate::games::Game>) -> Option<Found> {
    let mut other = Found { game: Some(Arc::clone(game)), ..found.clone() };
    match found.origin.syntax {
        Syntax::Json => super::json::cut_rows(&mut other.record, game),
        _ => other.record = Record { diagrams: Vec::new(), ..reread(&other, &[])? },
    }
    Some(other)
}

/// Where a turn's text has these words.
fn part_of(text: &str, words: &str) -> Option<Span> {
    let is_whole = |at: &usize| {
        !text[..*at].ends_with(char::is_alphanumeric)
            && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    };
    let at = text.match_indices(words).map(|(at, _)| at).find(is_whole).or(text.find(words))?;
    Some(at..at + words.len())
}

fn splices_of(found: &Found, edit: &Edit, spacing: Spacing) -> Option<Vec<Splice>> {
    let (record, text) = (&found.record, &found.origin.page.text);
    let index = edit.turn.checked_sub(1)?;
    if edit.from.is_empty() {
        return insertion(found, index, &edit.to, spacing).map(|splice| vec![splice]);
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
    let start = |index: usize| {
        old.get(index).map_or(from.len(), |word| word.as_ptr().addr() - from.as_ptr().addr())
    };
    let end = |index: usize| start(index) + old[index].len();
    let mut changes = Vec::new();
    let ops = similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new);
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

fn insertion(found: &Found, index: usize, new: &str, spacing: Spacing) -> Option<Splice> {
    let (turns, text) = (&found.record.turns, &found.origin.page.text);
    let gap = if found.origin.syntax == Syntax::Pgn { " " } else { "   " };
    let ahead =
        turns.get(index).and_then(|turn| turn.fragments.first()).map(|first| first.span.start);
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

/// Reads the record's lines again with the splices in them.
fn reread(found: &Found, splices: &[Splice]) -> Option<Record> {
    let (origin, old, game) = (&found.origin, &found.record, found.game.as_ref()?);
    let whole = &origin.page.text;
    let mut span = origin.span.clone();
    if origin.syntax == Syntax::Page {
        span.start = whole[..span.start].rfind('\n').map_or(0, |at| at + 1);
    }
    let (mut text, mut copied) = (String::new(), span.start);
    // Where each stretch of the new text begins, and the page's span that it stands for.
    let mut stretches: Vec<(usize, Span)> = Vec::new();
    for (cut, new) in splices.iter().cloned().chain([(span.end..span.end, String::new())]) {
        stretches.push((text.len(), copied..cut.start));
        text.push_str(whole.get(copied..cut.start)?);
        stretches.push((text.len(), cut.clone()));
        text.push_str(&new);
        copied = cut.end;
    }
    let original = |offset: usize| {
        let (start, span) =
            &stretches[stretches.partition_point(|(start, _)| *start <= offset) - 1];
        whole.floor_char_boundary((span.start + offset - start).min(span.end))
    };
    let mut page = Page::from_lines(text.as_bytes(), Place { line: 1, column: 1 }, 0);
    page.title = Some(game.title().to_owned());
    let mut draft = same_record(old, drafts(&page, origin.syntax), &original)?;
    draft.sheet.figures = old
        .diagrams
        .iter()
        .map(|diagram| crate::games::core::Figure {
            lines: diagram.text.clone(),
            spans: Vec::new(),
        })
        .collect();
    draft.record.tags = old.tags.clone();
    let mut record = assemble(&draft, Some(game), Setting { syntax: origin.syntax, start: None });
    record.setup =
        if game.engine().starts_from_diagram() { old.setup.clone() } else { record.setup };
    locate::locate(&mut record, &origin.page, &original);
    record
        .warnings
        .extend(old.warnings.iter().filter(|warning| warning.rule.contains("diagram")).cloned());
    record.diagrams = old.diagrams.clone();
    for index in 0..record.diagrams.len() {
        let next = record.diagrams[index]
            .after_turn
            .and_then(|turn| old.turns.get(turn)?.fragments.first());
        record.diagrams[index].after_turn =
            Some(next.map_or(record.turns.len(), |next| turns_before(&record, next.span.start)));
    }
    Some(Record { source: old.source.clone(), game_source: old.game_source, ..record })
}

fn drafts(page: &Page, syntax: Syntax) -> Vec<Draft> {
    struct AnyTitle<'a>(&'a Page, Reader<'a>);
    impl page::Names for AnyTitle<'_> {
        fn is_title(&self, line: &str) -> bool {
            self.0.title.as_deref() == Some(line) || self.1.is_title(line)
        }
        fn starts_from_diagram(&self, title: &str) -> bool {
            self.1.starts_from_diagram(title)
        }

        fn is_whole_title(&self, line: &str) -> bool {
            self.is_title(line)
        }

        fn ends_a_title(&self, _word: &str) -> bool {
            false
        }
    }
    static BUILT_IN: std::sync::LazyLock<Catalogue> = std::sync::LazyLock::new(Catalogue::built_in);
    match syntax {
        Syntax::Page => page::scan(page, &AnyTitle(page, Reader::new(&BUILT_IN, "")))
            .records
            .into_iter()
            .map(|finding| finding.draft)
            .collect(),
        _ => pgn::drafts(page, 0..page.text.len()),
    }
}

/// The rows of a text that is one record of a game and nothing else.
pub(super) fn rows_of(
    text: &str,
    game: &crate::games::Game,
) -> Option<Vec<crate::games::core::Row>> {
    let mut page = Page::from_lines(text.as_bytes(), Place { line: 1, column: 1 }, 0);
    page.title = Some(game.title().to_owned());
    <[Draft; 1]>::try_from(drafts(&page, Syntax::Page)).ok().map(|[draft]| draft.sheet.rows)
}

/// Of records that share their lines, the one that begins where the old one did.
fn same_record(
    old: &Record,
    drafts: Vec<Draft>,
    original: &dyn Fn(usize) -> usize,
) -> Option<Draft> {
    let start = old
        .turns
        .first()
        .and_then(|turn| turn.fragments.first())
        .map_or(0, |first| first.span.start);
    drafts.into_iter().min_by_key(|draft| {
        draft
            .sheet
            .words()
            .next()
            .map_or(usize::MAX, |word| original(word.span.start).abs_diff(start))
    })
}

/// A JSON record has its turns apart already, so the edited ones are written anew.
fn patched_json(found: &Found, edits: &[Edit]) -> Option<Patched> {
    let (mut record, mut splices) = (found.record.clone(), Vec::new());
    let to_json = |turn: &Turn| serde_json::to_string(turn).ok();
    let mut edits: Vec<&Edit> = edits.iter().collect();
    edits.sort_by_key(|edit| std::cmp::Reverse(edit.turn));
    for edit in edits {
        let (index, count) = (edit.turn.checked_sub(1)?, record.turns.len());
        let span_of =
            |index: usize| Some(found.record.turns.get(index)?.fragments.first()?.span.clone());
        if edit.from.is_empty() {
            let new: Vec<Turn> = edit.to.split("   ").map(Turn::from_text).collect();
            let json = new.iter().map(to_json).collect::<Option<Vec<_>>>()?.join(",");
            splices.push(match span_of(index) {
                Some(span) => (span.start..span.start, format!("{json},")),
                None => span_of(index.checked_sub(1)?)
                    .map(|span| (span.end..span.end, format!(",{json}")))?,
            });
            record.turns.splice(index.min(count)..index.min(count), new);
        } else {
            let turn = record.turns.get_mut(index)?;
            let mut text = turn.written().to_owned();
            text.replace_range(part_of(&text, &edit.from)?, &edit.to);
            (turn.actions, turn.text) = (None, Some(text));
            splices.retain(|(span, _)| Some(span) != span_of(index).as_ref());
            if turn.written().trim().is_empty() {
                let span = span_of(index)?;
                splices.push((
                    span_of(index + 1)
                        .map(|next| span.start..next.start)
                        .or_else(|| Some(span_of(index.checked_sub(1)?)?.end..span.end))?,
                    String::new(),
                ));
                record.turns.remove(index);
            } else {
                splices.push((span_of(index)?, to_json(turn)?));
            }
        }
    }
    let is_fixed = |diagram: &crate::record::Diagram| diagram.after_turn.is_some();
    let moves_diagrams =
        record.turns.len() != found.record.turns.len() && record.diagrams.iter().any(is_fixed);
    splices.sort_by_key(|(span, _)| (span.start, span.end));
    let is_apart = splices.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start);
    let found = Found {
        record,
        errata: None,
        game: found.game.as_ref().map(Arc::clone),
        origin: found.origin.clone(),
    };
    (is_apart && !moves_diagrams).then_some(Patched { found, splices })
}
