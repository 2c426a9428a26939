//! Cuts the rows of a stone game into turns.

use super::grammar::Written;
use crate::board::Names;
use crate::games::core::{
    Row, Sheet, TurnOrder, WIDE_GAP, Word, cell_name, group_by_count, is_declaration,
};
use crate::games::stones::StoneGame;
use crate::games::stones::options::Play;
use crate::record::{Fault, Record, Turn, rule};

/// What servers write where a player chooses a colour. Stones alternate all the same.
const CHOICES: [&str; 4] = ["white", "black", "swap", "swap2"];

pub(super) fn split_turns(game: &StoneGame, sheet: &Sheet, record: &mut Record) -> Vec<Turn> {
    let has_commas = game.options.opening_stones > Some(1)
        && sheet
            .words()
            .take_while(|word| !word.text.contains("take"))
            .any(|word| word.text.ends_with(','));
    let is_counted = game.gaps_part_turns
        || game.options.play == Play::Drop && game.order.sequence.is_single() && !varies(game);
    let mut sheet = sheet.with_words(|words| tidy(game, words, is_counted, has_commas));
    if let Some(last) = sheet.rows.iter_mut().rev().find_map(|row| row.words.last_mut()) {
        last.in_move_slot &= record.claims.is_empty() || !names_a_side(&last.text);
    }
    let is_move = |word: &str| match game.parse_word(word.trim_end_matches(',')) {
        Some(Written::Blank) => !is_counted || game.has_passes() && word.starts_with("--"),
        Some(Written::Cell(..) | Written::Cells(_)) if game.gaps_part_turns => {
            !word.contains(['-', '+'])
        }
        other => other.is_some(),
    };
    // Where no count shows that a move is missing, a slip could pass for a remark.
    if game.may_stop_short() && !is_counted || varies(game) || game.options.play == Play::Tile {
        let is_stump = |word: &&Word| {
            !word.in_move_slot && !is_move(&word.text) && !is_choice(word) && is_short(&word.text)
        };
        let warning = |word: &Word| {
            let why =
                format!("`{}` is taken for a remark: if it is a move, write it whole", word.text);
            Fault::at(word.span.clone(), &word.text, rule::LONE_LETTER, why)
        };
        record.warnings.extend(sheet.words().filter(is_stump).take(1).map(warning));
    }
    let mut sheet = sheet.moves_only(record, is_move);
    sheet.rows.retain(|row| !row.words.is_empty());
    if game.names_colours()
        && game.options.surround
        && sheet.rows.first().is_some_and(|row| row.resumes && row.number == Some(1))
    {
        record.tags.insert("PL", "W");
    }
    let mut turns =
        if game.order.chicken { take_opening(&mut sheet.rows, has_commas) } else { Vec::new() };
    let order = TurnOrder { chicken: false, ..game.order.clone() };
    if is_counted {
        turns.extend(group_by_count(&sheet, &order, None));
    } else {
        turns.extend(
            Dealer {
                game,
                turns: Vec::new(),
                second_column: None,
                inner_gap: 0,
                is_pgn: sheet.is_pgn(),
            }
            .deal(&sheet.rows),
        );
    }
    turns
}

fn is_choice(word: &Word) -> bool {
    CHOICES.iter().any(|choice| word.text.eq_ignore_ascii_case(choice))
}

/// Whether a word is a few letters, as a cell or `pass` is after a slip.
fn is_short(word: &str) -> bool {
    word.starts_with(char::is_lowercase)
        && word.chars().all(char::is_alphanumeric)
        && (word.len() <= 3 || strsim::damerau_levenshtein(word, "pass") == 1)
}

/// Whether a word is how an author names the side that resigns: `OO`, `'x'`, `Red`.
fn names_a_side(word: &str) -> bool {
    let name = word.trim_matches(['\'', '"', '‘', '’']).to_ascii_lowercase();
    ["x", "xx", "xxx", "o", "oo", "ooo", "red", "blue"].contains(&&*name)
}

/// Whether a turn may have more words than the sequence says.
pub(super) fn varies(game: &StoneGame) -> bool {
    game.options.play == Play::Sesqui || game.options.catch_up || game.options.dagger
}

fn after_cell(text: &str) -> Option<&str> {
    cell_name(text).ok().map(|(rest, _)| rest)
}

