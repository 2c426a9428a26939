//! The rows of a game among its notes: the passages whose numbers follow on, with the most
//! evidence in all. Moves that a note quotes join the game only if it would skip without them.

use super::block::{RawRow, Tally};
use super::evidence::EVIDENCE;
use super::lexeme::{Kind, Lexeme};
use super::passage::{self, Lead, Numbering, Passage, Placed, Ply, first_move};

/// Only so many quoted rows of one record are kept.
const MAX_QUOTED: usize = 4096;
/// The most side lines between two passages of the game, unless the first of the two is firm.
const MAX_ASIDES: usize = 64;
/// A side line goes no further past the game than so many numbers.
const MAX_RUN_AHEAD: u32 = 8;
const MAX_EMPTY_ROWS: usize = 256;
/// So many moves that would carry a game on are too many to pass over in silence.
const NOTABLE_MOVES: usize = 4;

/// Where some rows stand on the page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    BelowRows,
    /// On lines of their own, below prose that ends in this way.
    BelowProse(Lead),
    /// Inside a paragraph of prose, after words that end in this way.
    InProse(Lead),
}

#[derive(Default)]
pub(super) struct MainLine<'a> {
    /// All rows on the record's own lines; once it is finished, those of the game.
    pub rows: Vec<RawRow<'a>>,
    leads: Vec<Lead>,
    /// The rows in prose, each with the index of the next of `rows`.
    quoted: Vec<(usize, Placed<'a>)>,
    last_number: Option<u32>,
}

/// The best way through the passages that ends with one of them.
#[derive(Clone, Copy)]
struct Path {
    evidence: i32,
    before: Option<usize>,
    ends: [Ply; 2],
}

impl<'a> MainLine<'a> {
    /// The number that the game seems to have reached.
    pub fn last_number(&self) -> Option<u32> {
        self.last_number
    }

    /// Whether some row, quoted or not, leads straight to these.
    pub fn leads_to(&self, rows: &[RawRow]) -> bool {
        let numbering = Numbering { is_in_pairs: true };
        let own = self.rows.iter().rev().take(MAX_ASIDES).filter(|_| !self.is_plain());
        let quoted = self.quoted.iter().rev().take(MAX_ASIDES).map(|(_, it)| &it.row);
        let start = rows.first().and_then(|first| numbering.start(first));
        // A side line that is the subject of the last sentence may have run ahead of the game.
        let slack = if self.rows.last().is_some_and(passage::runs_on) { MAX_RUN_AHEAD } else { 0 };
        let is_ahead =
            start.zip(self.last_number).is_some_and(|(start, last)| start.0 + slack >= last);
        let end = |row: &RawRow| Some(numbering.after(numbering.start(row)?, row));
        is_ahead && own.chain(quoted).any(|row| end(row) == start)
    }

    /// Whether no prose has come between the latest rows, so that none of them is a side line.
    fn is_plain(&self) -> bool {
        self.quoted.is_empty()
            && !self.rows.last().is_some_and(passage::runs_on)
            && self.leads.iter().rev().take(MAX_ASIDES).all(|it| *it == Lead::Moves)
    }

    pub fn extend(&mut self, rows: Vec<RawRow<'a>>, setting: Setting) {
        let mut leads = vec![match (setting, self.rows.last().zip(rows.first())) {
            (Setting::BelowRows, Some((last, first))) => passage::lead_between(last, first),
            (Setting::BelowRows, None) => Lead::Moves,
            (Setting::BelowProse(lead) | Setting::InProse(lead), _) => lead,
        }];
        leads.extend(rows.windows(2).map(|pair| passage::lead_between(&pair[0], &pair[1])));
        let mut is_introduced = false;
        for (row, lead) in rows.into_iter().zip(leads) {
            is_introduced = lead == Lead::Words || lead == Lead::Moves && is_introduced;
            if !matches!(setting, Setting::InProse(_)) {
                self.push(row, lead, is_introduced);
            } else if self.quoted.len() < MAX_QUOTED {
                self.quoted.push((self.rows.len(), Placed { row, lead, is_in_prose: true }));
            }
        }
    }

    fn push(&mut self, mut row: RawRow<'a>, lead: Lead, is_introduced: bool) {
        let before = self.rows.last().and_then(RawRow::value);
        // `B1.` after `W1.` is the second half of a row.
        if let Some(number) = &mut row.number
            && let Kind::Number { value, resumes } = &mut number.kind
        {
            *resumes |=
                Some(*value) == before && number.token.text.starts_with(char::is_alphabetic);
        }
        match self.rows.last_mut() {
            Some(last) if row.number.is_none() && lead == Lead::Moves => {
                last.lexemes.append(&mut row.lexemes)
            }
            _ => {
                self.rows.push(row);
                self.leads.push(lead);
            }
        }
        // Rows with no words label a diagram, or await further moves.
        let filled = self.rows.iter().rev().take(MAX_EMPTY_ROWS).find(|it| !it.lexemes.is_empty());
        let is_doubtful = |row: &RawRow| is_introduced || passage::runs_on(row);
        if let Some(row) = filled.filter(|row| self.last_number.is_none() || !is_doubtful(row)) {
            self.last_number = row.value().or(self.last_number);
        } else if filled.and_then(RawRow::value) == self.last_number.map(|last| last + 1) {
            self.last_number = self.last_number.map(|last| last + u32::from(!is_introduced));
        }
    }

