//! A line of words in its setting: how it is styled, and what stands around it.

use super::Scanner;
use crate::read::page::heading::{self, LineContext, Style, Text, TitleKind};
use crate::read::page::lexeme::{Lexeme, number_in};
use crate::read::page::line::{self, Token, extent};
use crate::read::page::mention;
use crate::read::page::name::Name;

impl<'a> Scanner<'a> {
    /// Whether a rule begins right below the tokens, and is about as long as the name they hold.
    pub(super) fn is_underlined(&self, tokens: &[Token], next: usize) -> bool {
        let name =
            Name::of(&self.page.text[extent(&tokens[..tokens.len().min(12)])]).text.chars().count();
        self.peek(next).first().is_some_and(|rule| {
            line::is_rule(&[*rule])
                && rule.x.abs_diff(tokens[0].x) <= 1
                && rule.text.chars().count() <= name + 6
        })
    }

    pub(super) fn text(
        &mut self,
        tokens: &[Token<'a>],
        lexemes: Vec<Lexeme<'a>>,
        is_underlined: bool,
        next: usize,
    ) {
        let span = extent(tokens);
        let text = &self.page.text[span.clone()];
        let line_start = self.page.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let below = self.peek(next);
        let below = if line::is_rule(&below) && !below.is_empty() {
            self.peek(next + self.text_of_line(next).len() + 1)
        } else {
            below
        };
        let name_end = span.start + Name::of(&text[..text.floor_char_boundary(200)]).text.len();
        let is_bold = tokens
            .iter()
            .take_while(|token| token.start < name_end)
            .all(|token| self.page.is_bold(token.start));
        let setting = LineContext {
            style: Style {
                level: self.page.heading_level(line_start),
                is_bold,
                is_underlined,
                is_in_capitals: false,
            },
            is_in_paragraph: self.is_mid_sentence
                || text.len() > 40 && self.text_of_line(next).starts_with(char::is_lowercase),
            is_indented: tokens[0].x >= 3,
            is_by_diagram: tokens[0].x >= 3 && self.is_by_diagram(line_start, next),
            is_above_rows: below
                .iter()
                .any(|token| number_in(token.text).is_some_and(|(value, ..)| value <= 1)),
        };
        if mention::returns_to_title(text, &self.gatherer.outline.context) {
            self.gatherer.outline.forget_mention(self.lexicon);
        }
        let outline = &self.gatherer.outline;
        let (mut kind, mut score) =
            heading::classify(text, setting, &outline.context, &outline.sections, self.lexicon);
        let is_plain = match &kind {
            Text::Prose | Text::Section(_) => true,
            Text::Title(title) => !title.is_likely,
            _ => false,
        };
        if is_plain
            && let Some((title, why)) = mention::find(
                self.page,
                tokens,
                !self.is_mid_sentence,
                &outline.context,
                self.lexicon,
            )
        {
            (kind, score) = (Text::Mention(title), why);
        }
        let (label, title) = match &kind {
            Text::Title(title) | Text::Mention(title) => (
                match title.kind {
                    TitleKind::Known | TitleKind::Qualified => "title",
                    TitleKind::Unknown => "other game",
                    TitleKind::Unsure if title.is_likely => "likely title",
                    TitleKind::Unsure => "possible title",
                },
                Some(&title.text),
            ),
            Text::Section(_) => ("section", None),
            Text::Tags(_) => ("tag", None),
            Text::Prose => ("prose", None),
        };
        self.label(tokens, label, || match title {
            Some(title) if score.total() == 0 => format!("`{title}` names a known game"),
            Some(title) if matches!(kind, Text::Mention(_)) => format!("`{title}`: {score}"),
            _ => score.to_string(),
        });
        let is_prose = matches!(kind, Text::Prose | Text::Mention(_));
        self.is_mid_sentence = is_prose
            && text.ends_with(|c: char| c.is_alphanumeric() || c == ',')
            && !(score.has("own-line") && Name::of(text).is_capitalised());
        if let Text::Section(style) = kind {
            self.gatherer.outline.sections.add(style, text);
        }
        self.gatherer.outline.next.caption.read(text, &kind, &score);
        if !matches!(kind, Text::Tags(_)) {
            self.gatherer.keep_prose(span.clone());
        }
        self.gatherer.text(kind, span);
        if is_prose {
            self.gatherer.overhear(lexemes);
        }
    }
}
