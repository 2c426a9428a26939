//! A date as the Date tag must have it: `2004.03.05`, with `?` for each digit that is not known.

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

pub(crate) fn is_standard(date: &str) -> bool {
    let fits = |(at, byte): (usize, u8)| match at {
        4 | 7 => byte == b'.',
        _ => byte.is_ascii_digit() || byte == b'?',
    };
    date.len() == 10 && date.bytes().enumerate().all(fits)
}

/// As much of a date as is certain, and whether that is all that it says.
pub(crate) fn standard(date: &str) -> (String, bool) {
    let words: Vec<_> =
        date.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let only = |mut found: Vec<usize>| found.pop().filter(|_| found.is_empty());
    let is_year = |at: &usize| words[*at].len() == 4 && words[*at].parse::<u16>().is_ok();
    let Some(year) = only((0..words.len()).filter(is_year).collect()) else {
        return ("????.??.??".to_owned(), words.is_empty());
    };
    let named = only(words.iter().filter_map(|word| month_named(word)).collect());
    let numbers: Vec<_> = words.iter().filter_map(|word| small_number(word)).collect();
    let (month, day) = match (named, &numbers[..]) {
        (Some(month), [day]) => (Some(month), Some(*day)),
        (Some(month), _) => (Some(month), None),
        // In `2004.??.05` the number is the day.
        (None, [month]) if words.len() == 2 && !date.trim_end_matches(['?', '.']).contains('?') => {
            (Some(*month), None)
        }
        (None, [month, day]) if year == 0 || *day > 12 => (Some(*month), Some(*day)),
        // With slashes or dashes, either may come first.
        (None, [day, month]) if date.contains('.') || *day > 12 || day == month => {
            (Some(*month), Some(*day))
        }
        _ => (None, None),
    };
    let month = month.filter(|month| *month <= 12);
    let day = month.and(day);
    let [month_text, day_text] =
        [month, day].map(|it| it.map_or("??".to_owned(), |it| format!("{it:02}")));
    let is_all = words.len() == 1 + month.iter().chain(&day).count();
    (format!("{}.{month_text}.{day_text}", words[year]), is_all)
}

fn month_named(word: &str) -> Option<usize> {
    let word = word.to_lowercase();
    MONTHS.iter().position(|month| word.len() >= 3 && month.starts_with(&word)).map(|at| at + 1)
}

/// A day or a month in figures: `5`, `05` or `5th`.
fn small_number(word: &str) -> Option<usize> {
    let digits =
        ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
    digits.parse().ok().filter(|number| digits.len() <= 2 && (1..=31).contains(number))
}