    /// All rows in written order.
    fn placed(&mut self) -> Vec<Placed<'a>> {
        let (mut all, mut quoted) =
            (Vec::new(), std::mem::take(&mut self.quoted).into_iter().peekable());
        let rows = std::mem::take(&mut self.rows).into_iter().zip(std::mem::take(&mut self.leads));
        for (index, (row, lead)) in rows.enumerate() {
            while let Some((_, placed)) = quoted.next_if(|(before, _)| *before <= index) {
                all.push(placed);
            }
            all.push(Placed { row, lead, is_in_prose: false });
        }
        all.extend(quoted.map(|(_, placed)| placed));
        all
    }

    /// Keeps the rows of the game, and makes comments of the side lines among them. If moves that
    /// are left out go well past its end, the first is returned.
    pub fn finish(&mut self) -> Option<Lexeme<'a>> {
        if self.quoted.is_empty()
            && self.leads.iter().all(|lead| *lead == Lead::Moves)
            && !self.rows.last().is_some_and(passage::runs_on)
        {
            return None;
        }
        let rows = self.placed();
        let numbering = Numbering::of(&rows);
        let passages = passage::passages(rows, numbering);
        let (chosen, end) = best_path(&passages, numbering);
        let later = passages.iter().skip(chosen.last().map_or(0, |last| last + 1));
        let past =
            || later.clone().filter(|it| it.start(numbering).is_none_or(|start| start >= end));
        let moves: usize = past().map(|it| Tally::of_rows(&it.rows).moves).sum();
        let unread = past().find_map(|it| first_move(&it.rows)).copied();
        for (index, passage) in passages.into_iter().enumerate() {
            self.adopt(passage, chosen.binary_search(&index).is_ok());
        }
        unread.filter(|_| moves >= NOTABLE_MOVES)
    }

    fn adopt(&mut self, passage: Passage<'a>, is_game: bool) {
        let note = |lexeme: &Lexeme<'a>| match lexeme.kind {
            Kind::Remark => *lexeme,
            _ => Lexeme { kind: Kind::Note, ..*lexeme },
        };
        for mut row in passage.rows {
            match self.rows.last_mut() {
                Some(last) if is_game && row.number.is_none() => {
                    last.lexemes.append(&mut row.lexemes)
                }
                Some(last) if !is_game && !passage.is_in_prose => {
                    last.lexemes.extend(row.all().map(note))
                }
                _ if is_game => self.rows.push(row),
                _ => {}
            }
        }
    }
}

/// What a passage adds to a path, if it can go on from there.
fn gain(path: &Path, passage: &Passage, numbering: Numbering) -> Option<i32> {
    let ([due, _], weights) = (path.ends, &EVIDENCE.passage);
    let Some(start) = passage.start(numbering) else {
        return (due.1 || passage.is_firm()).then(|| passage.evidence());
    };
    // Numbers that count the moves of a series repeat.
    let repeats = !numbering.is_in_pairs && start.0 + 1 == due.0 && !passage.is_introduced;
    let second = passage.rows.get(1).and_then(|row| numbering.start(row));
    let is_mistyped = passage.is_firm()
        && start.1 == due.1
        && second == Some(numbering.after(due, &passage.rows[0]));
    Some(if path.ends.contains(&start) || repeats {
        passage.evidence()
    } else if is_mistyped {
        passage.evidence() + weights.get("mistyped")
    } else if start < due {
        passage.evidence().min(0) + weights.get("goes-back")
    } else {
        passage.evidence() + weights.get("skips")
    })
}

/// The indices of the game's passages, and the place after them, by dynamic programming. The first
/// passage always belongs to the game, and a firm one is left out only if its numbers go back.
fn best_path(passages: &[Passage], numbering: Numbering) -> (Vec<usize>, Ply) {
    let Some(first) = passages.first() else { return (Vec::new(), (0, false)) };
    let ends = first.ends(first.start(numbering).unwrap_or((1, false)), numbering);
    let mut paths = vec![Some(Path { evidence: 0, before: None, ends })];
    let mut last_firm = 0;
    for index in 1..=passages.len() {
        let near = index.saturating_sub(MAX_ASIDES);
        // The furthest start of a firm passage that a path from here leaves out.
        let (mut left_out, mut best): (Option<Ply>, Option<Path>) = (None, None);
        for before in (near..index).rev().chain((last_firm < near).then_some(last_firm)) {
            let path = paths[before].filter(|path| left_out < Some(path.ends[0]));
            let longer = path.and_then(|path| match passages.get(index) {
                Some(passage) => Some(Path {
                    evidence: path.evidence + gain(&path, passage, numbering)?,
                    before: Some(before),
                    ends: passage.ends(path.ends[0], numbering),
                }),
                None => Some(Path { before: Some(before), ..path }),
            });
            best = [longer, best].into_iter().flatten().max_by_key(|path| path.evidence);
            if passages[before].is_firm() {
                left_out =
                    left_out.max(passages[before].start(numbering).or(Some((u32::MAX, true))));
            }
        }
        if best.is_some() && passages.get(index).is_some_and(Passage::is_firm) {
            last_firm = index;
        }
        paths.push(best);
    }
    let end = paths[passages.len()];
    let before = |index: &usize| paths[*index]?.before;
    let mut chosen: Vec<usize> =
        std::iter::successors(end.and_then(|it| it.before), before).collect();
    chosen.reverse();
    (chosen, end.map_or(ends[0], |end| end.ends[0]))
}
