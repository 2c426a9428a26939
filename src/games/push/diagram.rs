//! The initials round a hexagon's diagram, which say who is North.

use crate::board::{Board, is_ruler};
use crate::games::core::{Initials, Refusal, Sheet};
use crate::record::{Record, Seat};

/// A record's `setup`, by the seat that is North.
const SETUPS: [&str; 2] = ["first is north", "first is south"];

pub(super) fn north(record: &Record) -> Result<Seat, Refusal> {
    let ([north, south], setup) = (SETUPS, record.setup.as_deref().map_or(SETUPS[0], str::trim));
    let is_north = |seat: &Seat| setup.eq_ignore_ascii_case(SETUPS[seat.index()]);
    let seat = [Seat::First, Seat::Second].into_iter().find(is_north);
    seat.ok_or_else(|| Refusal::bad_setup(format!("the set-up must be `{north}` or `{south}`")))
}

/// Sets the record's `setup` by the first player's initial that stands at an edge of a diagram.
pub(super) fn read_north(board: &Board, sheet: &Sheet, record: &mut Record) {
    let initials = Initials::of(record);
    let mut owners = sheet.figures.iter().flat_map(|figure| owners(board, &figure.lines));
    let north = owners.find_map(|(letter, is_north)| {
        initials.seat(letter).map(|seat| if is_north { seat } else { seat.other() })
    });
    if let Some(north) = north {
        record.setup = Some(SETUPS[north.index()].to_owned());
    }
}

/// Each letter outside the board, and whether its edge is North's: the top one and the lower
/// slopes are.
fn owners<'a>(board: &Board, lines: &'a [String]) -> Vec<(&'a str, bool)> {
    let (mut owners, mut rows) = (Vec::new(), 0);
    let is_initial = |word: &str| word.chars().count() == 1 && word.starts_with(char::is_uppercase);
    for line in lines.iter().filter(|line| !is_ruler(line)) {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [] => {}
            [letter] if is_initial(letter) => owners.push((letter, rows == 0)),
            _ => {
                // `X` and `O` may be pieces.
                let letters =
                    words.into_iter().filter(|word| is_initial(word) && !"XYO".contains(word));
                owners.extend(letters.map(|letter| (letter, rows > board.height() / 2)));
                rows += 1;
            }
        }
    }
    owners
}

/// The heads of the columns. Where the first player is South, the diagram must be able to name them.
pub(super) fn heads(record: &Record) -> Vec<String> {
    match north(record) {
        Ok(Seat::Second) if Initials::of(record).both().is_none() => vec!["A".into(), "B".into()],
        _ => record.players.clone(),
    }
}

/// A diagram with North's initial above it, if the players have initials.
pub(super) fn with_owners(board: &Board, mut lines: Vec<String>, record: &Record) -> Vec<String> {
    let named = Record { players: heads(record), ..Record::default() };
    if let (Some(both), Ok(north)) = (Initials::of(&named).both(), north(record)) {
        let indent = " ".repeat(board.width() as usize / 2);
        lines.insert(0, format!("{indent}{}", both[north.index()].to_uppercase()));
    }
    lines
}
