//! The text from which a record was read, with its fault marked.

use maud::{Markup, html};

use super::redact::is_local;
use crate::games::core::Syntax;
use crate::interpret::Judged;
use crate::record::{Source, Span};

/// The most bytes of an excerpt.
const LONGEST: usize = 6_000;
/// The same for a flawless game from a database, all of which the list of turns shows anyway.
const LONGEST_IF_PLAIN: usize = 1_000;
/// Longer lines are prose and may be wrapped. Shorter ones may be a diagram.
const WIDEST: usize = 110;

/// The record with its diagrams, and on a page the rest of their lines.
fn extent(Judged { record, origin, .. }: &Judged) -> Span {
    let text = &origin.page.text;
    let spans = record.diagrams.iter().flat_map(|diagram| &diagram.spans);
    let all =
        spans.fold(origin.span.clone(), |all, it| all.start.min(it.start)..all.end.max(it.end));
    let (start, end) = (text.floor_char_boundary(all.start), text.floor_char_boundary(all.end));
    if origin.syntax != Syntax::Page {
        return start..end;
    }
    let above = text.floor_char_boundary(start.saturating_sub(WIDEST));
    let below = text.floor_char_boundary(end + WIDEST);
    let start = match text[above..start].rfind('\n') {
        Some(at) => above + at + 1,
        None if above == 0 => 0,
        None => start,
    };
    let rest = text[end..below].find('\n').filter(|_| !text[..end].ends_with('\n'));
    start..end + rest.unwrap_or(0)
}

/// Moves each end that falls inside a word inwards, since half a mail address would not be redacted.
fn whole_words(text: &str, span: Span) -> Span {
    let is_inner = |c: char| is_local(c) || c == '@';
    let (start, mut part) = (span.start, &text[span.clone()]);
    if text[span.end..].starts_with(is_inner) {
        part = part.trim_end_matches(is_inner);
    }
    let end = start + part.len();
    if text[..start].ends_with(is_inner) {
        part = part.trim_start_matches(is_inner);
    }
    end - part.len()..end
}

pub(super) fn excerpt(judged: &Judged) -> Markup {
    let published = judged.as_published();
    let (text, verdict) = (&published.origin.page.text, &published.replay.verdict);
    let all = extent(published);
    let doubt = verdict.fault.iter().chain(&verdict.warnings).find_map(|it| it.span.clone());
    let is_plain = published.origin.syntax != Syntax::Page && doubt.is_none();
    let most = if is_plain { LONGEST_IF_PLAIN } else { LONGEST };
    let start = doubt.map_or(0, |span| span.start.saturating_sub(most / 2));
    let start = text.ceil_char_boundary(start.min(all.end.saturating_sub(most)).max(all.start));
    let cut = start..text.floor_char_boundary(all.end.min(start + most)).max(start);
    let shown = whole_words(text, cut.clone());
    let within = |at: usize| text.floor_char_boundary(at.clamp(shown.start, shown.end));
    let fault = verdict.fault.as_ref().and_then(|fault| fault.span.clone()).unwrap_or_default();
    let (from, to) = (within(fault.start), within(fault.end.max(fault.start)));
    let wraps = text[shown.clone()].lines().any(|line| line.len() > WIDEST);
    let Source { path, lines: [first, last], .. } = &verdict.source;
    html! {
        details.source open[verdict.is_wrong() || judged.game.is_none()] {
            summary { "Source: " (path) @if first == last { ", line " (first) } @else { ", lines " (first) " to " (last) } }
            pre.wraps[wraps] tabindex="0" {
                @if cut.start > all.start { "… " }
                (text[shown.start..from]) @if from < to { mark { (text[from..to]) } } (text[to..shown.end].trim_end())
                @if cut.end < all.end { " …" }
            }
        }
    }
}
