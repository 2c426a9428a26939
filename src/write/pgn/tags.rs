//! The tag section of the export format.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::date;

const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// `result` stands in for a missing Result tag.
pub(super) fn write(out: &mut Vec<u8>, tags: Vec<(&str, &str)>, result: &str) {
    let value = |wanted: &str| tags.iter().find(|(name, _)| *name == wanted).map(|tag| tag.1);
    let odd_date =
        value("Date").filter(|it| !date::is_standard(it)).map(|it| (it, date::standard(it)));
    let has_fen = value("FEN").is_some();
    let mut tags = tags;
    if has_fen {
        set(&mut tags, "SetUp", "1");
    }
    if let Some((written, (standard, is_all))) = &odd_date {
        set(&mut tags, "Date", standard);
        if !is_all {
            set(&mut tags, "OriginalDate", written);
        }
    }
    for (name, unknown) in ROSTER.into_iter().chain([("Result", result)]) {
        let given = tags.iter().position(|(given, _)| *given == name);
        write_tag(out, name, given.map_or(unknown, |index| tags.swap_remove(index).1));
    }
    in_order(&tags).iter().for_each(|(name, value)| write_tag(out, name, value));
    out.push(b'\n');
}

pub(super) fn set<'a>(tags: &mut Vec<(&'a str, &'a str)>, name: &'a str, value: &'a str) {
    match tags.iter_mut().find(|(given, _)| *given == name) {
        Some(tag) => tag.1 = value,
        None => tags.push((name, value)),
    }
}

/// The tags in ASCII order, under names that a reader takes and that are all different.
pub(super) fn in_order<'a>(tags: &[(&'a str, &'a str)]) -> BTreeMap<Cow<'a, str>, &'a str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_valid = |name: &str| (1..=200).contains(&name.len()) && name.chars().all(is_plain);
    let valid = tags.iter().filter(|(name, _)| is_valid(name));
    let mut sorted: BTreeMap<_, _> =
        valid.map(|(name, value)| (Cow::from(*name), *value)).collect();
    for (index, (name, value)) in tags.iter().enumerate().filter(|(_, (name, _))| !is_valid(name)) {
        let mut name: String =
            name.chars().take(40).map(|c| if is_plain(c) { c } else { '_' }).collect();
        while name.is_empty() || sorted.contains_key(&*name) {
            name = format!("{name}_{index}");
        }
        sorted.insert(name.into(), value);
    }
    sorted
}

fn write_tag(out: &mut Vec<u8>, name: &str, value: &str) {
    out.push(b'[');
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b" \"");
    let mut rest = value.as_bytes();
    while let Some(at) = rest.iter().position(|it| matches!(it, 0..b' ' | 0x7f | b'"' | b'\\')) {
        out.extend_from_slice(&rest[..at]);
        match rest[at] {
            special @ (b'"' | b'\\') => out.extend([b'\\', special]),
            _ => out.push(b' '),
        }
        rest = &rest[at + 1..];
    }
    out.extend_from_slice(rest);
    out.extend_from_slice(b"\"]\n");
}
