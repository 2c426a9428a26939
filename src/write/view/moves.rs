//! The list of a record's turns, with its comments and side lines.
//!
//! Each turn that the board can show is a button, and has a step on the board in the same order.
//! The list is flat, since side lines nest deeper than a browser lets elements: a row of a side
//! line gives its depth, and the script makes the tree of that.

use std::collections::HashSet;
use std::mem::replace;
use std::ops::Range;

use maud::{Markup, PreEscaped, Render, html};

use super::Case;
use super::boards::Boards;
use super::marks::Mark;
use super::numbers::{Number, Numbers};
use super::words::{remarks, signs, written};
use crate::games::core::{SearchBudget, State, Syntax};
use crate::record::{Fault, Turn, Variation, Visit, walk};
use crate::referee::{budget_of, side_line};
use crate::write::svg::Scene;

/// The main line or a side line, as far as it is listed.
#[derive(Default)]
struct Line {
    /// The state in which it begins, and that after each legal turn.
    states: Vec<State>,
    /// Which of its turns is at fault, and what the board shows there.
    fault: Option<(usize, Scene)>,
    listed: usize,
    /// The index in the game of the latest turn, and of the next.
    latest: Option<usize>,
    next: usize,
    shown: Scene,
    /// Where a side line to the latest turn begins, if the board shows that turn.
    fork: Option<(State, Scene)>,
}

struct List<'a> {
    case: &'a Case<'a>,
    numbers: &'a Numbers,
    boards: Option<&'a mut Boards>,
    budget: SearchBudget,
    html: String,
    /// Whether each turn has a number of its own, as in SGF.
    is_counted: bool,
    is_in_row: bool,
    /// The number of the turn just before, if nothing has come between.
    previous: Option<Number>,
}

/// The move at fault, within a turn that may have several.
fn part_at_fault(turn: &Turn, fault: &Fault) -> Option<Range<usize>> {
    let parts = turn.written().match_indices(&fault.text).map(|(at, text)| at..at + text.len());
    let mut parts = parts.filter(|part| {
        let (place, _) = turn.locate(part);
        !part.is_empty() && (place.line, place.column) == (fault.line, fault.column)
    });
    parts.next().filter(|_| parts.next().is_none())
}

/// The turn as written, or else as its game would write it.
fn text_of(turn: &Turn, before: Option<&State>) -> Markup {
    let actions = turn.actions.as_deref().unwrap_or_default();
    let spelled = || before.map(|state| state.write(actions)).filter(|text| !text.is_empty());
    let in_json = || serde_json::to_string(actions).unwrap_or_default();
    let text = written(&turn.text.clone().or_else(spelled).unwrap_or_else(in_json));
    if text.0.is_empty() {
        html! { "…" }
    } else {
        text
    }
}

fn faulty_text(turn: &Turn, fault: Option<&Fault>) -> Markup {
    let Some(part) = fault.and_then(|fault| part_at_fault(turn, fault)) else {
        return html! { mark { (text_of(turn, None)) } };
    };
    let (ahead, behind) = (&turn.written()[..part.start], &turn.written()[part.end..]);
    html! {
        (written(ahead)) @if ahead.ends_with(' ') { " " }
        mark { (written(&turn.written()[part])) }
        @if behind.starts_with(' ') { " " } (written(behind))
    }
}

