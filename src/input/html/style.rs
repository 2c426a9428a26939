//! How an element is laid out: a browser's defaults, and the little CSS that moves text.

use super::Flow;
use super::css::take_until;
use super::tokens::Tag;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Inline,
    /// It has no content and takes no line of its own.
    Void,
    Break,
    Rule,
    Block,
    /// A block with margins.
    Paragraph,
    Heading,
    Preformatted,
    List,
    Item,
    Table,
    Row,
    Cell,
    /// Its content is never shown.
    Unseen,
}

/// The first eight letters of a tag's name, in lower case.
pub(super) type Name = [u8; 8];

pub(super) fn name_of(written: &[u8]) -> Name {
    let mut name = [b' '; 8];
    name.iter_mut().zip(written).for_each(|(slot, byte)| *slot = byte.to_ascii_lowercase());
    name
}

impl Role {
    /// `None` for a name that HTML does not have.
    pub fn of(tag: &Tag) -> Option<Self> {
        Self::named(tag.name)
    }

    pub fn named(name: &[u8]) -> Option<Self> {
        Some(match name_of(name).trim_ascii_end() {
            b"br" => Self::Break,
            b"hr" => Self::Rule,
            b"p" | b"blockquo" | b"dl" | b"figure" => Self::Paragraph,
            [b'h', b'1'..=b'6'] => Self::Heading,
            b"pre" | b"xmp" | b"listing" | b"plaintex" | b"textarea" => Self::Preformatted,
            b"ol" | b"ul" | b"menu" | b"dir" => Self::List,
            b"li" => Self::Item,
            b"table" => Self::Table,
            // A group of rows begins its first, whose own tag may be left out.
            b"tr" | b"tbody" | b"thead" | b"tfoot" => Self::Row,
            b"td" | b"th" => Self::Cell,
            b"script" | b"style" | b"title" | b"template" | b"iframe" | b"noembed" => Self::Unseen,
            b"html" | b"body" | b"div" | b"center" | b"dt" | b"dd" | b"address" | b"article"
            | b"aside" | b"section" | b"header" | b"footer" | b"main" | b"nav" | b"form"
            | b"fieldset" | b"legend" | b"caption" | b"figcapti" | b"details" | b"summary"
            | b"option" | b"hgroup" | b"dialog" | b"noframes" => Self::Block,
            b"img" | b"meta" | b"link" | b"input" | b"wbr" | b"base" | b"basefont" | b"col"
            | b"area" | b"embed" | b"param" | b"source" | b"frame" => Self::Void,
            b"a" | b"b" | b"i" | b"u" | b"s" | b"em" | b"strong" | b"tt" | b"code" | b"font"
            | b"span" | b"small" | b"big" | b"sub" | b"sup" | b"kbd" | b"samp" | b"var"
            | b"mark" | b"del" | b"ins" | b"strike" | b"nobr" | b"cite" | b"abbr" | b"head" => {
                Self::Inline
            }
            _ => return None,
        })
    }

    pub fn ends_line(self) -> bool {
        !matches!(self, Self::Inline | Self::Void | Self::Unseen | Self::Cell)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Display {
    Inline,
    InlineBlock,
    Block,
    /// A box of its own within a line, which stands apart from the words beside it.
    Cell,
    /// A block that sets its children side by side.
    Flex,
    None,
    /// Hidden by a style sheet, whose rule a script may undo.
    Folded,
}

/// What CSS says about an element, where it says anything.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Style {
    pub flow: Option<Flow>,
    pub display: Option<Display>,
    pub has_margin: Option<bool>,
    pub has_marker: Option<bool>,
    pub is_bold: Option<bool>,
    pub is_struck: Option<bool>,
}

impl Style {
    pub fn parse(mut declarations: &[u8]) -> Self {
        let mut style = Self::default();
        while !declarations.is_empty() {
            let declaration = take_until(&mut declarations, b";").0.to_ascii_lowercase();
            let Some((property, values)) = declaration.split_once(':') else { continue };
            let mut values = values.split(|c: char| c == '!' || c.is_whitespace());
            let value = values.clone().find(|word| !word.is_empty()).unwrap_or_default();
            match (property.trim(), value) {
                ("white-space" | "white-space-collapse", _) => {
                    style.flow = values.find_map(flow_named).or(style.flow)
                }
                ("display", _) => style.display = display_named(value).or(style.display),
                ("text-decoration" | "text-decoration-line", _) => {
                    style.is_struck = Some(values.any(|value| value == "line-through"))
                }
                ("margin" | "margin-bottom", _) => {
                    let size =
                        value.trim_end_matches(|next: char| next.is_alphabetic() || next == '%');
                    // Word writes no margin as `.0001pt`.
                    style.has_margin = size.parse::<f32>().ok().map(|size| size > 0.01);
                }
                ("font-weight", _) => {
                    style.is_bold = Some(value.starts_with(['b', '6', '7', '8', '9']))
                }
                ("list-style" | "list-style-type", _) => {
                    style.has_marker = Some(value.starts_with("decimal"))
                }
                _ => {}
            }
        }
        style
    }

    pub fn over(self, below: Self) -> Self {
        Self {
            flow: self.flow.or(below.flow),
            display: self.display.or(below.display),
            has_margin: self.has_margin.or(below.has_margin),
            has_marker: self.has_marker.or(below.has_marker),
            is_bold: self.is_bold.or(below.is_bold),
            is_struck: self.is_struck.or(below.is_struck),
        }
    }
}

fn flow_named(value: &str) -> Option<Flow> {
    match value {
        "pre" | "pre-wrap" | "break-spaces" | "preserve" => Some(Flow::Preserved),
        "pre-line" | "preserve-breaks" => Some(Flow::Lines),
        "normal" | "nowrap" | "collapse" => Some(Flow::Collapsed),
        _ => None,
    }
}

fn display_named(value: &str) -> Option<Display> {
    match value {
        "none" => Some(Display::None),
        "block" | "list-item" | "table" | "table-row" | "flow-root" => Some(Display::Block),
        "flex" | "grid" => Some(Display::Flex),
        "table-cell" => Some(Display::Cell),
        "inline" => Some(Display::Inline),
        "inline-block" | "inline-flex" => Some(Display::InlineBlock),
        _ => None,
    }
}
