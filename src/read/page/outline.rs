//! The titles, headings and tags that stand over the place which the reader has reached.

use std::sync::Arc;

use super::heading::{self, LineContext, Text, Title, TitleKind};
use super::run::{Break, Run};
use super::{Context, Names, tags};

const MAX_TAGS: usize = 64;

pub(super) struct Outline<'a> {
    pub context: Context,
    /// What has been read since the last record, and will be the next one's.
    pub next: Run<'a>,
    /// What has been read since the last row of moves.
    pub between: Break,
}

impl<'a> Outline<'a> {
    /// The outline at the top of a page with this title of its own.
    pub fn new(title: Option<&str>, names: &dyn Names) -> Self {
        let mut outline =
            Self { context: Context::default(), next: Run::default(), between: Break::Title };
        let standing = LineContext { is_marked: true, is_in_paragraph: false };
        let text = title.map(|title| heading::classify(title.trim(), standing, names));
        if let Some(Text::Title(title) | Text::Mention(title)) = text {
            outline.set_title(title);
        }
        outline.next.follows_title = true;
        outline
    }

    pub fn interrupt(&mut self, strength: Break) {
        self.between = self.between.max(strength);
    }

    /// Takes in a line that begins at `start`. `last` is the record above it.
    pub fn read(&mut self, text: Text, start: usize, last: Option<&mut Run<'a>>) {
        let follows_capitals = self.context.title.as_ref().is_some_and(|it| it.is_in_capitals());
        let placed = |title: Title| {
            let is_peer =
                title.kind == TitleKind::Unsure && follows_capitals && title.is_in_capitals();
            Title { start: Some(start), is_peer, ..title }
        };
        match text {
            Text::Prose => self.prose(),
            Text::Heading => self.open_section(Break::Heading, start),
            Text::Tags(tags) => self.tags(tags, start, last),
            Text::Mention(title) => {
                self.prose();
                self.context.doubt = Some(Arc::new(placed(title)));
            }
            Text::Title(title) if title.kind == TitleKind::Unsure => {
                self.open_section(Break::Heading, start);
                self.context.doubt = Some(Arc::new(placed(title)));
            }
            Text::Title(title) => {
                self.next = Run { follows_title: true, ..Run::default() };
                self.open_section(Break::Title, start);
                self.set_title(placed(title));
            }
        }
    }

    fn set_title(&mut self, title: Title) {
        let title = Arc::new(title);
        self.context.doubt = (title.kind == TitleKind::Qualified).then(|| Arc::clone(&title));
        self.context.title = Some(title);
    }

    fn prose(&mut self) {
        self.interrupt(Break::Prose);
        self.next.follows_title = false;
        self.next.tags.retain(|(name, _)| tags::is_standard(name));
    }

    fn tags(&mut self, tags: Vec<(String, String)>, start: usize, last: Option<&mut Run<'a>>) {
        if tags.iter().any(|(name, _)| matches!(&**name, "White" | "Black" | "Players" | "Event")) {
            self.open_section(Break::Heading, start);
        }
        self.interrupt(Break::Prose);
        let owner = last.filter(|run| {
            run.context.section == self.context.section
                && matches!(&tags[..], [(name, _)] if name == "Result")
                && !run.has_tag("Result")
        });
        let owner = owner.unwrap_or(&mut self.next);
        owner.tags.extend(tags);
        owner.tags.drain(..owner.tags.len().saturating_sub(MAX_TAGS));
    }

    fn open_section(&mut self, strength: Break, start: usize) {
        self.context.section += 1;
        self.interrupt(strength);
        self.next.opening.get_or_insert(start);
    }
}
