//! `--tag`: a condition on a record's tags.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::record::SGF_NAMES;
use crate::write::folding::folded;
use crate::write::pgn::date;

/// Names that stand for the tags of either side.
const EITHER_SIDE: [(&str, &[&str]); 2] =
    [("Player", &["White", "Black", "PW", "PB"]), ("Elo", &["WhiteElo", "BlackElo"])];
/// Each operator with the orderings that satisfy it. `<=` must be tried before `<`.
const ORDERS: [(&str, &[Ordering]); 4] =
    [("<=", &[Less, Equal]), (">=", &[Greater, Equal]), ("<", &[Less]), (">", &[Greater])];
const SIGNS: [char; 5] = ['=', '!', '~', '<', '>'];

/// The tags that a user's name stands for, in any case and in both formats.
#[derive(Clone)]
pub(super) struct Name(Vec<String>);

impl Name {
    pub fn parse(name: &str) -> Result<Self, String> {
        let name = name.trim();
        if name.is_empty() || name.contains(SIGNS) {
            return Err("expected the name of a tag, such as `White`".to_owned());
        }
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        let twins = SGF_NAMES.iter().filter(|(pgn, sgf)| is(pgn) || is(sgf));
        let sides = EITHER_SIDE.iter().filter(|(either, _)| is(either)).flat_map(|(_, tags)| *tags);
        let names = twins.flat_map(|(pgn, sgf)| [pgn, sgf]).chain(sides).chain([&name]);
        Ok(Self(names.map(|name| name.to_ascii_lowercase()).collect()))
    }

    pub fn values<'t>(&self, tags: &[(&str, &'t str)]) -> impl Iterator<Item = &'t str> {
        let is_named = |name: &str| self.0.iter().any(|own| own.eq_ignore_ascii_case(name));
        tags.iter().filter(move |(name, _)| is_named(name)).map(|(_, value)| *value)
    }
}

#[derive(Clone)]
pub(super) struct Condition {
    /// The name as the user wrote it.
    written: String,
    /// Whether some record has had the tag.
    is_met: Arc<AtomicBool>,
    name: Name,
    test: Test,
}

#[derive(Clone)]
enum Test {
    Is(String),
    IsNot(String),
    /// The text is in lower case, without accents.
    Contains(String),
    Number(&'static [Ordering], f64),
    Date(&'static [Ordering], Period),
    Opening(&'static [Ordering], [u8; 3]),
}

impl Condition {
    pub fn parse(text: &str) -> Result<Self, String> {
        const FORM: &str = "expected a name, one of = != ~ < <= > >=, and a value, all in quotes: 'WhiteElo>=2400'";
        let (written, rest) = text.split_at(text.find(SIGNS).ok_or(FORM)?);
        let name = Name::parse(written).map_err(|_| FORM)?;
        let after = |sign: &str| rest.strip_prefix(sign).map(str::trim);
        let test = if ["==", "=<", "=>", "=~", "~=", "<>"].iter().any(|it| rest.starts_with(it)) {
            return Err(FORM.to_owned());
        } else if let Some(value) = after("=") {
            Test::Is(value.to_owned())
        } else if let Some(value) = after("!=") {
            Test::IsNot(value.to_owned())
        } else if let Some(value) = after("~") {
            Test::Contains(folded(value))
        } else {
            let order = ORDERS.iter().find_map(|(sign, order)| Some((after(sign)?, *order)));
            let (value, order) = order.ok_or(FORM)?;
            // `2020` and `2020.05` are numbers too.
            let is_date = name.0.iter().any(|name| name.ends_with("date"));
            match (number(value).filter(|_| !is_date), Period::bound(value)) {
                (Some(number), _) => Test::Number(order, number),
                (_, Some(period)) => Test::Date(order, period),
                _ if !is_date
                    && value.len() == 3
                    && let Some(code) = opening(value) =>
                {
                    Test::Opening(order, code)
                }
                _ => {
                    let kind = if is_date { "no date" } else { "no number, and no date" };
                    return Err(format!("`{value}` is {kind} such as 2020, 2020.05 or 2020.05.31"));
                }
            }
        };
        Ok(Self { written: written.trim().to_owned(), is_met: Arc::default(), name, test })
    }

    /// The name, if no record so far has had such a tag.
    pub fn unmet(&self) -> Option<&str> {
        (!self.is_met.load(Relaxed)).then_some(&self.written)
    }

    pub fn holds(&self, tags: &[(&str, &str)]) -> bool {
        if self.unmet().is_some() && self.name.values(tags).next().is_some() {
            self.is_met.store(true, Relaxed);
        }
        let mut values = self.name.values(tags);
        match &self.test {
            Test::Is(wanted) => values.any(|value| value == wanted),
            Test::IsNot(unwanted) => values.all(|value| value != unwanted),
            Test::Contains(part) => values.any(|value| folded(value).contains(part)),
            Test::Number(order, bound) => {
                values.filter_map(number).any(|value| order.contains(&value.total_cmp(bound)))
            }
            Test::Opening(order, bound) => {
                values.filter_map(opening).any(|code| order.contains(&code.cmp(bound)))
            }
            Test::Date(order, bound) => values.filter_map(Period::of).any(|period| {
                [period.first, period.last].iter().all(|day| order.contains(&bound.place_of(day)))
            }),
        }
    }
}

/// The code of an opening with which a text begins, from `A00` to `E99`.
fn opening(text: &str) -> Option<[u8; 3]> {
    let [volume, tens, units] = *text.as_bytes().first_chunk()?;
    let code = [volume.to_ascii_uppercase(), tens, units];
    matches!(code, [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']).then_some(code)
}

fn number(text: &str) -> Option<f64> {
    // Adding 0 turns -0 into 0, which `total_cmp` would tell apart.
    text.trim().parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number + 0.0)
}

/// The days that a date may mean, each as its year, month and day.
#[derive(Clone, Copy)]
struct Period {
    first: [u16; 3],
    last: [u16; 3],
}

impl Period {
    fn of(text: &str) -> Option<Self> {
        // SGF lists the further days of a game after commas.
        let is_list = text.bytes().take(4).all(|byte| byte.is_ascii_digit());
        let text = text.split_once(',').filter(|_| is_list).map_or(text, |(first, _)| first);
        let standard = if date::is_standard(text) { text.into() } else { date::standard(text).0 };
        let mut parts = standard.split('.').map(|part| part.parse().ok().filter(|it| *it > 0));
        let (year, month) = (parts.next()??, parts.next()?);
        let day = month.and(parts.next()?);
        let length = match month {
            Some(2) => 28 + u16::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            Some(4 | 6 | 9 | 11) => 30,
            _ => 31,
        };
        let first = [year, month.unwrap_or(1), day.unwrap_or(1)];
        let last = [year, month.unwrap_or(12), day.unwrap_or(length)];
        (last[1] <= 12 && last[2] <= length).then_some(Self { first, last })
    }

    /// A user's date, of which no part may be in doubt.
    fn bound(text: &str) -> Option<Self> {
        Self::of(text).filter(|_| date::standard(text).1)
    }

    /// Whether a day comes before it, within it or after it.
    fn place_of(&self, day: &[u16; 3]) -> Ordering {
        day.cmp(day.clamp(&self.first, &self.last))
    }
}
