//! Closing words, which are the same in every game: resignations, results and scores.

/// What closing words claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Closing {
    /// The named player resigns, or the one in whose place the word stands.
    Resigns(Option<String>),
    /// The named player wins, or the one who has just moved.
    Wins(Option<String>),
    /// `1-0` is `true` and `0-1` is `false`.
    NamedFirstWins(bool),
    /// The player who began as Black wins, or else the other, and whether by resignation: `B+R`.
    ColourWins {
        is_black: bool,
        is_resigned: bool,
    },
    Draw,
    Score([i64; 2]),
}

impl Closing {
    /// Reads the whole of a claim's text.
    pub fn parse(text: &str) -> Option<Self> {
        match text {
            "1-0" | "0-1" => return Some(Self::NamedFirstWins(text == "1-0")),
            "1/2-1/2" => return Some(Self::Draw),
            _ => {}
        }
        // Most other texts are moves, and no closing word opens as `e4`, `Nf3` or `exd5` does.
        let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        if letters > 0 && text.as_bytes().get(letters).is_some_and(u8::is_ascii_digit) {
            return None;
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        closing_at(&words).filter(|(_, used)| *used == words.len()).map(|(closing, _)| closing)
    }

    /// Reads the value of SGF's `RE`.
    pub fn of_sgf(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        if ["0", "draw", "jigo"].contains(&&*text) {
            return Some(Self::Draw);
        }
        let (winner, margin) = text.split_once('+').unwrap_or((&text, ""));
        let is_black = match winner.trim() {
            "b" | "black" => true,
            "w" | "white" => false,
            words if words.starts_with("black wins") => true,
            words if words.starts_with("white wins") => false,
            _ => return None,
        };
        Some(Self::ColourWins {
            is_black,
            is_resigned: margin.trim() == "r" || text.contains("resign"),
        })
    }
}

/// A result of Go on a page: `W+3.5`, `B+R`.
fn margin(word: &str) -> Option<Closing> {
    let margin = word.strip_prefix("B+").or(word.strip_prefix("W+"))?;
    let is_points =
        margin.starts_with(|c: char| c.is_ascii_digit()) && margin.parse::<f32>().is_ok();
    let is_cause = ["R", "Resign", "T", "Time", "F", "Forfeit"]
        .iter()
        .any(|it| margin.eq_ignore_ascii_case(it));
    Closing::of_sgf(word).filter(|_| is_points || is_cause)
}

fn bare(word: &str) -> &str {
    word.trim_start_matches(['(', '[']).trim_end_matches([')', ']', '!', '?', '.', ',', ';'])
}

fn verb(word: &str, who: Option<String>) -> Option<Closing> {
    let is = |wanted: &[&str]| wanted.iter().any(|wanted| bare(word).eq_ignore_ascii_case(wanted));
    if is(&["resign", "resigns", "resigned", "surrenders"]) {
        Some(Closing::Resigns(who))
    } else {
        is(&["wins", "won"]).then_some(Closing::Wins(who))
    }
}

fn result(word: &str) -> Option<Closing> {
    let word = bare(word);
    if ["1/2", "½", "draw", "drawn"].iter().any(|draw| word.eq_ignore_ascii_case(draw)) {
        return Some(Closing::Draw);
    }
    if let Some(closing) = margin(word) {
        return Some(closing);
    }
    let (left, right) = word.split_once(['-', '–', '—', '−', '‐', '‑', ':'])?;
    let points = |text: &str| {
        text.parse::<i64>()
            .ok()
            .filter(|_| text.len() <= 2 && text.bytes().all(|b| b.is_ascii_digit()))
    };
    match (left, right) {
        ("1", "0") => Some(Closing::NamedFirstWins(true)),
        ("0", "1") => Some(Closing::NamedFirstWins(false)),
        ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") => Some(Closing::Draw),
        // That is castling.
        ("0", "0") => None,
        _ => Some(Closing::Score([points(left)?, points(right)?])),
    }
}

/// The closing words with which these words begin, and how many of them they are.
pub(crate) fn closing_at(words: &[&str]) -> Option<(Closing, usize)> {
    let first = *words.first()?;
    if let [left @ ("1" | "0"), "-" | "–" | ":", right @ ("0" | "1"), ..] = words
        && left != right
    {
        return Some((Closing::NamedFirstWins(*left == "1"), 3));
    }
    let agreed = words.get(1).is_some_and(|second| bare(second).eq_ignore_ascii_case("agreed"));
    if agreed && result(first) == Some(Closing::Draw) {
        return Some((Closing::Draw, 2));
    }
    if let Some(closing) = verb(first, None).or_else(|| result(first)) {
        return Some((closing, 1));
    }
    let second = *words.get(1)?;
    if first == "&" || first.eq_ignore_ascii_case("and") {
        return verb(second, None).map(|closing| (closing, 2));
    }
    // Any other word before the verb might be a move, as the wall `Fik` is.
    let is_name =
        ["white", "black", "first", "second"].iter().any(|side| first.eq_ignore_ascii_case(side))
            || matches!(bare(first).as_bytes(), [b'A'..=b'Z']);
    verb(second, Some(bare(first).to_owned())).filter(|_| is_name).map(|closing| (closing, 2))
}
