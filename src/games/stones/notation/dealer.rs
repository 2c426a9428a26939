//! Deals the words of rows out to turns that have several. A gap inside a turn can be wider than
//! one between turns, so the number of words that are due counts for more than the gaps.

use super::grammar::Written;
use super::rows::varies;
use crate::games::core::{Row, Sheet, WIDE_GAP, Word};
use crate::games::stones::StoneGame;
use crate::games::stones::options::Play;
use crate::record::Turn;

struct Dealer<'a> {
    game: &'a StoneGame,
    turns: Vec<Turn>,
    /// The column, from the first word of its row, in which the latest second turn of a row began.
    second_column: Option<usize>,
    /// The widest gap inside a turn so far.
    inner_gap: usize,
    is_pgn: bool,
}

pub(super) fn deal(game: &StoneGame, sheet: &Sheet) -> Vec<Turn> {
    let is_pgn = sheet.is_pgn();
    Dealer { game, turns: Vec::new(), second_column: None, inner_gap: 0, is_pgn }.deal(&sheet.rows)
}

impl Dealer<'_> {
    /// The spaces before a word. A new line is the widest gap, but PGN's lines break anywhere.
    fn gap_before(&self, words: &[Word], at: usize) -> usize {
        words[at - 1].gap_to(&words[at]).unwrap_or(if self.is_pgn { 1 } else { usize::MAX })
    }

    /// How many moves a word counts as: `e468` is three drops.
    fn weight(&self, word: &Word) -> usize {
        match self.game.parse_word(&word.text) {
            Some(Written::Cells(names)) if !self.game.joins_cells() => names.len(),
            _ => 1,
        }
    }

    fn weigh(&self, words: &[Word]) -> usize {
        words.iter().map(|word| self.weight(word)).sum()
    }

    /// How many words are due in the next turn, or in the one so many `later`.
    fn due(&self, later: usize) -> usize {
        let in_pairs = matches!(
            self.game.options.play,
            Play::Nearest | Play::Adjacent | Play::Neutral | Play::Sesqui
        );
        self.game.order.sequence.length(self.turns.len() + later) * if in_pairs { 2 } else { 1 }
    }

    /// How many of these words fill the next turn.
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
        let is_pass = words.iter().all(Word::is_placeholder);
        let mut turn =
            Turn::from_words(words.iter().filter(|word| is_pass || !word.is_placeholder()));
        turn.notes = Turn::from_words(words).notes;
        self.turns.push(turn);
    }

    fn deal(mut self, rows: &[Row]) -> Vec<Turn> {
        let rows: Vec<&Row> = rows.iter().filter(|row| !row.words.is_empty()).collect();
        // Dots resume a row only if its number is repeated. After a new number they are padding.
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
        let words = &words[words.iter().take_while(|word| word.is_placeholder()).count()..];
        let made = words.iter().filter(|word| !word.is_placeholder());
        !words.is_empty()
            && !self.is_two_drops(words)
            && made.map(|word| self.weight(word)).sum::<usize>() <= self.due(0)
            && (1..words.len()).all(|at| self.gap_before(words, at) < WIDE_GAP)
    }

    /// Whether two words that could pass for one turn's drop and step are both drops.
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

    /// Deals words with no move numbers: by their gaps where turns vary, and else by the count.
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
            words.iter().take_while(|word| word.is_placeholder()).count()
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
        let most = self.due(0) + usize::from(!is_counted);
        let gap = self.gap_before(words, widest);
        let is_second = match (self.second_column, words[widest].x.checked_sub(words[0].x)) {
            _ if gap >= WIDE_GAP.max(self.inner_gap + 1) || self.is_two_drops(words) => true,
            (Some(column), Some(x)) => gap > 1 && x + 2 >= column,
            _ => gap >= WIDE_GAP,
        };
        if may_be_half && made <= most && !is_second { words.len() } else { widest }
    }
}
