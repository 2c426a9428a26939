//! A page's own style sheets, and which of their rules an element meets.
//!
//! No crate fits. `simplecss` gives up a rule at a value such as `12px/1.4`, knows no `@media`
//! and no `<!--`, and backtracks over ancestors; `selectors` wants a tree, which we never build.

use std::collections::HashMap;

use super::style::{Display, Style};
use super::tokens::{Tag, Token, Tokens};

/// An element is tried against all the steps that share a name with it, so their number is bounded.
/// Rules about white space, which matter most, get twice these limits.
const MOST_STEPS_PER_NAME: usize = 24;
const MOST_STEPS: usize = 1 << 12;
const LONGEST_SELECTOR: usize = 256;

/// One compound of a selector, as the `code.board` of `.post code.board`.
#[derive(Clone, Default, PartialEq)]
struct Step {
    /// Each begins with `.` or `#`, or is a tag's name.
    names: Vec<String>,
    /// The step that an ancestor must have met.
    after: Option<usize>,
    /// Whether that ancestor must be the parent.
    is_child: bool,
}

#[derive(Default)]
pub(super) struct Sheet {
    steps: Vec<Step>,
    /// For each step, the style of the rules that end there, and their rank in the cascade.
    styles: Vec<(Style, [usize; 4])>,
    /// For each step, how many open elements have met it.
    open: Vec<usize>,
    /// Steps by their last name.
    index: HashMap<Vec<u8>, Vec<usize>>,
    rule_count: usize,
}

impl Sheet {
    /// Reads every `<style>` in advance, since a sheet applies to the text above it too.
    pub fn of_page(mut tokens: Tokens, source: &[u8]) -> Self {
        let mut sheet = Self::default();
        let last = [b"<style", b"<STYLE", b"<Style"].map(|tag| memchr::memmem::rfind(source, tag));
        let Some(last) = last.into_iter().max().flatten() else { return sheet };
        while let Some(tag) = tokens.next_tag().filter(|tag| tag.span.start <= last) {
            if tag.is("style")
                && !tag.is_end
                && let Some(Token::Text(css) | Token::Literal(css)) = tokens.clone().next()
            {
                sheet.add(&source[css]);
            }
        }
        sheet
    }

    fn add(&mut self, css: &[u8]) {
        // The depth within blocks that hold rules, and where the outermost conditional one began.
        let (mut depth, mut conditional) = (0_usize, None);
        let (mut selectors, mut rest) = (None, css);
        while !rest.is_empty() {
            let (text, end) = take_until(&mut rest, b"{}");
            let text = text.trim().trim_start_matches("<!--").trim_start_matches("-->").trim();
            match end {
                Some(b'{') => {
                    // What stands before a `;` is an import, or the declarations of an outer rule.
                    let head = text.rsplit(';').next().unwrap_or_default().trim();
                    let is_always = ["@media screen", "@media all", "@layer"]
                        .iter()
                        .any(|rule| head.starts_with(rule) && !head.contains('('));
                    depth += 1;
                    if head.starts_with('@') && !is_always {
                        conditional.get_or_insert(depth);
                    }
                    selectors = Some(head.to_owned()).filter(|head| !head.starts_with('@'));
                }
                // The end of the sheet closes a rule too.
                _ => {
                    if let Some(selectors) = selectors.take() {
                        self.add_rule(&selectors, text, conditional.is_some());
                    }
                    conditional = conditional.filter(|opened| *opened < depth);
                    depth = depth.saturating_sub(1);
                }
            }
        }
    }

    fn add_rule(&mut self, selectors: &str, declarations: &str, is_conditional: bool) {
        let Style { flow, has_margin, display, is_struck, .. } =
            Style::parse(declarations.as_bytes());
        self.rule_count += 1;
        for selector in selectors.split(',').filter(|it| it.len() < LONGEST_SELECTOR) {
            let Some(steps) = steps_of(selector) else { continue };
            // Themes reset all margins and restore them by rules that we cannot read, so a margin
            // counts only in a rule that is plainly about paragraphs.
            let is_paragraph = |step: &Step| match &*step.names[0] {
                "p" => steps.len() == 1 || step.names.len() > 1,
                name => name.starts_with(['.', '#']) && flow.is_some(),
            };
            let has_margin = has_margin.filter(|_| steps.last().is_some_and(is_paragraph));
            // A rule for narrow screens or for print must not hide or move text.
            let (display, is_struck) =
                if is_conditional { (None, None) } else { (display, is_struck) };
            let display = display.map(|it| if it == Display::None { Display::Folded } else { it });
            let style = Style { flow, has_margin, display, is_struck, ..Style::default() };
            if style != Style::default() {
                self.add_selector(steps, style);
            }
        }
    }

