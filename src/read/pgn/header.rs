//! What a game's tags say about how to read its moves.

use super::movetext::DASHES;
use crate::games::title_key;
use crate::record::Tags;

pub(crate) const CHESS: &str = "chess";
pub(crate) const CHESS960: &str = "chess960";
/// Holds a record's `setup`, with `\n` for each line break.
pub(crate) const SETUP_TAG: &str = "StartingSetup";

/// What servers and programs call ordinary chess, from any position and at any pace: the letters
/// and digits of each name, in lower case, less a closing `chess`. `wild/N` are set-ups of the ICC.
#[rustfmt::skip]
const NAMES_OF_CHESS: &[&str] = &[
    "standard", "normal", "regular", "orthodox", "classic", "classical", "fromposition", "position",
    "setup", "custom", "customposition", "thematic", "odds", "materialodds", "handicap", "shuffle",
    "nocastle", "nocastling", "wild2", "wild3", "wild4", "wild7", "wild8", "untimed",
    "correspondence", "rapid", "blitz", "bullet", "lightning",
];
const NAMES_OF_CHESS960: &[&str] =
    &["chess960", "960", "fischerandom", "fischerrandom", "frc", "wildfr", "wild22"];

/// The id or title of the game that the Variant and FEN tags name.
pub(crate) fn named<'a>(variant: Option<&'a str>, fen: Option<&str>) -> Option<&'a str> {
    let Some(variant) = variant.map(str::trim).filter(|name| !matches!(*name, "" | "?" | "-"))
    else {
        return fen.map(|fen| if is_shuffled(fen) { CHESS960 } else { CHESS });
    };
    let key = title_key(variant);
    let bare = key.trim_end_matches(CHESS);
    Some(if key == CHESS || NAMES_OF_CHESS.contains(&bare) {
        if fen.is_some_and(is_shuffled) { CHESS960 } else { CHESS }
    } else if NAMES_OF_CHESS960.contains(&bare) {
        CHESS960
    } else {
        variant
    })
}

/// A tag with the slips taken out that have only one meaning, or none if it says nothing.
pub(super) fn tidied(name: &str, value: String) -> Option<(&str, String)> {
    if !name.eq_ignore_ascii_case("FEN") {
        return Some((name, value));
    }
    let fen = value.trim_end_matches([' ', ';']);
    (!fen.is_empty()).then(|| ("FEN", fen.replace(DASHES, "-")))
}

/// Whether a FEN has castling rights by file, or rights that only Chess960 can have.
fn is_shuffled(fen: &str) -> bool {
    let mut fields = fen.split_whitespace();
    let (placement, rights) = (fields.next().unwrap_or_default(), fields.nth(1).unwrap_or("-"));
    if rights.bytes().any(|right| matches!(right.to_ascii_lowercase(), b'a'..=b'h')) {
        return true;
    }
    let Some((black, white)) = placement.split_once("/pppppppp/8/8/8/8/PPPPPPPP/") else {
        return has_shuffled_rights(placement, rights);
    };
    let is_full = |rank: &str| rank.len() == 8 && rank.bytes().all(|b| b.is_ascii_alphabetic());
    let is_usual = |rank: &str| {
        let rank = rank.to_ascii_lowercase();
        rank.starts_with('r') && rank.ends_with('r') && rank.find('k') == Some(4)
    };
    let moved = |rank: &str| !rank.eq_ignore_ascii_case("rnbqkbnr");
    if !is_full(black) || !is_full(white) {
        return has_shuffled_rights(placement, rights);
    }
    rights != "-"
        && (!is_usual(white)
            || !is_usual(black)
            || (moved(white) && white.eq_ignore_ascii_case(black)))
}

/// Whether X-FEN's `KQkq` name kings and outermost rooks that fit one array of Chess960, and not
/// the usual one. Rights that fit no array are only stale.
fn has_shuffled_rights(placement: &str, rights: &str) -> bool {
    // The files of the long rook, the king and the short rook.
    let mut files = [None; 3];
    for right in rights.chars().filter(|right| *right != '-') {
        let mut rows = placement.split('/');
        let is_white = right.is_ascii_uppercase();
        let (row, king, rook) =
            if is_white { (rows.next_back(), 'K', 'R') } else { (rows.next(), 'k', 'r') };
        let run =
            |c: char| c.to_digit(10).map_or(c.to_string(), |empty| ".".repeat(empty as usize));
        let row: String = row.unwrap_or_default().chars().take(8).map(run).collect();
        let Some(king) = row.find(king).filter(|file| row.len() == 8 && (1..7).contains(file))
        else {
            return false;
        };
        let (wing, rook) = match right.to_ascii_lowercase() {
            'q' => (0, row.find(rook).filter(|file| *file < king)),
            'k' => (2, row.rfind(rook).filter(|file| *file > king)),
            _ => return false,
        };
        for (slot, file) in [(1, Some(king)), (wing, rook)] {
            if file.is_none() || files[slot].is_some_and(|known| Some(known) != file) {
                return false;
            }
            files[slot] = file;
        }
    }
    files.iter().zip([0, 4, 7]).any(|(file, usual)| file.is_some_and(|file| file != usual))
}

/// Half-moves counted so that White's move `n` is `2n` and Black's is `2n + 1`.
pub(crate) type Ply = u64;

/// The ply of a game's first move.
pub(super) fn first_ply(tags: &Tags) -> Ply {
    ply_of(tags.get("FEN").unwrap_or_default())
}

pub(crate) fn ply_of(fen: &str) -> Ply {
    // Three-check puts a count such as `3+3` before the numbers.
    let mut fields = fen.split_whitespace().filter(|field| !field.contains('+'));
    let black_starts = fields.nth(1).is_some_and(|side| side.eq_ignore_ascii_case("b"));
    let number = fields.nth(3).and_then(|number| number.parse::<u32>().ok()).unwrap_or(1);
    2 * Ply::from(number.max(1)) + Ply::from(black_starts)
}
