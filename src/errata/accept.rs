//! Adds entries to an errata file, keeping its comments, its layout and its encoding.

use std::collections::HashMap;

use toml_edit::ser::to_document;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, value};

use super::{Entry, ErrataFile};
use crate::error::Error;
use crate::input::decode_text;
use crate::input::text::UTF8_MARK;
use crate::record::FORMAT;

/// The bytes of an errata file with these entries added. One for a record that has an entry already
/// updates its keys. `name` is what messages call the file.
pub(crate) fn with_entries(name: &str, raw: &[u8], entries: &[Entry]) -> Result<Vec<u8>, Error> {
    let old = decode_text(raw);
    ErrataFile::parse(name, &old)?;
    let new = edited(&old, entries).map_err(|why| Error::input(name, why))?;
    Ok(encoded_like(raw, &new))
}

fn edited(text: &str, entries: &[Entry]) -> Result<String, String> {
    let mut document: DocumentMut = text.parse().map_err(|error| format!("{error}"))?;
    if text.trim().is_empty() {
        document["format"] = value(FORMAT);
    }
    // Comments that end the file would otherwise slide below the new entries.
    let mut closing = document.trailing().as_str().unwrap_or_default().to_owned();
    let records = document.entry("records").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    if records.as_array().is_some_and(Array::is_empty) {
        *records = Item::ArrayOfTables(ArrayOfTables::new());
    }
    let records =
        records.as_array_of_tables_mut().ok_or("write `records` as `[[records]]` tables")?;
    let indexed = |(table, index): (&Table, usize)| {
        Some((table.get("fingerprint")?.as_str()?.to_owned(), index))
    };
    let mut indices: HashMap<String, usize> = records.iter().zip(0..).filter_map(indexed).collect();
    for entry in entries {
        let mut table = to_document(entry).map_err(|error| error.to_string())?.into_table();
        let index = *indices.entry(entry.fingerprint.clone()).or_insert(records.len());
        if let Some(old) = records.get_mut(index) {
            let outdated: &[&str] = match entry {
                Entry { ignore: true, .. } => &["game", "edits", "known"],
                Entry { game: Some(_), .. } => &["ignore"],
                _ => &["edits", "known"],
            };
            old.retain(|key, _| table.contains_key(key) || !outdated.contains(&key));
            for (key, mut item) in table {
                // A comment behind a value belongs to that value's decor.
                if let Some((old, new)) =
                    old.get(&key).and_then(Item::as_value).zip(item.as_value_mut())
                {
                    *new.decor_mut() = old.decor().clone();
                }
                old[&key] = item;
            }
        } else {
            let end_of_line = if closing.is_empty() || closing.ends_with('\n') { "" } else { "\n" };
            table
                .decor_mut()
                .set_prefix(format!("{}{end_of_line}\n", std::mem::take(&mut closing)));
            records.push(table);
        }
    }
    document.set_trailing(closing);
    Ok(document.to_string())
}

/// The text with the old file's byte order mark and line ends. A line that the old file has keeps
/// its bytes, since we can only guess at the charset of one that is not UTF-8.
fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    // Only TOML in UTF-16 has zero bytes. It is rewritten in UTF-8, which loses nothing.
    if old.contains(&0) {
        return text.into();
    }
    let mut bytes = if old.starts_with(UTF8_MARK) { UTF8_MARK.to_vec() } else { Vec::new() };
    let lines = old[bytes.len()..].split(|byte| matches!(byte, b'\n' | b'\r'));
    let spelt: HashMap<String, &[u8]> =
        lines.filter(|line| !line.is_ascii()).map(|line| (decode_text(line), line)).collect();
    let line_end = if memchr::memmem::find(old, b"\r\n").is_some() { "\r\n" } else { "\n" };
    for line in text.lines() {
        bytes.extend(spelt.get(line).copied().unwrap_or(line.as_bytes()));
        bytes.extend(line_end.as_bytes());
    }
    bytes
}