    fn add_selector(&mut self, steps: Vec<Step>, style: Style) {
        // CSS's specificity: ids, classes and tags, and then the order of the rules.
        let mut rank = [0, 0, 0, self.rule_count];
        let share = if style.flow.is_some() { 2 } else { 1 };
        let mut last = None;
        for step in steps {
            for name in &step.names {
                rank[["#", "."].iter().take_while(|mark| !name.starts_with(**mark)).count()] += 1;
            }
            let step = Step { after: last, ..step };
            if self.steps.len() >= share * MOST_STEPS {
                return;
            }
            let name = step.names.last().map(String::as_bytes).unwrap_or_default();
            let named = self.index.entry(name.to_vec()).or_default();
            last = named.iter().copied().find(|known| self.steps[*known] == step);
            if last.is_none() {
                if named.len() >= share * MOST_STEPS_PER_NAME {
                    return;
                }
                last = Some(self.steps.len());
                named.extend(last);
                self.steps.push(step);
                self.styles.push(Default::default());
                self.open.push(0);
            }
        }
        if let Some(last) = last {
            self.styles[last] = (style.over(self.styles[last].0), rank);
        }
    }

    /// An element's style, and the steps that it meets. `of_parent` are its parent's.
    pub fn style_of(&self, tag: &Tag, of_parent: &[usize]) -> (Style, Vec<usize>) {
        let classes = tag.attribute("class").unwrap_or_default().split(u8::is_ascii_whitespace);
        // Word's paragraphs have no margin, and are often pasted without the sheet that says so.
        let is_line = classes.clone().any(|class| matches!(class, b"MsoNormal" | b"MsoPlainText"));
        let mut style = Style { has_margin: is_line.then_some(false), ..Style::default() };
        let mut met = Vec::new();
        if !self.steps.is_empty() {
            let classes = classes.take(32).map(|class| [b".", class].concat());
            let id = tag.attribute("id").map(|id| [b"#", id].concat());
            let mut names: Vec<_> = classes.chain(id).collect();
            names.push(tag.name.to_ascii_lowercase());
            names.sort_unstable();
            names.dedup();
            let meets = |index: &usize| {
                let Step { names: wanted, after, is_child } = &self.steps[*index];
                let follows =
                    |step| self.open[step] > 0 && (!is_child || of_parent.contains(&step));
                after.is_none_or(follows)
                    && wanted.iter().all(|name| names.iter().any(|own| own == name.as_bytes()))
            };
            let named = names.iter().filter_map(|name| self.index.get(name)).flatten();
            met.extend(named.copied().filter(meets));
            met.sort_by_key(|step| self.styles[*step].1);
            style = met.iter().fold(style, |style, step| self.styles[*step].0.over(style));
        }
        (tag.attribute("style").map_or(style, |own| Style::parse(own).over(style)), met)
    }

    pub fn enter(&mut self, met: &[usize]) {
        met.iter().for_each(|step| self.open[*step] += 1);
    }

    pub fn leave(&mut self, met: &[usize]) {
        met.iter().for_each(|step| self.open[*step] -= 1);
    }
}

/// Takes the text up to one of `ends`, less its comments and strings.
pub(super) fn take_until(rest: &mut &[u8], ends: &[u8]) -> (String, Option<u8>) {
    const LONGEST: usize = 1 << 14;
    let mut text = Vec::new();
    let end = loop {
        let skipped = match **rest {
            [] => break None,
            [b'/', b'*', ref inner @ ..] => {
                memchr::memmem::find(inner, b"*/").map_or(rest.len(), |at| at + 4)
            }
            [quote @ (b'"' | b'\''), ref inner @ ..] => {
                memchr::memchr2(quote, b'\n', inner).map_or(rest.len(), |at| at + 2)
            }
            [byte, ..] if ends.contains(&byte) => {
                *rest = &rest[1..];
                break Some(byte);
            }
            [byte, ..] => {
                text.extend(Some(byte).filter(|_| text.len() < LONGEST));
                1
            }
        };
        *rest = &rest[skipped..];
    };
    (String::from_utf8_lossy(&text).into_owned(), end)
}

/// None for a selector with more than names, descendants and children.
fn steps_of(selector: &str) -> Option<Vec<Step>> {
    let (mut steps, mut is_child) = (Vec::new(), false);
    let spaced = selector.replace('>', " > ");
    let mut compounds = spaced.split_whitespace().peekable();
    while let Some(compound) = compounds.next() {
        // These elements are there whether their tags are or not.
        let is_implied = ["html", "body", "tbody", "*"].contains(&compound);
        if compound == ">" {
            is_child = true;
        } else if is_implied && compounds.peek().is_some() {
            compounds.next_if_eq(&">");
            is_child = false;
        } else {
            let is_name = |c: char| c.is_alphanumeric() || "-_.#".contains(c);
            let compound = compound.strip_prefix('*').unwrap_or(compound);
            (!compound.is_empty() && compound.chars().all(is_name)).then_some(())?;
            let parted = compound.replace('.', " .").replace('#', " #");
            let name = |name: &str| match name.starts_with(['.', '#']) {
                true => name.to_owned(),
                false => name.to_ascii_lowercase(),
            };
            let names = parted.split_whitespace().map(name).collect();
            steps.push(Step { names, after: None, is_child: std::mem::take(&mut is_child) });
        }
    }
    Some(steps)
}
