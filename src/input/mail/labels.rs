//! The charsets that mail has and the web has not.

use encoding_rs::{UTF_16BE, UTF_16LE};
use mail_parser::decoders::charsets::map::charset_decoder;

use crate::input::InputError;
use crate::input::charset::{Charset, encoding_named};
use crate::input::decode::decode;
use crate::input::text::{Edit, Encoder, Text};

/// Turns a body in UTF-16, UTF-7 or IBM850 into UTF-8. Gives it with the label that now fits.
pub(super) fn transcoded<'a, 'l>(body: Text<'a>, written: &'l str) -> (Text<'a>, &'l str) {
    let (label, bytes) = (written.to_ascii_lowercase(), body.bytes());
    let encoding = encoding_named(label.as_bytes());
    // Every line has a zero byte in UTF-16, so a text with none is wrongly labelled.
    if let Some(order) =
        encoding.filter(|it| [UTF_16LE, UTF_16BE].contains(it) && bytes.contains(&0))
    {
        let charset = match Charset::of(bytes, None) {
            Charset::Lines(_) if label == "utf-16" => Charset::Utf16(UTF_16BE),
            Charset::Lines(_) => Charset::Utf16(order),
            shown => shown,
        };
        return (decode(body, charset), "utf-8");
    }
    let is_utf7 = label.ends_with("utf-7");
    let known = if is_utf7 { "utf-7" } else { &label };
    let Some(decoder) = charset_decoder(known.as_bytes())
        .filter(|_| is_utf7 || label.contains("850") && encoding.is_none())
    else {
        return (body, written);
    };
    let body = body.rewrite(|bytes, writer| {
        let mut at = 0;
        while let Some(byte) = bytes.get(at) {
            let mut end = at + 1;
            if is_utf7 && *byte == b'+' {
                let is_digit = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
                end += bytes[end..].iter().take_while(is_digit).count();
                let shown = if end == at + 1 {
                    "+".to_owned()
                } else {
                    decoder(&[&bytes[at..end], b"-"].concat())
                };
                end += usize::from(bytes.get(end) == Some(&b'-'));
                writer.replace(at..end, shown.as_bytes());
            } else if !byte.is_ascii() {
                writer.replace(at..end, decoder(&[*byte]).as_bytes());
            }
            at = end;
        }
        Transcoded { is_utf7 }
    });
    (body, "utf-8")
}

/// Whether a text may be garbled because its label is not known.
pub(super) fn is_unknown(body: &[u8], label: &str) -> bool {
    encoding_named(label.as_bytes()).is_none()
        && (body.contains(&0x1B) || str::from_utf8(body).is_err())
}

#[derive(Debug)]
struct Transcoded {
    is_utf7: bool,
}

impl Encoder for Transcoded {
    fn spell(&self, edit: &mut Edit) -> Result<(), InputError> {
        if !edit.bytes.is_ascii() {
            return Err(format!("`{}` cannot be written in the mail's charset", edit.text()));
        }
        if self.is_utf7 {
            edit.bytes = edit.text().replace('+', "+-").into_bytes();
        }
        Ok(())
    }
}
