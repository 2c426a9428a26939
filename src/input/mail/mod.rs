//! Messages and mailboxes: a page for each part that is text.

mod alternatives;
mod headers;
mod labels;
mod packed;
mod transfer;

use std::ops::Range;

use alternatives::Fullness;
use headers::{Headers, opens_message};
pub(super) use transfer::base64;

use super::charset::Charset;
use super::decode::decode;
use super::document::{Document, charset_of};
use super::html::{self, Flow};
use super::text::{Line, Text, is_blank, lines, without_mark};
use super::unpack::is_packed;
use super::{InputError, Page, markdown, quoting, sniff};

/// How deep parts and forwarded messages may nest.
const DEEPEST: usize = 40;
/// The transfer encodings that are undone, or that change nothing.
const ENCODINGS: [&str; 8] =
    ["", "7bit", "8bit", "binary", "8-bit", "7-bit", "base64", "quoted-printable"];
/// Text whose markup would garble the moves.
const MARKED_UP: [&str; 4] = ["text/enriched", "text/richtext", "text/rtf", "application/rtf"];

pub(super) fn is_mail(text: &[u8]) -> bool {
    let text = &text[start_of(text)..];
    opens_message(text, false) || lines(text).next().is_some_and(|line| is_separator(&line, text))
}

/// Whether mail is a mailbox, and not one message.
pub(super) fn is_mailbox(mail: &[u8]) -> bool {
    mail[start_of(mail)..].starts_with(b"From ")
}

/// Where the last message of a mailbox begins.
pub(super) fn last_message(mailbox: &[u8]) -> Option<usize> {
    lines(mailbox).filter(|line| is_separator(line, mailbox)).last().map(|line| line.start)
}

fn start_of(text: &[u8]) -> usize {
    text.len() - without_mark(text).trim_ascii_start().len()
}

/// Whether a line begins a message of a mailbox, and is not prose that someone failed to escape.
fn is_separator(line: &Line, text: &[u8]) -> bool {
    line.bytes.starts_with(b"From ") && opens_message(&text[line.next..], true)
}

/// Adds the pages of a message or a mailbox.
pub(super) fn read(mail: &Text, document: &mut Document) -> Result<(), InputError> {
    let mail = mail.slice(start_of(mail.bytes())..mail.bytes().len());
    let bytes = mail.bytes();
    let mut reader = Reader { document, is_mailbox: is_mailbox(bytes) };
    let mut start = 0;
    if reader.is_mailbox {
        for line in lines(bytes).filter(|line| is_separator(line, bytes)) {
            reader.part(mail.slice(start..line.start), None, "")?;
            start = line.next;
        }
    }
    reader.part(mail.slice(start..bytes.len()), None, "")
}

struct Reader<'a> {
    document: &'a mut Document,
    is_mailbox: bool,
}

