//! Players' initials: as glyphs in a diagram, and as labels among the moves.

use super::{Glyph, STONES, Sheet, TurnOrder, Word};
use crate::record::{Record, Seat};

/// The first letter of each seat's name, in lower case, where it distinguishes the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Initials([Option<char>; 2]);

fn initial(name: &str) -> Option<char> {
    name.chars().next().filter(|c| c.is_alphabetic())?.to_lowercase().next()
}

impl Initials {
    pub fn of(record: &Record) -> Self {
        let [first, second] = [0, 1].map(|seat| initial(record.players.get(seat)?));
        if first == second { Self::default() } else { Self([first, second]) }
    }

    pub fn both(self) -> Option<[char; 2]> {
        Some([self.0[0]?, self.0[1]?])
    }

    /// The seat whose name begins as this one does.
    pub fn seat(self, name: &str) -> Option<Seat> {
        let wanted = Some(initial(name)?);
        [Seat::First, Seat::Second].into_iter().find(|seat| self.0[seat.index()] == wanted)
    }

    /// A diagram's glyph, where a stone may be drawn as its owner's initial.
    pub fn letter(self, glyph: char) -> Glyph {
        match self.seat(glyph.encode_utf8(&mut [0; 4])).filter(|_| self.both().is_some()) {
            Some(seat) => Glyph::Piece(STONES[seat.index()]),
            None => Glyph::of_stone(glyph),
        }
    }

    /// The initial that draws a stone; the reverse of `letter`.
    pub fn glyph(self, letter: char) -> char {
        let seat = STONES.iter().position(|stone| *stone == letter);
        let drawn = self.both().filter(|both| both.iter().all(char::is_ascii));
        drawn.zip(seat).map_or(letter, |(both, seat)| both[seat])
    }
}

impl Glyph {
    /// A glyph of a game that is drawn in `x` and `o`, though some authors use their initials.
    pub fn of_stone_or_owner(glyph: char, record: &Record, order: &TurnOrder) -> Self {
        match Self::of_stone(glyph) {
            // After a chicken opening a stone's colour does not follow from a seat.
            Self::Unknown if !order.chicken => Initials::of(record).letter(glyph),
            known => known,
        }
    }
}

/// Whether a word could be a player's name, as `J` and `bill` could and `White` could not.
pub(crate) fn is_player_name(word: &str) -> bool {
    const OTHERS: [&str; 8] =
        ["opening", "moves", "start", "starts", "first", "game", "black", "white"];
    !word.is_empty()
        && word.chars().all(char::is_alphabetic)
        && !OTHERS.iter().any(|other| word.eq_ignore_ascii_case(other))
}

/// The name with which these words say who begins (`bill first`, `J starts:`, `J:`), and how many
/// words that takes.
fn starter(words: &[Word]) -> Option<(&str, usize)> {
    let name = &*words.first()?.text;
    let begins = words.get(1).is_some_and(|verb| {
        let verb = verb.text.trim_end_matches([':', '.']);
        ["first", "starts", "begins"].iter().any(|known| verb.eq_ignore_ascii_case(known))
    });
    let found = if begins { (name, 2) } else { (name.strip_suffix(':')?, 1) };
    is_player_name(found.0).then_some(found)
}

/// The initial of `J:` or `:J`.
fn label(word: &Word) -> Option<&str> {
    let name = word.text.strip_suffix(':').or_else(|| word.text.strip_prefix(':'))?;
    (name.chars().count() == 1 && is_player_name(name)).then_some(name)
}

/// `B:e3` and `f4:J` as two words each.
fn split_from_label(word: &Word) -> Vec<Word> {
    let is_name = |part: &str| !part.is_empty() && part.chars().all(char::is_alphabetic);
    let cut = match word.text.split_once(':') {
        // That is a stone's colour.
        Some(("x" | "o", after)) if !after.is_empty() => return vec![word.clone()],
        Some((before, after)) if is_name(before) && !after.is_empty() => before.len() + 1,
        Some((before, after)) if is_name(after) && !before.is_empty() => before.len(),
        _ => return vec![word.clone()],
    };
    vec![word.slice(0..cut), word.slice(cut..word.text.len())]
}

impl Sheet {
    /// The sheet without the words that only say who plays. Unless the columns have heads, the
    /// one who begins becomes the record's first player, and the next one labelled its second.
    pub fn without_labels(&self, record: &mut Record) -> Self {
        let mut sheet = self.with_words(|words| words.iter().flat_map(split_from_label).collect());
        let mut first = starter(&self.heads).map(|(name, _)| name.to_owned());
        if let Some(row) = sheet.rows.iter_mut().find(|row| !row.words.is_empty())
            && let Some((name, used)) = starter(&row.words)
        {
            // A longer word with a colon may only name a phase of the game.
            let recurs =
                || self.words().filter(|word| word.text.starts_with(name)).nth(1).is_some();
            if used == 2
                || name.chars().count() == 1
                || name.starts_with(char::is_lowercase)
                || recurs()
            {
                first.get_or_insert_with(|| name.to_owned());
                row.words[..used].iter_mut().for_each(blank);
            }
        }
        if record.players.is_empty() {
            record.players.extend(first);
        }
        for word in sheet.rows.iter_mut().flat_map(|row| &mut row.words) {
            if let Some(name) = label(word) {
                note_opponent(record, name);
                blank(word);
            }
        }
        sheet
    }
}

/// Makes a word a placeholder, which keeps its notes for the move before it.
fn blank(word: &mut Word) {
    (word.text, word.in_move_slot) = (".".to_owned(), false);
}

/// Takes a name for the second player's, if only the first is known and has another initial.
pub(super) fn note_opponent(record: &mut Record, name: &str) {
    if matches!(&record.players[..], [first] if initial(first) != initial(name)) {
        record.players.push(name.to_owned());
    }
}