impl List<'_> {
    fn put(&mut self, markup: impl Render) {
        markup.render_to(&mut self.html);
    }

    fn close_row(&mut self) {
        self.html.extend(replace(&mut self.is_in_row, false).then_some("</li>"));
        self.previous = None;
    }

    fn open_row(&mut self, attributes: &str) {
        self.close_row();
        self.html.extend(["<li", attributes, ">"]);
        self.is_in_row = true;
    }

    fn whole_row(&mut self, class: &str, content: impl Render) {
        self.close_row();
        self.put(html! { li class=(class) { (content) } });
    }

    /// Goes on with a side line that a deeper one has interrupted.
    fn resume(&mut self, depth: usize) {
        if !self.is_in_row {
            self.open_row(&format!(r#" class="side" data-depth="{depth}""#));
        }
    }

    fn remark(&mut self, depth: usize, marks: &[Mark], comments: &[String]) {
        match remarks(marks, comments) {
            None => {}
            Some(words) if depth == 0 => self.whole_row("said", words),
            Some(words) => {
                self.resume(depth);
                self.put(html! { " " i { (words) } " " });
                self.previous = None;
            }
        }
    }

    fn number(&mut self, depth: usize, number: Option<Number>) {
        let is_second = number.is_some_and(|number| number.is_second);
        let first = number.map(|number| Number { is_second: false, ..number });
        let goes_on = self.is_in_row && (number.is_none() || is_second && self.previous == first);
        if depth > 0 {
            self.resume(depth);
            self.put(" ");
        } else if !goes_on {
            // Turns that are counted one by one stand two abreast, and keep their side after a note.
            let is_even =
                self.is_counted && !self.is_in_row && number.is_some_and(|it| it.row % 2 == 0);
            self.open_row(if is_second || is_even { r#" class="second""# } else { "" });
        }
        if let Some(number) = number.filter(|_| !goes_on) {
            self.put(html! { b { (number) } });
        } else if number.is_none() && depth > 0 {
            // Or the script would take it for the other player's turn.
            self.put(html! { b {} });
        }
        self.previous = number;
    }

    /// Gives the board its step to the line's next turn, if it can show that.
    fn step(&mut self, line: &mut Line) -> Option<()> {
        let (boards, before) = (self.boards.as_deref_mut()?, line.states.get(line.listed)?);
        let scene = match line.states.get(line.listed + 1) {
            Some(after) => boards.scene_of(after),
            None => line.fault.as_ref().filter(|(at, _)| *at == line.listed)?.1.clone(),
        };
        boards.step(&line.shown, &scene);
        line.fork = Some((before.clone(), replace(&mut line.shown, scene)));
        Some(())
    }

    fn turn(&mut self, line: &mut Line, depth: usize, turn: &Turn, number: Option<Number>) {
        self.number(depth, number);
        line.fork = None;
        let (is_shown, marks) = (self.step(line).is_some(), Mark::on(turn));
        let before = line.states.get(line.listed);
        self.put(if line.fault.as_ref().is_some_and(|(at, _)| *at == line.listed) {
            let fault = self.case.judged.replay.verdict.fault.as_ref().filter(|_| depth == 0);
            html! { button.faulty { (faulty_text(turn, fault)) (signs(&marks)) } }
        } else if is_shown {
            html! { button { (text_of(turn, before)) (signs(&marks)) } }
        } else {
            html! { span { (text_of(turn, None)) (signs(&marks)) } }
        });
        // A side line may give a series move by move.
        let seats = [0, 1].map(|ahead| line.states.get(line.listed + ahead).map(|it| it.seat()));
        let goes_on = depth > 0
            && !self.is_counted
            && matches!(seats, [Some(before), Some(after)] if before == after);
        (line.latest, line.listed) = (Some(line.next), line.listed + 1);
        line.next += usize::from(!goes_on);
        self.remark(depth, &marks, &turn.notes.comments);
    }

    fn branch(&mut self, parent: &Line, replaced: Option<&Turn>, side: &Variation) -> Line {
        let line = Line { next: parent.latest.unwrap_or(0), ..Line::default() };
        let Some(((before, shown), boards)) = parent.fork.as_ref().zip(self.boards.as_ref()) else {
            return line;
        };
        let (states, is_refused) = side_line(side, before, replaced, &mut self.budget);
        let last = states.last().filter(|_| is_refused);
        let fault = last.map(|last| (states.len() - 1, boards.scene_of(last)));
        Line { states, fault, shown: shown.clone(), ..line }
    }

    fn side_lines(&mut self, main: &Line, replaced: &Turn) {
        let mut open: Vec<Line> = Vec::new();
        for visit in walk(&replaced.notes.variations) {
            let depth = open.len();
            match (visit, open.last_mut()) {
                (Visit::Open(side), parent) => {
                    let line = match parent {
                        Some(parent) => self.branch(parent, None, side),
                        None => self.branch(main, Some(replaced), side),
                    };
                    open.push(line);
                    self.open_row(&format!(r#" class="side opens" data-depth="{}""#, depth + 1));
                    self.remark(depth + 1, &[], &side.comments);
                }
                (Visit::Turn(turn), Some(line)) => {
                    let is_new = line.latest != Some(line.next);
                    self.turn(line, depth, turn, self.numbers.at(line.next).filter(|_| is_new));
                }
                (Visit::Turn(_), None) => {}
                (Visit::Close(side), _) => {
                    open.pop();
                    self.close_row();
                    self.remark(open.len(), &[], &side.closing_comments);
                }
            }
        }
    }

    fn main_line(&mut self) -> Line {
        let (Some(boards), replay) = (self.boards.as_deref_mut(), &self.case.judged.replay) else {
            return Line::default();
        };
        let played = replay.steps().iter().chain(&replay.epilogue).map(|step| &step.state);
        let states: Vec<State> = replay.start.iter().chain(played).cloned().collect();
        let shown = states.first().map(|start| boards.scene_of(start)).unwrap_or_default();
        boards.step(&Scene::new(), &shown);
        let fault = replay.verdict.fault.as_ref().zip(replay.before_fault().or(replay.last()));
        let fault = fault.map(|(fault, state)| {
            (replay.legal_turns(), &boards.scene_of(state) | &boards.marks(&fault.cells))
        });
        Line { states, fault, shown, ..Line::default() }
    }
}

pub(super) fn list(case: &Case, numbers: &Numbers, boards: Option<&mut Boards>) -> Markup {
    let (record, html) = (&case.judged.record, String::new());
    let (budget, is_counted) = (budget_of(record), case.judged.origin.syntax == Syntax::Sgf);
    let mut list =
        List { case, numbers, boards, budget, html, is_counted, is_in_row: false, previous: None };
    let mut line = list.main_line();
    list.remark(0, &[], &record.comments);
    let gaps: HashSet<usize> = record.gaps.iter().map(|gap| gap.after_turn).collect();
    let broken = record.broken.as_ref().map(|broken| Turn::from_text(&broken.text));
    for (index, turn) in record.turns.iter().chain(&broken).enumerate() {
        if gaps.contains(&index) {
            list.whole_row("gap", "turns are missing here");
        }
        list.turn(&mut line, 0, turn, numbers.at(index));
        list.side_lines(&line, turn);
    }
    if let Some(epilogue) = &record.epilogue {
        list.close_row();
        list.turn(&mut line, 0, epilogue, None);
        list.side_lines(&line, epilogue);
    }
    for claim in record.claims.iter().filter(|claim| claim.text != "*") {
        list.whole_row("claim", &claim.text);
    }
    list.close_row();
    html! { ol.moves.paired[numbers.is_paired].counted[is_counted] aria-label="Turns" { (PreEscaped(list.html)) } }
}
