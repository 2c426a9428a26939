//! Reads a record a second time: with changes in its text, or as another game.

use std::sync::Arc;

use super::assemble::{assemble, read_diagram, turns_before};
use super::sgf::Found;
use super::{Interpreter, Judged, locate, numbering, stated};
use crate::games::core::{DiagramText, Row, Syntax, Word};
use crate::games::{Catalogue, Game};
use crate::input::Page;
use crate::read::{Draft, page, pgn, too_many_turns};
use crate::record::{Fault, MAX_TURNS, Place, Record, Span, WrittenRow};
use crate::repair::Splice;

/// The record as it reads under another game, without its diagrams if it stands on a page.
pub(crate) fn reread_as(judged: &Judged, game: &Arc<Game>) -> Option<Judged> {
    let mut other = Judged { game: Some(Arc::clone(game)), ..judged.clone() };
    if judged.origin.syntax == Syntax::Json {
        split_rows(&mut other.record, game, &judged.origin.catalogue).ok()?;
        return Some(Judged::new(other.record, other.game, other.origin));
    }
    other.record.diagrams.clear();
    reread(&other, &[])
}

/// Reads the record's lines again with the splices in them.
pub(super) fn reread(judged: &Judged, splices: &[Splice]) -> Option<Judged> {
    let (origin, old, game) = (&judged.origin, &judged.record, judged.game.as_deref()?);
    let (whole, mut span) = (&origin.page.text, origin.span.clone());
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
    if origin.syntax == Syntax::Sgf {
        let complete = |record: &mut Record| {
            (record.source, record.game_source) = (old.source.clone(), old.game_source);
            locate::locate(record, &origin.page, &original);
        };
        let (record, replay) = Found::at(&text, 0).judge(Some(game), &complete).ok()?;
        return Some(Judged { record, replay, errata: None, ..judged.clone() });
    }
    // Of records that share their lines, the one that begins where the old one did.
    let start_of = |turn: usize| old.turns.get(turn)?.start();
    let mut draft = drafts(&text, whole, origin.syntax, game, &origin.catalogue)
        .into_iter()
        .min_by_key(|draft| {
            let first = draft.sheet.words().next().map(|word| original(word.span.start));
            first.map_or(usize::MAX, |first| first.abs_diff(start_of(0).unwrap_or(0)))
        })?;
    draft.sheet.figures = old.diagrams.iter().map(DiagramText::from).collect();
    draft.record.tags = old.tags.clone();
    if game.engine().starts_from_diagram() {
        draft.record.setup.clone_from(&old.setup);
    }
    let (mut record, skips) = assemble(&draft, Some(game));
    (record.source, record.game_source) = (old.source.clone(), old.game_source);
    stated::check_ply_count(&mut record, game, &text, &draft.span);
    locate::locate(&mut record, &origin.page, &original);
    for (mut diagram, figure) in old.diagrams.iter().cloned().zip(&draft.sheet.figures) {
        // Who starts where may have changed, and with it what the glyphs mean.
        diagram.position = read_diagram(figure, Some(game), &record).0.position;
        let next = diagram.after_turn.and_then(start_of);
        diagram.after_turn = Some(next.map_or(record.turns.len(), |at| turns_before(&record, at)));
        let is_its = |warning: &&Fault| warning.span.as_ref() == diagram.spans.first();
        record.warnings.extend(old.warnings.iter().filter(is_its).cloned());
        record.diagrams.push(diagram);
    }
    let mut replay = numbering::replay(Some(game), &mut record, skips);
    stated::orient_diagrams(Some(game), &mut record, &mut replay);
    Some(Judged { record, game: judged.game.clone(), origin: origin.clone(), replay, errata: None })
}

/// The records of a text that stands under a game's title, and is cut from `whole`.
fn drafts(
    text: &str,
    whole: &str,
    syntax: Syntax,
    game: &Game,
    catalogue: &Catalogue,
) -> Vec<Draft> {
    let mut page = Page::from_lines(text.as_bytes(), Place { line: 1, column: 1 }, 0);
    if syntax == Syntax::Pgn {
        return pgn::drafts(&page, 0..page.text.len());
    }
    (page.title, page.is_from_book) = (Some(game.title().to_owned()), page::is_transcribed(whole));
    let records = page::scan(&page, &Interpreter::new(catalogue, "")).records;
    records.into_iter().map(|mut record| std::mem::take(record.unpack())).collect()
}

/// Makes turns of the rows of a stored record, whose game was unknown when it was written. The
/// error names a limit that the rows exceed.
pub(super) fn split_rows(
    record: &mut Record,
    game: &Game,
    catalogue: &Catalogue,
) -> Result<(), String> {
    if record.rows.is_empty() || !record.turns.is_empty() {
        return Ok(());
    }
    let line = |row: &WrittenRow| {
        format!("{} {}\n", row.number.map(|it| format!("{it}.")).unwrap_or_default(), row.text)
    };
    let word = |text: &str| Word::due(text.to_owned());
    let words = |row: &WrittenRow| {
        let words = row.text.split_whitespace().map(word).collect();
        Row { number: row.number, resumes: false, words }
    };
    let text: String = record.rows.iter().map(line).collect();
    let mut draft = Draft { record: record.clone(), ..Draft::default() };
    draft.sheet.syntax = Syntax::Json;
    draft.sheet.rows = match <[_; 1]>::try_from(drafts(&text, "", Syntax::Page, game, catalogue)) {
        Ok([Draft { refusal: Some(limit), .. }]) => return Err(limit),
        Ok([scanned]) => scanned.sheet.rows,
        Err(_) => record.rows.iter().map(words).collect(),
    };
    *record = Record { players: record.players.clone(), ..assemble(&draft, Some(game)).0 };
    record.turns.iter_mut().for_each(|turn| turn.fragments.clear());
    let line = record.found_at().lines[0];
    for fault in record.warnings.iter_mut().chain(&mut record.broken) {
        if fault.span.take().is_some() {
            (fault.line, fault.column) = (line, 1);
        }
    }
    let read = |diagram| read_diagram(&DiagramText::from(diagram), Some(game), record).0;
    record.diagrams = record.diagrams.iter().map(read).collect();
    if record.turns.len() > MAX_TURNS { Err(too_many_turns()) } else { Ok(()) }
}
