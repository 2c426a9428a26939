//! What variants add to a FEN: pockets, and counts of checks.

use super::pieces::Colour;
use super::{Chess, State};

/// The most pieces that a FEN may put in the hands.
const MAX_POCKET: usize = 4096;

/// The six usual fields of a FEN, and any that follow them, without a count of checks.
pub(super) fn usual_fields(fen: &str) -> impl Iterator<Item = &str> {
    fen.split_whitespace().filter(|field| !field.contains('+'))
}

impl Chess {
    /// Parts a FEN's first field into the board and the pocket: `[QNpp]`, or one more rank.
    pub(super) fn split_pocket<'t>(&self, field: &'t str) -> (&'t str, &'t str) {
        let has_extra_rank = field.split('/').count() == self.board.height() as usize + 1;
        let parts = match field.strip_suffix(']') {
            Some(field) => field.split_once('['),
            None => field.rsplit_once('/').filter(|_| has_extra_rank && self.options.drops),
        };
        parts.unwrap_or((field, ""))
    }

    pub(super) fn read_pocket(&self, state: &mut State, pocket: &str) -> Result<(), String> {
        if pocket.len() > MAX_POCKET {
            return Err(format!("its pocket passes the limit of {MAX_POCKET} pieces"));
        }
        for letter in pocket.chars().filter(|letter| *letter != '-') {
            if !self.options.drops {
                return Err("it has a pocket, but this game has no drops".to_owned());
            }
            let piece = self.army.piece(letter).filter(|it| Some(it.kind()) != self.army.king);
            state.add_to_hand(piece.ok_or_else(|| format!("`{letter}` cannot be in a pocket"))?);
        }
        Ok(())
    }

    pub(super) fn pocket(&self, state: &State) -> String {
        if !self.options.drops {
            return String::new();
        }
        let held = Colour::BOTH.into_iter().flat_map(|colour| state.hand(colour));
        let letters =
            held.map(|(piece, count)| self.army.letter(piece).to_string().repeat(count.into()));
        format!("[{}]", letters.collect::<String>())
    }

    /// Reads `3+3`, the checks that each side has yet to give, or `+0+0`, those that it has given.
    pub(super) fn read_checks(&self, state: &mut State, fen: &str) -> Result<(), String> {
        let Some(field) = fen.split_whitespace().find(|field| field.contains('+')) else {
            return Ok(());
        };
        let Some(due) = self.options.checks_to_win else {
            return Err(format!("`{field}` counts checks, and this game does not"));
        };
        let given = |count: &str| {
            let count = count.parse().ok().filter(|count| *count <= due)?;
            Some(if field.starts_with('+') { count } else { due - count })
        };
        let counts = field.strip_prefix('+').unwrap_or(field).split_once('+');
        let checks = counts.and_then(|(white, black)| Some([given(white)?, given(black)?]));
        state.memory_mut().checks = checks.ok_or_else(|| {
            format!("checks are counted like `{due}+{due}` or `+0+0`, not `{field}`")
        })?;
        Ok(())
    }

    /// The field after the cell for en passant, with its space, in a game that counts checks.
    pub(super) fn checks_left(&self, state: &State) -> String {
        let field = |due: u8| {
            let [white, black] = state.memory().checks.map(|given| due.saturating_sub(given));
            format!(" {white}+{black}")
        };
        self.options.checks_to_win.map(field).unwrap_or_default()
    }
}