/// The words of a row, cut apart where they are several moves and joined where they are one.
fn tidy(game: &StoneGame, words: &[Word], is_counted: bool, keeps_commas: bool) -> Vec<Word> {
    let runs_together = is_counted && !game.joins_cells() && game.options.opening_stones.is_none();
    let mut tidied: Vec<Word> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let written = game.parse_word(&word.text);
        match (&written, tidied.last_mut()) {
            (Some(Written::Tile(None, _)), Some(cell))
                if matches!(game.parse_word(&cell.text), Some(Written::Cell(..))) =>
            {
                *cell = Word::join(&[cell.clone(), word.clone()]);
                cell.in_move_slot = true;
            }
            // Set-up opens the turn that follows it.
            (_, Some(before))
                if matches!(
                    before.text.rsplit(' ').next().and_then(|it| game.parse_word(it)),
                    Some(Written::Setup(..))
                ) =>
            {
                *before =
                    Word { in_move_slot: true, ..Word::join(&[before.clone(), word.clone()]) };
            }
            (None, _) if is_choice(word) => {
                tidied.push(Word { in_move_slot: false, ..word.clone() });
            }
            (None, _)
                if is_reversed_cell(game, &word.text)
                    || !game.options.fixed_colours && is_stray_letter(words, at) =>
            {
                tidied.push(Word { in_move_slot: true, ..word.clone() });
            }
            (Some(Written::Cell(..) | Written::Setup(..)), _) if !game.gaps_part_turns => {
                tidied.push(word.clone())
            }
            _ if game.spec.names == Names::Pairs
                || keeps_commas
                || !is_counted && !word.text.ends_with(',') =>
            {
                tidied.push(word.clone())
            }
            _ if runs_together => {
                tidied
                    .extend(word.split(&[',']).iter().flat_map(|word| word.split_run(after_cell)));
            }
            _ => tidied.extend(word.split(&[','])),
        }
    }
    tidied
}

/// Whether a word is a cell with its number first: `4a`. But `3d` and `9p` may be a Go player's rank.
fn is_reversed_cell(game: &StoneGame, word: &str) -> bool {
    let letter = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_rank = game.options.fixed_colours && ["d", "k", "p"].contains(&letter);
    letter.len() < word.len() && !is_rank && letter.parse().is_ok_and(char::is_alphabetic)
}

/// Whether a word is what is left of a cell: a small letter among moves. `f` marks a forced move.
fn is_stray_letter(words: &[Word], at: usize) -> bool {
    matches!(words[at].text.as_bytes(), [b'a'..=b'e' | b'g'..=b'z'])
        && words
            .iter()
            .enumerate()
            .all(|(other, word)| other == at || word.in_move_slot || word.is_placeholder())
}

/// Takes the turns up to the declaration off the rows. Each word is one, unless commas part them.
fn take_opening(rows: &mut [Row], has_commas: bool) -> Vec<Turn> {
    let mut turns = Vec::new();
    for row in rows {
        let declaration = row.words.iter().position(|word| is_declaration(&word.text));
        let words: Vec<Word> =
            row.words.drain(..declaration.map_or(row.words.len(), |at| at + 1)).collect();
        let together =
            |a: &Word, b: &Word| has_commas && !a.text.ends_with(',') && !is_declaration(&b.text);
        let bare = |word: &Word| Word {
            notes: word.notes.clone(),
            ..word.slice(0..word.text.trim_end_matches(',').len())
        };
        let turn = |words: &[Word]| Turn::from_words(&words.iter().map(bare).collect::<Vec<_>>());
        turns.extend(words.chunk_by(together).map(turn));
        if declaration.is_some() {
            break;
        }
    }
    turns
}

/// Deals out rows whose turns have several words. Gaps inside a turn can be wider than those
/// between turns, so the count comes first.
struct Dealer<'a> {
    game: &'a StoneGame,
    turns: Vec<Turn>,
    /// How far from its row's first word the last second turn began.
    second_column: Option<usize>,
    /// The widest gap inside a turn so far.
    inner_gap: usize,
    is_pgn: bool,
}

fn is_blank(word: &Word) -> bool {
    word.is_placeholder()
}

