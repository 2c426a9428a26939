//! The way back from a text to its file, for offsets and for edits.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use super::Map;
use crate::input::InputError;

/// A change to the text of some layer.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub range: Range<usize>,
    pub bytes: Vec<u8>,
    /// The page's characters on either side. Its ends count as line ends.
    pub before: char,
    pub after: char,
    /// Whether the new text stands in markup, where `&#233;` can spell any character.
    pub in_markup: bool,
}

impl Edit {
    /// The new text, in the layers above the charset.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

/// Writes new text in the form of a layer's input: escaped, quoted, or in its charset.
pub(crate) trait Encoder: Debug + Send + Sync {
    /// Respells the new text of an edit whose range is already one of the input.
    fn spell(&self, _edit: &mut Edit) -> Result<(), InputError> {
        Ok(())
    }

    /// Whether `spell` changes nothing.
    fn is_verbatim(&self) -> bool {
        false
    }

    /// Where the input has a byte of the output.
    fn input_of(&self, offset: usize, map: &Map) -> usize {
        map.input_of(offset)
    }

    /// Turns edits of the output into edits of the input.
    fn lower(&self, edits: Vec<Edit>, map: &Map) -> Result<Vec<Edit>, InputError> {
        let mut lowered = map.lower(edits)?;
        lowered.iter_mut().try_for_each(|edit| self.spell(edit))?;
        Ok(lowered)
    }
}

/// New text is written as it is.
#[derive(Debug)]
pub(crate) struct Verbatim;

impl Encoder for Verbatim {
    fn is_verbatim(&self) -> bool {
        true
    }
}

#[derive(Debug)]
struct Layer {
    map: Map,
    encoder: Box<dyn Encoder>,
    below: Trail,
}

/// A text is a slice of a layer's output, or of the file if there is no layer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    offset: usize,
    layer: Option<Arc<Layer>>,
}

impl Trail {
    /// The memory of a layer, with the allocator's overhead.
    pub const LAYER_SIZE: usize = size_of::<Layer>() + 96;

    pub fn shifted(&self, by: usize) -> Self {
        Self { offset: self.offset + by, layer: self.layer.clone() }
    }

    pub fn under(self, map: Map, encoder: Box<dyn Encoder>) -> Self {
        Self { offset: 0, layer: Some(Arc::new(Layer { map, encoder, below: self })) }
    }

    pub fn file_offset(&self, offset: usize) -> usize {
        let offset = offset.saturating_add(self.offset);
        match &self.layer {
            Some(layer) => layer.below.file_offset(layer.encoder.input_of(offset, &layer.map)),
            None => offset,
        }
    }

    pub fn file_edits(&self, mut edits: Vec<Edit>) -> Result<Vec<Edit>, InputError> {
        for edit in &mut edits {
            edit.range = edit.range.start + self.offset..edit.range.end + self.offset;
        }
        match &self.layer {
            Some(layer) => layer.below.file_edits(layer.encoder.lower(edits, &layer.map)?),
            None => Ok(edits),
        }
    }
}

impl Map {
    /// Moves edits from the output to the input. Input that gives no output, such as a tag, is
    /// kept: the new text goes before it and the rest of the old text is deleted after it.
    pub fn lower(&self, edits: Vec<Edit>) -> Result<Vec<Edit>, InputError> {
        let mut lowered: Vec<Edit> = Vec::new();
        for mut edit in edits {
            let mut ranges = self.spelt_ranges(&edit.range)?;
            if ranges.is_empty() {
                // Two insertions at one place may go to either side of a tag, but keep their order.
                let floor = lowered.last().map_or(0, |last| last.range.end);
                let at = self.insertion_point(&edit).max(floor);
                ranges.push(at..at);
            }
            for range in ranges {
                let bytes = std::mem::take(&mut edit.bytes);
                lowered.push(Edit { range, bytes, ..edit });
            }
        }
        Ok(lowered)
    }

    /// The ranges of the input that give a range of the output.
    fn spelt_ranges(&self, output: &Range<usize>) -> Result<Vec<Range<usize>>, InputError> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for stretch in self.stretches(output.clone()) {
            if stretch.output.is_empty() {
                continue;
            }
            if stretch.input.is_empty() && stretch.unit > 1 {
                return Err("the change is to a number that the list's markup makes".into());
            }
            if stretch.output.start < output.start || stretch.output.end > output.end {
                return Err("the change would split a character reference".into());
            }
            match ranges.last_mut() {
                _ if stretch.input.is_empty() => {}
                Some(last) if last.end == stretch.input.start => last.end = stretch.input.end,
                _ => ranges.push(stretch.input),
            }
        }
        Ok(ranges)
    }

    /// New text joins the word before it if there is one, and else what follows on its line.
    fn insertion_point(&self, edit: &Edit) -> usize {
        let leans_back = !edit.before.is_whitespace() || edit.before != '\n' && edit.after == '\n';
        let previous = edit.range.start.checked_sub(1).filter(|_| leans_back);
        match previous.and_then(|previous| self.unit(previous)) {
            Some(unit) => unit.end,
            None => self.input_of(edit.range.start),
        }
    }
}
