//! Faults, differing diagrams and warnings, shown in the user's text as rustc would.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::advice::edits_in_words;
use super::board::Painter;
use super::plain;
use crate::games::RulesError;
use crate::games::core::counted;
use crate::interpret::Judged;
use crate::record::{
    DiagramStatus, DiagramVerdict, ErrataState, Fault, Likely, Source, Span, Status, Verdict, rule,
};

/// How much of a long line is shown on each side of a fault, in bytes.
const CONTEXT: usize = 120;
/// A record's further warnings are only counted.
const MAX_WARNINGS: usize = 20;

/// One message with its excerpt.
struct Diagnostic<'a> {
    level: Level<'static>,
    rule: &'a str,
    title: String,
    path: &'a str,
    line: usize,
    column: usize,
    /// The text, the span in it, and what to write under the span.
    excerpt: Option<(&'a str, Span, &'a str)>,
    footers: Vec<(Level<'static>, String)>,
    board: Vec<String>,
}

/// The line around a span, cut down if it is long and made harmless, and the span within it.
fn excerpt(text: &str, span: &Span) -> (String, Span) {
    let start = text.floor_char_boundary(span.start);
    let from = text.ceil_char_boundary(start.saturating_sub(CONTEXT));
    let to = text.floor_char_boundary(span.end.clamp(start, start + 2 * CONTEXT) + CONTEXT);
    let from = text[from..start].rfind('\n').map_or(from, |at| from + at + 1);
    let to = text[start..to].find('\n').map_or(to, |at| start + at);
    let end = text.floor_char_boundary(span.end.clamp(start, to));
    let shown = |part: &str| part.chars().map(plain::picture).collect::<String>();
    let mut line =
        if from == 0 || text[..from].ends_with('\n') { String::new() } else { "...".to_owned() };
    line.push_str(&shown(&text[from..start]));
    let begin = line.len();
    line.push_str(&shown(&text[start..end]));
    let marked = begin..line.len();
    line.push_str(shown(&text[end..to]).trim_end());
    if to < text.len() && !text[to..].starts_with('\n') {
        line.push_str("...");
    }
    (line, marked)
}

impl<'a> Diagnostic<'a> {
    fn new(
        level: Level<'static>,
        rule: &'a str,
        title: String,
        path: &'a str,
        line: usize,
    ) -> Self {
        let (excerpt, footers, board) = Default::default();
        Self { level, rule, title, path, line, column: 1, excerpt, footers, board }
    }

    fn render(self, colour: bool) -> String {
        let clean = |text: &str| plain::line(text).into_owned();
        let title = self.level.primary_title(clean(&self.title)).id(clean(self.rule));
        let origin = Origin::path(clean(self.path)).line(self.line).char_column(self.column);
        let mut group = Group::with_title(title).element(origin);
        if let Some((text, span, label)) = self.excerpt {
            let (line, span) = excerpt(text, &span);
            let annotation = AnnotationKind::Primary
                .span(span)
                .label(Some(clean(label)).filter(|label| !label.is_empty()));
            group = group.element(
                Snippet::source(line)
                    .line_start(self.line.min(u32::MAX as usize))
                    .annotation(annotation),
            );
        }
        let group = group
            .elements(self.footers.into_iter().map(|(level, text)| level.message(clean(&text))));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let rendered = renderer.term_width(400).render(&[group]);
        // The excerpt is decoded text, whose columns are not the file's. So it has no path, and the
        // line on which the renderer would give one is dropped.
        let is_empty_head =
            |line: &str| anstream::adapter::strip_str(line).to_string().trim() == ":::";
        let mut out: String = rendered
            .lines()
            .filter(|line| !is_empty_head(line))
            .flat_map(|line| [line, "\n"])
            .collect();
        if !self.board.is_empty() {
            out.push('\n');
            self.board.iter().for_each(|line| {
                out.extend([if line.is_empty() { "" } else { "    " }, line, "\n"])
            });
        }
        out + "\n"
    }
}

