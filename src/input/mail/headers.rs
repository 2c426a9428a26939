//! The headers of a message, or of one of its parts.

use mail_parser::{MessageParser, MimeHeaders};

use crate::input::decode::decode_text;
use crate::input::document::tidy_title;
use crate::input::text::{is_blank, lines};

/// Headers past this many bytes are passed over.
const LONGEST: usize = 1 << 18;

/// Two of these show a text to be mail. `Date` is not among them, since records have one too.
const MAIL_FIELDS: [&str; 12] = [
    "from",
    "to",
    "subject",
    "message-id",
    "mime-version",
    "content-type",
    "content-transfer-encoding",
    "received",
    "return-path",
    "delivered-to",
    "in-reply-to",
    "newsgroups",
];

#[derive(Default)]
pub(super) struct Headers {
    /// Less `Re:` and the like.
    pub subject: Option<String>,
    /// In lower case, as `text/plain`; empty if not given.
    pub media_type: String,
    pub charset: Option<String>,
    pub boundary: Option<String>,
    /// In lower case.
    pub transfer_encoding: String,
    pub is_flowed: bool,
    /// `delsp=yes`: the space that ends a flowed line is no part of the text.
    pub deletes_space: bool,
    pub is_attachment: bool,
    pub file_name: Option<String>,
    /// Where the body begins.
    pub end: usize,
}

impl Headers {
    pub fn parse(part: &[u8]) -> Self {
        let fields = fields_length(part);
        let blank = lines(&part[fields..]).next().filter(|line| is_blank(line.bytes));
        let end = fields + blank.map_or(0, |line| line.next);
        let text = in_strict_form(&decode_text(&part[..fields.min(LONGEST)]));
        let parsed = (fields > 0).then(|| MessageParser::default().parse_headers(&text)).flatten();
        let Some(parsed) = parsed else { return Self { end, ..Self::default() } };
        let kind = parsed.content_type();
        let parameter = |name| kind.and_then(|kind| kind.attribute(name));
        let is_set =
            |name, value| parameter(name).is_some_and(|own| own.eq_ignore_ascii_case(value));
        let media_type =
            kind.map(|kind| format!("{}/{}", kind.ctype(), kind.subtype().unwrap_or_default()));
        let disposition = parsed.content_disposition();
        Self {
            subject: parsed
                .thread_name()
                .and_then(tidy_title)
                .or_else(|| tidy_title(parsed.subject()?)),
            media_type: media_type.unwrap_or_default().to_ascii_lowercase(),
            charset: parameter("charset").map(str::to_owned),
            boundary: parameter("boundary").map(str::to_owned),
            transfer_encoding: first_token(parsed.content_transfer_encoding().unwrap_or_default()),
            is_flowed: is_set("format", "flowed"),
            deletes_space: is_set("delsp", "yes"),
            file_name: parsed.attachment_name().and_then(tidy_title),
            is_attachment: parsed.attachment_name().is_some()
                || disposition.is_some_and(|own| own.is_attachment()),
            end,
        }
    }

    /// The part, for a message: by its file name or its type, and by its mail.
    pub fn name(&self) -> String {
        let mail =
            self.subject.as_ref().map_or("a mail".to_owned(), |subject| format!("`{subject}`"));
        match (&self.file_name, &*self.media_type) {
            (Some(name), _) => format!("the attachment `{name}` of {mail}"),
            (None, "") => format!("a part of {mail}"),
            (None, kind) => format!("the {kind} part of {mail}"),
        }
    }
}

/// A field's value up to any parameters, less its comments, in lower case.
fn first_token(value: &str) -> String {
    let mut depth = 0_usize;
    let outside = value.chars().map(|c| {
        depth += usize::from(c == '(');
        let shown = if depth > 0 { ' ' } else { c };
        depth = depth.saturating_sub(usize::from(c == ')'));
        shown.to_ascii_lowercase()
    });
    let outside: String = outside.collect();
    let mut tokens = outside.split(|c: char| c.is_whitespace() || ";\"".contains(c));
    tokens.find(|token| !token.is_empty()).unwrap_or_default().to_owned()
}

/// The fields with no blank line among them and no space before a colon.
fn in_strict_form(fields: &str) -> String {
    let mut strict = String::new();
    for line in fields.lines().filter(|line| !line.trim().is_empty()) {
        let (name, rest) = line.split_at(field_name(line.as_bytes()).map_or(0, <[u8]>::len));
        strict.extend([name, if name.is_empty() { rest } else { rest.trim_start() }, "\n"]);
    }
    strict + "\n"
}

fn field_name(line: &[u8]) -> Option<&[u8]> {
    let is_name = |byte: &&u8| byte.is_ascii_graphic() && **byte != b':';
    let (name, rest) = line.split_at(line.iter().take_while(is_name).count());
    (!name.is_empty() && rest.trim_ascii_start().starts_with(b":")).then_some(name)
}

fn is_mail_field(name: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with(b"x-")
        || name.starts_with(b"content-")
        || MAIL_FIELDS.iter().any(|it| it.as_bytes() == name)
}

/// The length of the header fields. A line with an odd name (`1.e:d5`), or of spaces alone, may be
/// a field or the start of the body: it is a field if a well-known one follows, and an odd name
/// also if an empty line does.
fn fields_length(part: &[u8]) -> usize {
    let (mut end, mut has_odd_name, mut has_blank) = (0, false, false);
    for line in lines(part) {
        let is_usual = |name: &[u8]| {
            name[0].is_ascii_alphabetic()
                && name.iter().all(|it| it.is_ascii_alphanumeric() || b"-_.".contains(it))
        };
        match field_name(line.bytes) {
            Some(name) if is_mail_field(name) => (has_odd_name, has_blank) = (false, false),
            Some(name) => has_odd_name |= !is_usual(name),
            None if line.bytes.is_empty() && end > 0 && !has_blank => return line.start,
            None if line.start > 0 && matches!(line.bytes.first(), Some(b' ' | b'\t')) => {
                has_blank |= is_blank(line.bytes);
            }
            None => break,
        }
        if !has_odd_name && !has_blank {
            end = line.next;
        }
    }
    end
}

/// Whether a text begins with the headers of a message. One field is enough if it `is_announced`
/// by a mailbox's `From ` line.
pub(super) fn opens_message(text: &[u8], is_announced: bool) -> bool {
    let text = &text[..text.len().min(LONGEST)];
    let names = lines(&text[..fields_length(text)]).filter_map(|line| field_name(line.bytes));
    let count = |known: &[&str]| {
        let is_given =
            |known: &&&str| names.clone().any(|name| name.eq_ignore_ascii_case(known.as_bytes()));
        known.iter().filter(is_given).count()
    };
    let mail_fields = count(&MAIL_FIELDS);
    let is_dated = count(&["from", "date"]) == 2 && count(&["white", "black"]) == 0;
    mail_fields >= 2 || is_dated || is_announced && mail_fields > 0
}
