//! Where things were written.

use std::ops::{Deref, DerefMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A range of bytes in the decoded text of a page.
pub(crate) type Span = std::ops::Range<usize>;

/// Where a slice of a text begins in it. A search could find an earlier copy of the slice.
pub(crate) fn offset_in<T: AsRef<[u8]> + ?Sized>(text: &T, slice: &T) -> usize {
    slice.as_ref().as_ptr().addr() - text.as_ref().as_ptr().addr()
}

/// A line and column of the user's raw file, from 1, in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

/// One unbroken stretch of a turn's text, and where the page has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fragment {
    /// Where the stretch begins in the turn's text.
    pub offset: usize,
    pub span: Span,
    pub place: Place,
    /// Whether the span holds more than the text, as a turn in JSON does.
    pub is_opaque: bool,
}

/// A turn's fragments. Most turns have one, which needs no memory of its own.
#[derive(Clone, Debug)]
pub(crate) enum Fragments {
    One(Fragment),
    Other(Vec<Fragment>),
}

impl Fragments {
    pub fn push(&mut self, fragment: Fragment) {
        match self {
            Self::One(first) => *self = Self::Other(vec![first.clone(), fragment]),
            Self::Other(all) if all.is_empty() => *self = Self::One(fragment),
            Self::Other(all) => all.push(fragment),
        }
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

impl Default for Fragments {
    fn default() -> Self {
        Self::Other(Vec::new())
    }
}

impl PartialEq for Fragments {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Deref for Fragments {
    type Target = [Fragment];

    fn deref(&self) -> &[Fragment] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Other(all) => all,
        }
    }
}

impl DerefMut for Fragments {
    fn deref_mut(&mut self) -> &mut [Fragment] {
        match self {
            Self::One(only) => std::slice::from_mut(only),
            Self::Other(all) => all,
        }
    }
}

/// Where a record stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Source {
    /// The file, or `-` for standard input.
    #[serde(default)]
    pub path: String,
    /// The record's first and last line.
    #[serde(default)]
    pub lines: [usize; 2],
    /// Which record of its file this is, from 1: the N of `--record`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<usize>,
    /// The title above the record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The title of the post, or the subject of the mail, that holds the record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub post: Option<String>,
    /// The web address of the post, or the canonical one of the page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

impl Source {
    pub(crate) fn is_unknown(&self) -> bool {
        *self == Self::default()
    }
}
