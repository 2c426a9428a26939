//! The escapes of SGF's values.

/// The text that a value stands for.
pub(crate) fn unescaped(value: &str) -> String {
    let (mut text, mut chars) = (String::with_capacity(value.len()), value.chars());
    while let Some(next) = chars.next() {
        match next {
            '\\' => text.extend(chars.next().filter(|escaped| *escaped != '\n')),
            _ => text.push(next),
        }
    }
    text
}

/// The same for a tag, which has no line breaks or tabs.
pub(crate) fn simple_text(value: &str) -> String {
    unescaped(value).replace(['\n', '\t'], " ")
}

pub(crate) fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]").replace("\r\n", "\n").replace('\r', "\n")
}

/// A value with just the escapes that it needs. Before the first bare colon, which may join two
/// values, an escaped one stays so.
pub(crate) fn respelled(value: &str) -> String {
    let (mut spelled, mut chars) = (String::with_capacity(value.len()), value.chars());
    let mut is_first_half = true;
    while let Some(next) = chars.next() {
        let is_escaped = next == '\\';
        match if is_escaped { chars.next() } else { Some(next) } {
            Some('\n') if is_escaped => {}
            Some(':') if is_escaped && is_first_half => spelled.push_str("\\:"),
            Some(special @ ('\\' | ']')) => spelled.extend(['\\', special]),
            other => spelled.extend(other),
        }
        is_first_half &= next != ':';
    }
    spelled
}
