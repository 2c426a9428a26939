//! How an element is laid out: a browser's defaults, and the little CSS that moves text.

use super::Flow;
use super::tokens::Tag;

/// Further rules of a page are ignored, as each element is tried against all.
const MOST_RULES: usize = 64;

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
            b"tr" => Self::Row,
            b"td" | b"th" => Self::Cell,
            b"script" | b"style" | b"title" | b"template" => Self::Unseen,
            b"html" | b"body" | b"div" | b"center" | b"dt" | b"dd" | b"address" | b"article"
            | b"aside" | b"section" | b"header" | b"footer" | b"main" | b"nav" | b"form"
            | b"fieldset" | b"legend" | b"caption" | b"figcapti" | b"details" | b"summary"
            | b"option" | b"hgroup" | b"dialog" | b"noframes" => Self::Block,
            b"img" | b"meta" | b"link" | b"input" | b"wbr" | b"base" | b"basefont" | b"col"
            | b"area" | b"embed" | b"param" | b"source" | b"frame" => Self::Void,
            b"a" | b"b" | b"i" | b"u" | b"s" | b"em" | b"strong" | b"tt" | b"code" | b"font"
            | b"span" | b"small" | b"big" | b"sub" | b"sup" | b"kbd" | b"samp" | b"var"
            | b"mark" | b"del" | b"ins" | b"strike" | b"nobr" | b"cite" | b"abbr" | b"head"
            | b"tbody" | b"thead" | b"tfoot" => Self::Inline,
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
    Block,
    None,
}

/// What CSS says about an element, where it says anything.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Style {
    pub flow: Option<Flow>,
    pub display: Option<Display>,
    pub has_margin: Option<bool>,
    pub has_marker: Option<bool>,
    pub is_bold: Option<bool>,
}

impl Style {
    pub fn parse(declarations: &[u8]) -> Self {
        let mut style = Self::default();
        for declaration in declarations.split(|byte| *byte == b';').filter(|text| text.len() < 200)
        {
            let declaration = String::from_utf8_lossy(declaration).to_ascii_lowercase();
            let Some((property, value)) = declaration.split_once(':') else { continue };
            let value =
                value.split([' ', '!', '\n']).find(|word| !word.is_empty()).unwrap_or_default();
            match (property.trim(), value) {
                ("white-space", "pre" | "pre-wrap" | "break-spaces") => {
                    style.flow = Some(Flow::Preserved)
                }
                ("white-space", "pre-line") => style.flow = Some(Flow::Lines),
                ("white-space", "normal" | "nowrap") => style.flow = Some(Flow::Collapsed),
                ("display", "none") => style.display = Some(Display::None),
                ("display", "block") => style.display = Some(Display::Block),
                ("display", "inline" | "inline-block") => style.display = Some(Display::Inline),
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

    fn over(self, below: Self) -> Self {
        Self {
            flow: self.flow.or(below.flow),
            display: self.display.or(below.display),
            has_margin: self.has_margin.or(below.has_margin),
            has_marker: self.has_marker.or(below.has_marker),
            is_bold: self.is_bold.or(below.is_bold),
        }
    }
}

/// A selector of the form `tag`, `.class`, `tag.class` or `#id`.
struct Rule<'a> {
    tag: &'a [u8],
    class: Option<&'a [u8]>,
    id: Option<&'a [u8]>,
    style: Style,
}

/// The rules of a page's `<style>` elements.
#[derive(Default)]
pub(super) struct Sheet<'a> {
    rules: Vec<Rule<'a>>,
}

impl<'a> Sheet<'a> {
    pub fn add(&mut self, css: &'a [u8]) {
        for rule in css.split(|byte| *byte == b'}') {
            let mut parts = rule.rsplit(|byte| *byte == b'{');
            let (Some(declarations), Some(selectors)) = (parts.next(), parts.next()) else {
                continue;
            };
            // What a sheet hides or moves depends on scripts and screens; its white space does not.
            let Style { flow, has_margin, .. } = Style::parse(declarations);
            for selector in selectors.split(|byte| *byte == b',') {
                let selector = selector
                    .rsplit(|byte| b"/;".contains(byte))
                    .next()
                    .unwrap_or_default()
                    .trim_ascii();
                let selector = selector.strip_prefix(b"<!--").unwrap_or(selector).trim_ascii();
                let last =
                    selector.rsplit(|byte| b" \n>".contains(byte)).next().unwrap_or_default();
                let (tag, rest) = last
                    .split_at(last.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count());
                let (class, id) = (rest.strip_prefix(b"."), rest.strip_prefix(b"#"));
                // Ancestors are not checked, so `.menu div` would be every `div`.
                let is_known = class.or(id).is_some() || !tag.is_empty() && tag == selector;
                let has_margin = has_margin
                    .filter(|_| tag.eq_ignore_ascii_case(b"p") || tag.is_empty() && flow.is_some());
                let style = Style { flow, has_margin, ..Style::default() };
                if is_known && style != Style::default() && self.rules.len() < MOST_RULES {
                    self.rules.push(Rule { tag, class, id, style });
                }
            }
        }
    }

    pub fn style_of(&self, tag: &Tag) -> Style {
        let (classes, id) = (tag.attribute("class").unwrap_or_default(), tag.attribute("id"));
        let has_class =
            |class: &[u8]| classes.split(u8::is_ascii_whitespace).any(|own| own == class);
        // Word's paragraphs, which are often pasted without their sheet.
        let is_line = has_class(b"MsoNormal") || has_class(b"MsoPlainText");
        let mut style = Style { has_margin: is_line.then_some(false), ..Style::default() };
        for rule in &self.rules {
            let is_tag = rule.tag.is_empty() || rule.tag.eq_ignore_ascii_case(tag.name);
            if is_tag && rule.class.is_none_or(has_class) && (rule.id.is_none() || rule.id == id) {
                style = rule.style.over(style);
            }
        }
        tag.attribute("style").map_or(style, |own| Style::parse(own).over(style))
    }
}