/// A mistake in a rule file or in errata.
pub(crate) fn rules_error(error: &RulesError) -> String {
    let before = error.text.get(..error.span.start).and_then(|before| before.rsplit('\n').next());
    let (text, title) = (error.text.replace('\r', " "), error.message.clone());
    let mut diagnostic =
        Diagnostic::new(Level::ERROR, rule::RULE_FILE.id(), title, &error.file, error.line());
    diagnostic.column += before.map_or(0, |line| line.chars().count());
    diagnostic.excerpt = Some((&text, error.span.clone(), ""));
    diagnostic.render(true)
}

/// Writes what there is to say about one record.
pub(crate) struct Reporter<'a> {
    pub judged: &'a Judged,
    pub colour: bool,
}

impl<'a> Reporter<'a> {
    fn verdict(&self) -> &'a Verdict {
        &self.judged.replay.verdict
    }

    /// The fault, the differing diagrams, and the warnings. `help` goes with the first of them.
    pub fn all(&self, help: Option<String>) -> String {
        let help = help.map(|help| (Level::HELP, help)).into_iter().collect();
        let mut out = match self.judged.errata.as_deref() {
            Some(errata) if errata.state == ErrataState::Corrected => {
                let note = format!("the errata correct it with {}", edits_in_words(&errata.edits));
                let published = Reporter { judged: &errata.published, ..*self };
                published.noted("corrected", [&note, &errata.note])
                    + &self.errors(Level::ERROR, help, true)
            }
            Some(errata) => self.noted(
                "known",
                ["the errata know this fault, and have no correction", &errata.note],
            ),
            None => self.errors(Level::ERROR, help, true),
        };
        out.extend(
            self.verdict().likely.iter().map(|likely| self.of_likely(likely).render(self.colour)),
        );
        let warnings = &self.verdict().warnings;
        for (warning, number) in warnings.iter().take(MAX_WARNINGS).zip(1..) {
            let mut diagnostic = self.of_fault(Level::WARNING, warning);
            if number == MAX_WARNINGS && warnings.len() > number {
                diagnostic.footers.push((
                    Level::NOTE,
                    format!("the record has {}", counted(warnings.len() - number, "more warning")),
                ));
            }
            out += &diagnostic.render(self.colour);
        }
        out
    }

    /// The errors at the level of a note with this name, above our remark and that of the errata.
    fn noted(&self, name: &'static str, notes: [&str; 2]) -> String {
        let notes = notes.into_iter().filter(|note| !note.is_empty());
        let footers = notes.map(|note| (Level::NOTE, note.to_owned())).collect();
        self.errors(Level::NOTE.with_name(Some(name)), footers, false)
    }

    /// The diagrams that differ and the fault, with the footers under the first.
    pub fn errors(
        &self,
        level: Level<'static>,
        mut footers: Vec<(Level<'static>, String)>,
        with_boards: bool,
    ) -> String {
        let differing = self
            .verdict()
            .diagrams
            .iter()
            .filter(|diagram| diagram.status == DiagramStatus::Mismatch);
        let mismatches = differing.map(|diagram| self.of_mismatch(level.clone(), diagram));
        let fault = self.verdict().fault.iter().map(|fault| Diagnostic {
            board: self.before(fault).unwrap_or_default(),
            ..self.of_fault(level.clone(), fault)
        });
        let render = |mut diagnostic: Diagnostic| {
            diagnostic.footers.append(&mut footers);
            diagnostic.board.retain(|_| with_boards);
            diagnostic.render(self.colour)
        };
        mismatches.chain(fault).map(render).collect()
    }

    fn diagnostic(&self, level: Level<'static>, rule: &'a str, title: String) -> Diagnostic<'a> {
        let source = &self.verdict().source;
        let post = whereabouts(source).into_iter().map(|note| (Level::NOTE, note));
        Diagnostic {
            footers: post.collect(),
            ..Diagnostic::new(level, rule, title, &source.path, source.lines[0])
        }
    }

    fn of_fault(&self, level: Level<'static>, fault: &'a Fault) -> Diagnostic<'a> {
        // The cause after the colon goes under the excerpt, unless that colon is in quoted text.
        let split = fault
            .message
            .split_once(": ")
            .filter(|(finding, _)| fault.span.is_some() && finding.matches('`').count() % 2 == 0);
        let (finding, cause) = split.unwrap_or((&fault.message, ""));
        let title = fault.at_turn(finding);
        Diagnostic {
            line: fault.line,
            column: fault.column,
            excerpt: fault.span.clone().map(|span| (&*self.judged.origin.page.text, span, cause)),
            ..self.diagnostic(level, &fault.rule, title)
        }
    }

    /// What the verdict on a record of an unknown game would be, in the game that it likely is.
    fn of_likely(&self, likely: &'a Likely) -> Diagnostic<'a> {
        let named = self.verdict().source.title.as_ref().map(|title| format!(" \"{title}\""));
        let title = format!(
            "the game{} is unknown, so the record is not checked",
            named.unwrap_or_default()
        );
        let mut diagnostic = self.diagnostic(Level::NOTE, rule::UNSUPPORTED.id(), title);
        if let Some(Fault { line, column, span: Some(span), .. }) = &likely.fault {
            (diagnostic.line, diagnostic.column) = (*line, *column);
            diagnostic.excerpt = Some((&self.judged.origin.page.text, span.clone(), ""));
        }
        diagnostic.footers.push((Level::HELP, likely.in_words()));
        diagnostic
    }

    /// The board before an illegal move, with the fault's cells marked.
    fn before(&self, fault: &Fault) -> Option<Vec<String>> {
        let verdict = Some(self.verdict()).filter(|verdict| verdict.status == Status::Illegal)?;
        let within_turn = self.judged.replay.before_fault().map(|state| state.position());
        let position = within_turn.as_ref().or(verdict.position.as_ref())?;
        let lines = Painter::of(self.judged)?.lines(position, &fault.cells);
        Some(
            [vec![plain::line(&format!("before {}:", fault.cited())).into_owned()], lines].concat(),
        )
    }

    fn of_mismatch(&self, level: Level<'static>, diagram: &DiagramVerdict) -> Diagnostic<'a> {
        let title = format!(
            "the diagram differs from the position after turn {} in {}",
            diagram.after_turn,
            counted(diagram.differences.len(), "place")
        );
        let mut diagnostic = self.diagnostic(level, rule::DIAGRAM_MISMATCH.id(), title);
        let drawn = self.judged.record.diagrams.iter().find(|drawn| drawn.lines == diagram.lines);
        if let Some(span) = drawn.and_then(|drawn| drawn.spans.first()) {
            let place = self.judged.origin.page.place(span.start);
            (diagnostic.line, diagnostic.column) = (place.line, place.column);
            diagnostic.excerpt =
                Some((&self.judged.origin.page.text, span.clone(), "the diagram begins here"));
        }
        diagnostic.footers.extend(
            diagram
                .matches_turn
                .map(|turn| (Level::NOTE, format!("it is the position after turn {turn}"))),
        );
        let reached = self
            .judged
            .replay
            .after(diagram.after_turn)
            .map(|state| state.position())
            .unwrap_or_default();
        let (heads, positions) = (["reached", "published"], [&reached, &diagram.published]);
        let compare = |painter: Painter| painter.comparison(heads, positions, &diagram.differences);
        diagnostic.board = Painter::of(self.judged).map(compare).unwrap_or_default();
        diagnostic
    }
}

/// How to get from a message to its record and its post. A file's first record needs no number.
fn whereabouts(Source { record, post, url, .. }: &Source) -> Option<String> {
    let post = post.as_ref().map(|post| format!("in \"{post}\""));
    let record = record.filter(|record| *record > 1 || post.is_some() || url.is_some());
    let record = record.map(|record| format!("--record {record}"));
    let parts: Vec<String> = [post, url.clone(), record].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}
