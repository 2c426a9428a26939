//! Reads a record a second time: with changes in its text, or as another game.

use std::sync::Arc;

use super::assemble::{self, Setting, assemble, turns_before};
use super::draft::Draft;
use super::{Found, Reader, Splice, Syntax, locate, page, pgn};
use crate::games::core::{DiagramText, Row};
use crate::games::{Catalogue, Game};
use crate::input::Page;
use crate::record::{Place, Record, Span};

/// The record as it reads under another game.
pub(crate) fn reread_as(found: &Found, game: &Arc<Game>) -> Option<Found> {
    let mut other = Found { game: Some(Arc::clone(game)), ..found.clone() };
    match found.origin.syntax {
        Syntax::Json => super::json::cut_rows(&mut other.record, game),
        _ => other.record = Record { diagrams: Vec::new(), ..reread(&other, &[])? },
    }
    Some(other)
}

/// Reads the record's lines again with the splices in them.
pub(super) fn reread(found: &Found, splices: &[Splice]) -> Option<Record> {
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
    draft.sheet.figures = old.diagrams.iter().map(DiagramText::from).collect();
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
        // Who starts where may have changed, and with it what the glyphs mean.
        let (again, _) =
            assemble::diagram(&DiagramText::from(&old.diagrams[index]), Some(game), &record);
        record.diagrams[index].position = again.position;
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
pub(super) fn rows_of(text: &str, game: &Game) -> Option<Vec<Row>> {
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
