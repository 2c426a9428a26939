//! The titles, headings and tags that stand over the place which the reader has reached.

use std::sync::Arc;

use super::heading::{self, Sections, Text, Title, TitleKind};
use super::name::Name;
use super::run::{Break, Preamble, Run};
use super::{Context, Lexicon, tags};

const MAX_TAGS: usize = 64;

pub(super) struct Outline {
    pub context: Context,
    /// The tags and headings since the last record, which belong to the next one.
    pub next: Preamble,
    /// The strongest break since the last row of moves.
    pub between: Break,
    pub sections: Sections,
}

impl Outline {
    /// The outline at the top of a page with this title of its own.
    pub fn new(title: Option<&str>, lexicon: &dyn Lexicon) -> Self {
        let of_page = title.and_then(|title| heading::of_page(title, lexicon));
        let title = of_page.clone().filter(|title| title.kind != TitleKind::Unsure);
        let of_page = of_page.filter(|_| title.is_none());
        let mut outline = Self {
            context: Context { title, of_page, ..Context::default() },
            next: Preamble { follows_title: true, ..Preamble::default() },
            between: Break::Title,
            sections: Sections::default(),
        };
        outline.update_game(lexicon);
        outline
    }

    pub fn interrupt(&mut self, strength: Break) {
        self.between = self.between.max(strength);
    }

    /// Takes in a line that begins at `start`. `last` is the record above it.
    pub fn read(
        &mut self,
        text: Text,
        start: usize,
        last: Option<&mut Run>,
        lexicon: &dyn Lexicon,
    ) {
        self.next.follows_name &= matches!(text, Text::Tags(_));
        match text {
            Text::Prose => self.prose(),
            Text::Tags(tags) => self.tags(tags, start, last),
            Text::Section(style) => {
                self.open_section(Break::Heading, start);

                // A section ends what stood under a heading of its own level.
                let ends = |title: &mut Arc<Title>| {
                    style.level.is_some() && title.style.level >= style.level
                };
                self.context.possible.take_if(ends);
                if style.is_bold || style.level.is_some() {
                    self.forget_mention(lexicon);
                }
            }
            Text::Mention(title) => {
                self.prose();
                if title.is_likely {
                    self.context.section += 1;
                    self.interrupt(Break::Heading);
                }
                self.set_title(Title { start: Some(start), ..title }, true, lexicon);
            }
            Text::Title(title) => {
                if title.kind == TitleKind::Unsure {
                    self.open_section(Break::Heading, start);
                } else {
                    self.next = Preamble { follows_title: true, ..Preamble::default() };
                    self.open_section(Break::Title, start);
                }
                self.next.follows_name = true;
                self.set_title(Title { start: Some(start), ..title }, false, lexicon);
            }
        }
    }

    fn set_title(&mut self, title: Title, is_mention: bool, lexicon: &dyn Lexicon) {
        let Context { title: plain, likely, mentioned, possible, .. } = &mut self.context;
        let mut slots = [plain, likely, mentioned, possible];
        let rank = match title.kind {
            // A bold name that opens a paragraph is as good as a heading.
            TitleKind::Known if !is_mention || title.style.is_bold => 0,
            _ if !title.is_likely => 3,
            _ if is_mention => 2,
            TitleKind::Unsure if !title.is_peer && title.style.is_only_bold() => 2,
            TitleKind::Unsure => 1,
            _ => 0,
        };
        slots[rank..].iter_mut().for_each(|slot| **slot = None);
        *slots[rank] = Some(Arc::new(title));
        self.update_game(lexicon);
    }

    /// Rows begin after the record `last`. If each stands right below a name, and the first is an
    /// unknown game's, a second that is set alike is likely another game's.
    pub fn weigh_name(&mut self, last: &Run) {
        let Context { title, likely, mentioned, possible, section, .. } = &mut self.context;
        let is_parallel = last.preamble.follows_name
            && self.next.follows_name
            && last.context.section + 1 == *section;
        let above = title.as_ref().filter(|it| is_parallel && it.kind == TitleKind::Unknown);
        let is_alike = |name: &mut Arc<Title>| {
            above.is_some_and(|it| it.style == name.style) && Name::of(&name.text).is_capitalised()
        };
        if let Some(name) = possible.take_if(is_alike) {
            let name = Title { is_likely: true, ..Arc::unwrap_or_clone(name) };
            (*likely, *mentioned) = (Some(Arc::new(name)), None);
        }
    }

    pub fn forget_mention(&mut self, lexicon: &dyn Lexicon) {
        self.context.mentioned = None;
        self.update_game(lexicon);
    }

    fn update_game(&mut self, lexicon: &dyn Lexicon) {
        let title = self.context.headings().find(|title| title.kind != TitleKind::Unsure);
        let titled = || Some(lexicon.game_titled(&title?.text)?.0);
        self.context.game = lexicon.named_game().or_else(titled);
    }

    fn prose(&mut self) {
        self.interrupt(Break::Prose);
        (self.next.follows_title, self.next.follows_diagram) = (false, false);
        self.next.tags.retain(|(name, _)| tags::is_standard(name));
    }

    fn tags(&mut self, tags: Vec<(String, String)>, start: usize, last: Option<&mut Run>) {
        if tags.iter().any(|(name, _)| matches!(&**name, "White" | "Black" | "Players" | "Event")) {
            self.open_section(Break::Heading, start);
        }
        self.interrupt(Break::Prose);
        let owner = last.filter(|run| {
            run.context.section == self.context.section
                && matches!(&tags[..], [(name, _)] if name == "Result")
                && !run.has_tag("Result")
        });
        let owner = owner.map_or(&mut self.next, |run| &mut run.preamble);
        owner.tags.extend(tags);
        owner.tags.drain(..owner.tags.len().saturating_sub(MAX_TAGS));
    }

    fn open_section(&mut self, strength: Break, start: usize) {
        self.context.section += 1;
        self.interrupt(strength);
        self.next.start.get_or_insert(start);
        (self.next.has_position, self.next.follows_diagram) = (false, false);
    }
}
