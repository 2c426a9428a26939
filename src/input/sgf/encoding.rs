//! The encoding of one SGF game. It decides where the values end, and so where the game does.

use encoding_rs::{BIG5, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::lexer::{Leads, Lexer, Token};
use crate::input::charset::CODE_PAGES;

/// The encodings that are guessed. The first wins a tie.
const GUESSES: [&Encoding; 4] = [EUC_KR, GB18030, SHIFT_JIS, BIG5];

/// How far a game reaches, and how it is spelled.
pub(crate) struct Extent {
    pub end: usize,
    pub encoding: &'static Encoding,
    pub is_guessed: bool,
}

/// A game's bytes when it is lexed with some lead bytes, and the encoding that its `CA` then names.
struct Cut<'a> {
    leads: Leads,
    bytes: &'a [u8],
    declared: Option<&'static Encoding>,
}

impl<'a> Cut<'a> {
    fn new(text: &'a [u8], start: usize, leads: Leads) -> Self {
        let (mut lexer, mut is_label, mut label) = (Lexer::new(text, start, leads), false, None);
        for token in &mut lexer {
            match token {
                Token::Name(name) => is_label = matches!(&text[name], b"CA" | b"ChArset"),
                Token::Value(value) if is_label => label = label.or(Some(&text[value])),
                _ => {}
            }
        }
        Self { leads, bytes: &text[start..lexer.at], declared: label.and_then(labelled) }
    }

    fn is_valid_in(&self, encoding: &'static Encoding) -> bool {
        leads_of(encoding) == self.leads
            && encoding.decode_without_bom_handling_and_without_replacement(self.bytes).is_some()
    }
}

fn labelled(label: &[u8]) -> Option<&'static Encoding> {
    let by_number = || CODE_PAGES.iter().find(|(page, _)| label.ends_with(page.as_bytes()));
    let encoding = Encoding::for_label(label).or_else(|| Some(by_number()?.1));
    encoding.filter(|encoding| encoding.is_ascii_compatible())
}

fn leads_of(encoding: &'static Encoding) -> Leads {
    if encoding == SHIFT_JIS {
        Leads::ShiftJis
    } else if [GBK, GB18030, BIG5].contains(&encoding) {
        Leads::High
    } else {
        Leads::None
    }
}

/// The share of the characters beyond ASCII that are in daily use, in text that is valid.
fn everyday_share(mut bytes: &[u8], encoding: &'static Encoding) -> f64 {
    let (mut everyday, mut all) = (0, 0);
    while let Some(at) = bytes.iter().position(|byte| !byte.is_ascii()) {
        let (lead, second) = (bytes[at], bytes.get(at + 1).copied().unwrap_or(0));
        let is_everyday = match lead {
            _ if encoding == SHIFT_JIS => matches!(lead, 0x81..=0x83 | 0x88..=0x98),
            _ if encoding == BIG5 => matches!(lead, 0xA1..=0xC6),
            0xB0..=0xC8 => second >= 0xA1,
            0xC9..=0xD7 => second >= 0xA1 && encoding == GB18030,
            _ => false,
        };
        (everyday, all) = (everyday + u32::from(is_everyday), all + 1);
        let is_narrow_kana = encoding == SHIFT_JIS && matches!(lead, 0xA1..=0xDF);
        bytes = bytes.get(at + if is_narrow_kana { 1 } else { 2 }..).unwrap_or_default();
    }
    f64::from(everyday) / f64::from(all.max(1))
}

/// The share of the bytes beyond ASCII that are sound UTF-8.
fn utf8_share(bytes: &[u8]) -> f64 {
    let damaged: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    1.0 - damaged as f64 / bytes.iter().filter(|byte| !byte.is_ascii()).count().max(1) as f64
}

/// The extent of the game that begins at `start`.
pub(crate) fn extent(text: &[u8], start: usize) -> Extent {
    let extent = |cut: &Cut, encoding, is_guessed| Extent {
        end: start + cut.bytes.len(),
        encoding,
        is_guessed,
    };
    let plain = Cut::new(text, start, Leads::None);
    if str::from_utf8(plain.bytes).is_ok() {
        return extent(&plain, UTF_8, false);
    }
    let cuts = [plain, Cut::new(text, start, Leads::ShiftJis), Cut::new(text, start, Leads::High)];
    for cut in &cuts {
        if let Some(declared) = cut.declared.filter(|declared| cut.is_valid_in(declared)) {
            return extent(cut, declared, false);
        }
    }
    let (mut best, mut best_share) = (extent(&cuts[0], WINDOWS_1252, true), 0.5);
    for encoding in GUESSES {
        let Some(cut) = cuts.iter().find(|cut| cut.is_valid_in(encoding)) else { continue };
        let share = everyday_share(cut.bytes, encoding);
        if share > best_share {
            (best, best_share) = (extent(cut, encoding, true), share);
        }
    }
    if utf8_share(cuts[0].bytes) > best_share { extent(&cuts[0], UTF_8, true) } else { best }
}
