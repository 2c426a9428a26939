//! Text that is rewritten step by step, and can map its offsets and edits back to the file.
//!
//! Each step (a charset, quoted-printable, HTML layout...) adds a layer: a map from its output to
//! its input, and an [`Encoder`] that writes new text as the input would have it.

mod budget;
mod lines;
mod map;
mod trail;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use budget::MemoryBudget;
pub(crate) use lines::{Line, UTF8_MARK, is_blank, line_end_of, lines, without_mark};
pub(crate) use map::{Map, Regions};
pub(crate) use trail::{Edit, Encoder, Trail, Verbatim};

/// What markup says of a text, by ascending offsets.
#[derive(Clone, Debug, Default)]
pub(crate) struct Styles {
    /// Where each heading's line begins, and its level from 1.
    pub headings: Vec<(usize, u8)>,
    /// Where bold text begins and ends, in turn.
    pub bold: Vec<usize>,
}

impl Styles {
    fn add(&mut self, more: Self) {
        fn join<T: Ord>(own: &mut Vec<T>, more: Vec<T>) {
            if own.is_empty() {
                *own = more;
            } else if !more.is_empty() {
                own.extend(more);
                own.sort();
            }
        }
        join(&mut self.headings, more.headings);
        join(&mut self.bold, more.bold);
    }
}

/// Bytes on their way from a file to a page.
pub(crate) struct Text<'a> {
    bytes: Cow<'a, [u8]>,
    trail: Trail,
    pub budget: &'a MemoryBudget,
    pub styles: Styles,
    pub title: Option<String>,
}

impl<'a> Text<'a> {
    /// Bytes of the file itself.
    pub fn new(bytes: &'a [u8], budget: &'a MemoryBudget) -> Self {
        let trail = Trail::default();
        Self { bytes: Cow::Borrowed(bytes), trail, budget, styles: Styles::default(), title: None }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Bytes that some layer has made, with their trail back to the file.
    pub fn of_layer(bytes: &'a [u8], trail: Trail, budget: &'a MemoryBudget) -> Self {
        let mut text = Self::new(bytes, budget);
        text.trail = trail;
        text
    }

    /// Where the file has the start of this text.
    pub fn file_offset(&self) -> usize {
        self.trail.file_offset(0)
    }

    pub fn slice(&self, range: Range<usize>) -> Text<'_> {
        Text::of_layer(&self.bytes[range.clone()], self.trail.shifted(range.start), self.budget)
    }

    /// Adds a layer, whose output `step` writes. Any input left after that is kept as it is, and a
    /// text that `step` does not change is not copied.
    pub fn rewrite<S: Encoder + 'static>(
        mut self,
        step: impl for<'t> FnOnce(&'t [u8], &mut Writer<'t>) -> S,
    ) -> Self {
        let budget = self.budget;
        let mut writer = Writer::new(&self.bytes, budget);
        let encoder = step(&self.bytes, &mut writer);
        let is_changed = writer.cursor > 0 || !writer.output.is_empty();
        if is_changed {
            writer.keep_to(self.bytes.len());
        } else {
            writer.map.push(self.bytes.len(), 1, 1, budget);
        }
        let Writer { mut output, map, styles, title, .. } = writer;
        let Styles { headings, bold } = &mut self.styles;
        headings.iter_mut().map(|(at, _)| at).chain(bold).for_each(|at| *at = map.output_of(*at));
        self.styles.add(styles);
        self.title = self.title.take().or(title);
        if is_changed {
            budget.shrink(&mut output);
            self.release();
            self.bytes = Cow::Owned(output);
        }
        if is_changed || !encoder.is_verbatim() {
            budget.take(Trail::LAYER_SIZE + size_of::<S>());
            self.trail = std::mem::take(&mut self.trail).under(map, Box::new(encoder));
        }
        self
    }

    /// Takes out the text, which must be decoded by now, and its trail back to the file.
    pub fn finish(&mut self) -> (String, Trail) {
        let bytes = match std::mem::take(&mut self.bytes) {
            Cow::Owned(bytes) => bytes,
            Cow::Borrowed(bytes) if self.budget.take(bytes.len()) => bytes.to_vec(),
            Cow::Borrowed(_) => Vec::new(),
        };
        // Only a text that ran out of room can end within a character, and it is never used.
        (String::from_utf8(bytes).unwrap_or_default(), std::mem::take(&mut self.trail))
    }

    fn release(&mut self) {
        if let Cow::Owned(bytes) = std::mem::take(&mut self.bytes) {
            self.budget.give_back(bytes.len());
        }
    }
}

impl Drop for Text<'_> {
    fn drop(&mut self) {
        self.release();
    }
}

/// Goes through a step's input from start to end, and notes what becomes of each byte.
pub(crate) struct Writer<'a> {
    input: &'a [u8],
    cursor: usize,
    output: Vec<u8>,
    map: Map,
    styles: Styles,
    pub title: Option<String>,
    pub budget: &'a MemoryBudget,
}

impl<'a> Writer<'a> {
    fn new(input: &'a [u8], budget: &'a MemoryBudget) -> Self {
        let (output, map, styles) = Default::default();
        Self { input, cursor: 0, output, map, styles, title: None, budget }
    }

    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// Copies the input up to an offset.
    #[inline]
    pub fn keep_to(&mut self, end: usize) {
        if end > self.cursor {
            self.map.push(end - self.cursor, 1, 1, self.budget);
            self.append(&self.input[self.cursor..end]);
            self.cursor = end;
        }
    }

    /// Leaves out the input up to an offset. Patches keep it.
    #[inline]
    pub fn skip_to(&mut self, end: usize) {
        if end > self.cursor {
            self.put(end, b"");
        }
    }

    /// Turns the input up to an offset into one unit of output.
    #[inline]
    pub fn put(&mut self, end: usize, output: &[u8]) {
        self.map.push(1, end.saturating_sub(self.cursor), output.len(), self.budget);
        self.append(output);
        self.cursor = self.cursor.max(end);
    }

    /// Adds output that the input does not spell. A single byte is taken for white space, which
    /// patches pass over; anything longer cannot be patched.
    pub fn insert(&mut self, output: &[u8]) {
        self.put(self.cursor, output);
    }

    /// Copies the input up to a range, and turns the range into `output`.
    #[inline]
    pub fn replace(&mut self, range: Range<usize>, output: &[u8]) {
        self.keep_to(range.start);
        self.put(range.end, output);
    }

    /// Notes that a heading's line begins with the next output.
    pub fn begin_heading(&mut self, level: u8) {
        self.budget.push(&mut self.styles.headings, (self.output.len(), level));
    }

    /// Notes whether the next output is bold.
    pub fn set_bold(&mut self, is_bold: bool) {
        if is_bold != (self.styles.bold.len() % 2 == 1) {
            self.budget.push(&mut self.styles.bold, self.output.len());
        }
    }

    #[inline]
    fn append(&mut self, bytes: &[u8]) {
        if self.budget.reserve(&mut self.output, bytes.len()) {
            self.output.extend_from_slice(bytes);
        }
    }
}