impl Dealer<'_> {
    /// The spaces before a word. A new line is the widest gap, but PGN's lines break anywhere.
    fn gap_before(&self, words: &[Word], at: usize) -> usize {
        words[at - 1].gap_to(&words[at]).unwrap_or(if self.is_pgn { 1 } else { usize::MAX })
    }

    /// How many of the words due a word stands for.
    fn weight(&self, word: &Word) -> usize {
        match self.game.parse_word(&word.text) {
            Some(Written::Cells(names)) if !self.game.joins_cells() => names.len(),
            _ => 1,
        }
    }

    fn weigh(&self, words: &[Word]) -> usize {
        words.iter().map(|word| self.weight(word)).sum()
    }

    /// The words that a turn is due, counted from the next one.
    fn due(&self, later: usize) -> usize {
        let in_pairs = matches!(
            self.game.options.play,
            Play::Nearest | Play::Adjacent | Play::Neutral | Play::Sesqui
        );
        self.game.order.sequence.length(self.turns.len() + later) * if in_pairs { 2 } else { 1 }
    }

    /// How many words it takes to reach the next turn's due.
    fn share(&self, words: &[Word]) -> usize {
        let (mut total, due) = (0, self.due(0));
        let is_needed = |word: &&Word| {
            let before = total;
            total += self.weight(word);
            before < due
        };
        words.iter().take_while(is_needed).count()
    }

    fn push(&mut self, words: &[Word]) {
        let gaps = words.windows(2).filter_map(|pair| pair[0].gap_to(&pair[1]));
        self.inner_gap = gaps.fold(self.inner_gap, usize::max);
        // Padding is no part of a turn, unless it is all of it.
        let is_pass = words.iter().all(is_blank);
        let mut turn = Turn::from_words(words.iter().filter(|word| is_pass || !is_blank(word)));
        turn.notes = Turn::from_words(words).notes;
        self.turns.push(turn);
    }

    fn deal(mut self, rows: &[Row]) -> Vec<Turn> {
        let rows: Vec<&Row> = rows.iter().filter(|row| !row.words.is_empty()).collect();
        // Under a new number, dots only pad a turn.
        let resumes = |index: usize| {
            rows[index].resumes
                && rows[index].number != Some(1).filter(|_| index == 0)
                && (index == 0 || rows[index - 1].number == rows[index].number)
        };
        let is_one_a_row = rows.len() > 1
            && rows[0].number.is_some()
            && !resumes(1)
            && self.is_first_turn(&rows[0].words);
        for (index, row) in rows.iter().enumerate() {
            let may_be_half = index + 1 == rows.len();
            let is_half = resumes(index) || !may_be_half && resumes(index + 1);
            match row.number {
                None if self.turns.len() % 2 == 1 || !self.has_two_turns(&row.words) => {
                    self.deal_running(&row.words)
                }
                Some(_) if is_one_a_row || is_half => self.push(&row.words),
                _ => {
                    let (first, second) = row.words.split_at(self.cut(&row.words, may_be_half));
                    self.second_column = second
                        .first()
                        .and_then(|it| it.x.checked_sub(first[0].x))
                        .or(self.second_column);
                    [first, second]
                        .into_iter()
                        .filter(|turn| !turn.is_empty())
                        .for_each(|turn| self.push(turn));
                }
            }
        }
        self.turns
    }

    /// Whether a row holds turn 1 and no more.
    fn is_first_turn(&self, words: &[Word]) -> bool {
        let words = &words[words.iter().take_while(|word| is_blank(word)).count()..];
        let made = words.iter().filter(|word| !is_blank(word));
        !words.is_empty()
            && !self.is_two_drops(words)
            && made.map(|word| self.weight(word)).sum::<usize>() <= self.due(0)
            && (1..words.len()).all(|at| self.gap_before(words, at) < WIDE_GAP)
    }

    /// Whether the words are as many as a drop and a step, but cannot be those.
    fn is_two_drops(&self, words: &[Word]) -> bool {
        let is_drop = |it: &Word| matches!(self.game.parse_word(&it.text), Some(Written::Cell(..)));
        self.game.options.play == Play::Sesqui
            && (words.len(), self.due(0)) == (2, 2)
            && words.iter().all(is_drop)
    }

    fn has_two_turns(&self, words: &[Word]) -> bool {
        (1..words.len()).filter(|at| self.gap_before(words, *at) >= WIDE_GAP).count() == 1
            && words.iter().all(|word| word.line == words[0].line)
    }

    /// Deals words that no numbers part: by their gaps where turns vary, and else by the count.
    fn deal_running(&mut self, mut words: &[Word]) {
        while !words.is_empty() {
            let wide = (1..words.len())
                .take(self.due(0) + 1)
                .find(|at| self.gap_before(words, *at) >= WIDE_GAP);
            let is_short = varies(self.game) || self.game.may_stop_short();
            let (turn, rest) =
                words.split_at(wide.filter(|_| is_short).unwrap_or(self.share(words)).max(1));
            self.push(turn);
            words = rest;
        }
    }

    /// Where the second turn of a row begins; at its end if there is none.
    fn cut(&self, words: &[Word], may_be_half: bool) -> usize {
        let is_counted = !varies(self.game);
        let pads = if self.turns.is_empty() {
            words.iter().take_while(|word| is_blank(word)).count()
        } else {
            0
        };
        let (made, share) = (self.weigh(&words[pads..]), pads + self.share(&words[pads..]));
        let is_even = self.weigh(&words[pads..share]) == self.due(0);
        if is_counted && is_even && made == self.due(0) + self.due(1) {
            return share;
        }
        let nearness =
            |at: &usize| (self.gap_before(words, *at), std::cmp::Reverse(at.abs_diff(share)));
        let Some(widest) = (1..words.len()).max_by_key(nearness) else { return words.len() };
        let most = self.due(0)
            + usize::from(
                self.game.options.catch_up
                    || self.game.options.dagger
                    || self.game.options.play == Play::Sesqui,
            );
        let gap = self.gap_before(words, widest);
        let is_second = match (self.second_column, words[widest].x.checked_sub(words[0].x)) {
            _ if gap >= WIDE_GAP.max(self.inner_gap + 1) || self.is_two_drops(words) => true,
            (Some(column), Some(x)) => gap > 1 && x + 2 >= column,
            _ => gap >= WIDE_GAP,
        };
        if may_be_half && made <= most && !is_second { words.len() } else { widest }
    }
}