impl Reader<'_> {
    /// Reads headers and the body below them. `parent` is the media type of what holds them.
    fn part(&mut self, part: Text, subject: Option<&str>, parent: &str) -> Result<(), InputError> {
        if self.document.depth == DEEPEST {
            return Err(format!("the parts of a mail nest past the limit of {DEEPEST} deep"));
        }
        let mut headers = Headers::parse(part.bytes());
        headers.subject = headers.subject.or(subject.map(str::to_owned));
        if headers.media_type.is_empty() && parent == "multipart/digest" {
            headers.media_type = "message/rfc822".into();
        }
        let body = part.slice(headers.end..part.bytes().len());
        if is_blank(body.bytes()) || headers.media_type.ends_with("-signature") {
            return Ok(());
        }
        if holds_no_text(&headers.media_type) {
            return self.skip(body.file_offset(), &headers, "it is not text", false);
        }
        if MARKED_UP.contains(&&*headers.media_type) {
            return self.skip(body.file_offset(), &headers, "its markup is not known", false);
        }
        let is_multipart = headers.media_type.starts_with("multipart/");
        if !is_multipart && !ENCODINGS.contains(&&*headers.transfer_encoding) {
            let why = format!("it is encoded in {}", headers.transfer_encoding);
            return self.skip(body.file_offset(), &headers, &why, false);
        }
        self.document.depth += 1;
        let body = match headers.transfer_encoding.as_str() {
            _ if is_multipart => body,
            "base64" => transfer::base64(body),
            "quoted-printable" => transfer::quoted_printable(body),
            _ => body,
        };
        let first = self.document.pages.len();
        self.body(body, &headers)?;
        let is_form = is_multipart
            || parent == "multipart/alternative"
            || matches!(&*headers.media_type, "" | "text/plain" | "text/html");
        if headers.is_attachment || !is_form {
            self.document.pages[first..].iter_mut().for_each(|page| page.is_attached = true);
        }
        self.document.depth -= 1;
        Ok(())
    }

    fn skip(
        &mut self,
        offset: usize,
        headers: &Headers,
        why: &str,
        is_error: bool,
    ) -> Result<(), InputError> {
        self.document.skip(offset, format!("{} is not read: {why}", headers.name()), is_error);
        Ok(())
    }

    fn body(&mut self, body: Text, headers: &Headers) -> Result<(), InputError> {
        let (subject, kind) = (headers.subject.as_deref(), headers.media_type.as_str());
        let boundary = headers.boundary.as_deref().filter(|_| kind.starts_with("multipart/"));
        if let Some(boundary) = boundary.filter(|own| parts(body.bytes(), own).next().is_some()) {
            return self.multipart(&body, boundary, headers);
        }
        if matches!(kind, "message/rfc822" | "message/global" | "message/news") {
            let start = lines(body.bytes()).next().filter(|line| is_separator(line, body.bytes()));
            let message = start.map_or(0, |line| line.next)..body.bytes().len();
            return self.part(body.slice(message), subject, kind);
        }
        let (is_packed, start) = (is_packed(body.bytes()), body.file_offset());
        let (body, label) = match headers.charset.as_deref().filter(|_| !is_packed) {
            None => (body, None),
            Some(label) => {
                let (body, label) = labels::transcoded(body, label);
                (body, Some(label))
            }
        };
        let body = match packed::unpacked(body, &mut self.document.unpacked) {
            Ok(body) if sniff::is_binary(body.bytes()) => {
                return self.skip(start, headers, "it is not text", false);
            }
            Ok(body) if is_packed => return self.document.add_file(body, None, subject),
            Ok(body) => body,
            Err(why) => return self.skip(start, headers, &why, true),
        };
        for line in lines(body.bytes()).filter(opens_uuencoded_file) {
            let start = body.slice(line.start..line.next).file_offset();
            self.document.skip(
                start,
                format!("a uuencoded file in {} is not read", headers.name()),
                false,
            );
        }
        let is_escaped = self.is_mailbox && headers.transfer_encoding != "base64";
        let body = if is_escaped { transfer::unescape_from(body) } else { body };
        if let Some(label) = label.filter(|label| labels::is_unknown(body.bytes(), label)) {
            let why =
                format!("{} may be misread: its charset, {label}, is not known", headers.name());
            self.document.skip(start, why, false);
        }
        let label = label.map(str::as_bytes);
        // A multipart that lacks its boundaries is read as it stands.
        let is_letter = matches!(kind, "" | "text/plain") || kind.starts_with("multipart/");
        let laid_out = if kind == "text/html" {
            let charset = charset_of(body.bytes(), label);
            let mut text =
                quoting::unquote_mail(html::lay_out(decode(body, charset), Flow::Collapsed));
            text.title = text.title.take().filter(|_| headers.is_attachment || subject.is_none());
            text
        } else if is_letter && !headers.is_attachment {
            let charset = Charset::of(body.bytes(), label);
            let text = decode(body, charset);
            let text = if headers.is_flowed {
                transfer::unflow(text, headers.deletes_space)
            } else {
                text
            };
            markdown::lay_out(quoting::unquote_mail(text))
        } else {
            return self.document.add_file(body, label, subject);
        };
        self.document.add(laid_out, subject)
    }

    fn multipart(
        &mut self,
        body: &Text,
        boundary: &str,
        headers: &Headers,
    ) -> Result<(), InputError> {
        let (subject, kind) = (headers.subject.as_deref(), headers.media_type.as_str());
        let mut parts = parts(body.bytes(), boundary);
        if kind != "multipart/alternative" {
            return parts.try_for_each(|part| self.part(body.slice(part), subject, kind));
        }
        let is_plain = |part: &Range<usize>| {
            matches!(
                Headers::parse(&body.bytes()[part.clone()]).media_type.as_str(),
                "" | "text/plain"
            )
        };
        // The plain form keeps its columns best, unless it is a stub that only points to another.
        // Attachments are read whichever form holds them.
        let (mut kept, mut most): (Vec<Page>, _) = (Vec::new(), None);
        let first = self.document.pages.len();
        for part in parts.clone().filter(is_plain).chain(parts.filter(|part| !is_plain(part))) {
            self.part(body.slice(part), subject, kind)?;
            let mut pages = self.document.pages.split_off(first);
            let letters = || pages.iter().filter(|page| !page.is_attached);
            let fullness = letters().next().map(|_| Fullness::of(letters()));
            if fullness.is_some_and(|own| most.is_none_or(|most| own.exceeds(most))) {
                kept.retain(|page| page.is_attached);
                most = fullness;
            } else {
                pages.retain(|page| page.is_attached);
            }
            kept.append(&mut pages);
        }
        self.document.pages.append(&mut kept);
        Ok(())
    }
}

/// `begin 644 games.pgn`.
fn opens_uuencoded_file(line: &Line) -> bool {
    let mode = line.bytes.strip_prefix(b"begin ").unwrap_or_default();
    matches!(mode, [b'0'..=b'7', b'0'..=b'7', b'0'..=b'7', b' ', _, ..])
}

fn holds_no_text(media_type: &str) -> bool {
    let kinds = ["image/", "audio/", "video/", "font/", "application/pdf"];
    kinds.iter().any(|kind| media_type.starts_with(kind))
}

/// What stands between the boundaries. The last may be missing, in a mail that is cut off.
fn parts<'a>(body: &'a [u8], boundary: &'a str) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut boundaries = lines(body)
        .filter_map(move |line| {
            let rest = line.bytes.strip_prefix(b"--")?.strip_prefix(boundary.as_bytes())?;
            let is_last = rest.starts_with(b"--");
            is_blank(&rest[if is_last { 2 } else { 0 }..]).then_some((line, is_last))
        })
        .peekable();
    std::iter::from_fn(move || {
        let (line, _) = boundaries.next().filter(|(_, is_last)| !is_last)?;
        Some(line.next..boundaries.peek().map_or(body.len(), |(next, _)| next.start))
    })
}
