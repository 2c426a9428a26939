//! Gives a judged record what its page says around the rows. Comments and tags can change how some
//! games are read, so this comes after the verdict.

use super::Judged;
use crate::input::Page;
use crate::read::draft::Paragraph;
use crate::read::page::as_comment;
use crate::read::pgn::CHESS;
use crate::record::Notes;

/// Makes tags of the caption of a game of chess, where the record does not say the same itself.
pub(super) fn add_caption(judged: &mut Judged, caption: &[(&'static str, String)]) {
    let record = &mut judged.record;
    if caption.is_empty() || record.game.as_deref() != Some(CHESS) {
        return;
    }
    let has_players = record.players.iter().any(|name| !name.is_empty())
        || ["White", "Black", "Players"].iter().any(|tag| record.tags.get(tag).is_some());
    for (tag, value) in caption {
        if record.tags.get(tag).is_none() && !(has_players && matches!(*tag, "White" | "Black")) {
            record.tags.insert(*tag, value);
            judged.replay.verdict.tags.insert(*tag, value);
        }
    }
}

/// Makes each paragraph a comment on the turn before it, or in an unknown game on the row.
pub(super) fn add_prose(Judged { record, game, origin, .. }: &mut Judged, prose: &[Paragraph]) {
    if prose.is_empty() {
        return;
    }
    let turns = record.turns.iter_mut().map(|turn| (turn.start(), &mut turn.notes));
    let rows = record.rows.iter_mut().zip(0..).map(|(row, at)| (Some(at), &mut row.notes));
    let mut later = turns.chain(rows).peekable();
    let mut last: Option<&mut Notes> = None;
    for paragraph in prose {
        let place = if game.is_some() { paragraph.span.start } else { paragraph.rows_above };
        while let Some((_, notes)) = later.next_if(|(own, _)| *own < Some(place)) {
            last = Some(notes);
        }
        let comments = last.as_mut().map_or(&mut record.comments, |notes| &mut notes.comments);
        let at = comments.len().saturating_sub(usize::from(paragraph.leads_to_note));
        comments.splice(at..at, comment(&origin.page, paragraph));
    }
}

fn comment(page: &Page, paragraph: &Paragraph) -> Option<String> {
    // In a comment, `[%roll 5]` would be played.
    let text = as_comment(&page.text[paragraph.span.clone()]).replace("[%", "[ %");
    text.contains(char::is_alphanumeric).then_some(text)
}
