//! Walks down a page line by line, and sorts each into a record, a drawing or the text around.

use super::drawing::{self, DiagramBuilder};
use super::evidence::EVIDENCE;
use super::gather::Gatherer;
use super::heading::{self, LineContext, Name, Style, Text, TitleKind};
use super::lexeme::{Kind, Lexeme, lex, number_in};
use super::line::{self, Token, extent};
use super::run::Break;
use super::vocabulary::{Class, Vocabulary};
use super::{Label, Lexicon, ScannedPage, block, mention, row, tags};
use crate::input::Page;
use crate::read::{embedded_pgn, pgn};

/// How many lines are searched for the diagram that a few glyphs beside the moves belong to.
const LOOK_AHEAD: usize = 16;
/// Only so much of a line is cut into tokens. A longer one is prose, or past a record's limits.
const MAX_LINE: usize = 4 << 20;

/// A page is judged as a whole, and each record of it takes some kilobytes until then.
const MAX_FINDINGS: usize = 50_000;

/// Finds the records and drawings of a page.
pub(crate) fn scan(page: &Page, lexicon: &dyn Lexicon) -> ScannedPage {
    scan_into(ScannedPage::default(), page, lexicon)
}

/// What each line of a page is taken for, and each run of rows, in written order.
pub(crate) fn explain(page: &Page, lexicon: &dyn Lexicon) -> Vec<Label> {
    let found = ScannedPage { labels: Some(Vec::new()), ..ScannedPage::default() };
    let mut labels = scan_into(found, page, lexicon).labels.unwrap_or_default();
    labels.sort_by_key(|label| label.span.start);
    labels
}

fn scan_into(found: ScannedPage, page: &Page, lexicon: &dyn Lexicon) -> ScannedPage {
    let mut scanner = Scanner::new(page, Gatherer::new(page, Vocabulary::new(lexicon), found));
    let (mut start, mut index) = (0, 0);
    while start < page.text.len() {
        if scanner.gatherer.found.records.len().max(scanner.gatherer.found.drawings.len())
            > MAX_FINDINGS
        {
            return ScannedPage::refusing(
                start,
                "the page has more than 50,000 records or diagrams, which is the limit",
            );
        }
        start = scanner.line(start, index);
        index += 1;
        start += surplus_blank_lines(page.text.get(start..).unwrap_or_default());
    }
    scanner.gatherer.end_block();
    scanner.end_drawing();
    scanner.gatherer.finish()
}

/// The bytes of the empty lines with which a text begins, less the few that make a difference.
fn surplus_blank_lines(text: &str) -> usize {
    text.bytes().take_while(|byte| *byte == b'\n').count().saturating_sub(3)
}

struct Scanner<'a> {
    page: &'a Page,
    lexicon: &'a dyn Lexicon,
    gatherer: Gatherer<'a>,
    builder: DiagramBuilder<'a>,
    /// A line that heads the columns if rows follow it, and the blank lines since.
    heads: Option<(Vec<Token<'a>>, usize)>,
    noted_until: usize,
    /// The column of the note beside the last row, which further lines may hang from.
    note_column: Option<usize>,
    gutter: Option<char>,
    is_paragraph_start: bool,
    is_mid_sentence: bool,
    packed_above: Option<usize>,
}

impl<'a> Scanner<'a> {
    fn new(page: &'a Page, gatherer: Gatherer<'a>) -> Self {
        Self {
            page,
            lexicon: gatherer.vocabulary.lexicon,
            gatherer,
            builder: DiagramBuilder::default(),
            heads: None,
            noted_until: 0,
            note_column: None,
            gutter: None,
            is_paragraph_start: true,
            is_mid_sentence: false,
            packed_above: None,
        }
    }

    fn text_of_line(&self, start: usize) -> &'a str {
        let rest = self.page.text.get(start..).unwrap_or_default();
        &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
    }

    /// The tokens at the start of a line further down.
    fn peek(&self, start: usize) -> Vec<Token<'a>> {
        let rest = self.page.text.get(start..).unwrap_or_default();
        let near = &rest[..rest.floor_char_boundary(200)];
        line::tokens(near.split('\n').next().unwrap_or(near), start, self.gutter)
    }

    fn label(&mut self, tokens: &[Token], name: &'static str, why: impl FnOnce() -> String) {
        self.gatherer.found.label(extent(tokens), name, why);
    }

    /// Reads the line at an offset, and returns where the next one to read begins.
    fn line(&mut self, start: usize, index: usize) -> usize {
        let text = self.text_of_line(start);
        let next = start + text.len() + 1;
        let is_empty = text.trim().is_empty();
        if std::mem::replace(&mut self.is_paragraph_start, is_empty) && !is_empty {
            self.gutter = line::gutter_of(&self.page.text[start..]);
        }
        if self.noted_until <= start && embedded_pgn::opens_with_tag(text) {
            return self.pgn(start);
        }
        let tokens = line::tokens(&text[..text.floor_char_boundary(MAX_LINE)], start, self.gutter);
        let note_column = self.note_column.take();
        if self.noted_until > start {
            let vocabulary = &self.gatherer.vocabulary;
            let lexemes = lex(self.page, vocabulary, &tokens, index, &mut self.noted_until);
            self.label(&tokens, "row", || "a note in brackets goes on".to_owned());
            self.add_moves(lexemes);
        } else if tokens.is_empty() || line::is_rule(&tokens) {
            self.blank(tokens.is_empty() && !text.contains('_'));
        } else if note_column.is_some_and(|column| self.hangs_from(column, &tokens)) {
            self.label(&tokens, "note", || "it hangs from the note above".to_owned());
            let note = |token| Lexeme {
                kind: Kind::Note,
                class: Class::Prose,
                is_bold: false,
                token,
                line: index,
            };
            self.add_moves(tokens.into_iter().map(note).collect());
            self.note_column = note_column;
        } else if row::is_crosstable(&tokens) {
            self.label(&tokens, "prose", || "a row of a crosstable".to_owned());
            self.end_layout();
            self.gatherer.text(Text::Prose, extent(&tokens));
        } else if let Some(position) =
            drawing::fen_in(&tokens).filter(|_| !self.is_fen_tag(text, next))
        {
            self.label(&tokens, "diagram", || "a position in FEN".to_owned());
            self.end_layout();
            let Gatherer { found, outline, .. } = &mut self.gatherer;
            found.drawings.extend(drawing::diagram(&[position.to_vec()], outline.context.section));
            (found.is_bare, outline.next.has_position) = (false, true);
            outline.interrupt(Break::Space);
        } else {
            let is_packed = self.is_packed(&tokens, text, next);
            let (drawn, written) = match drawing::split(&tokens, is_packed) {
                ([], written) => self.split_at_margin(written, next),
                split => split,
            };
            if !drawn.is_empty() {
                self.label(drawn, "diagram", String::new);
                self.builder.add(drawn);
            }
            let is_row = !written.is_empty()
                && !line::is_rule(written)
                && self.written(written, index, !drawn.is_empty(), next);
            let passes_diagram =
                is_row && self.builder.has_lines() && self.margin(written, next).is_some();
            if drawn.is_empty() && !passes_diagram {
                self.end_drawing();
            }
            if is_row && text.len() > MAX_LINE {
                self.gatherer.refuse_long_line(start..next - 1);
            }
        }
        next
    }

    fn end_layout(&mut self) {
        self.gatherer.end_block();
        self.end_drawing();
        (self.heads, self.is_mid_sentence) = (None, false);
    }

    /// Whether a line goes on with the note that begins at a column of the line above.
    fn hangs_from(&self, column: usize, tokens: &[Token]) -> bool {
        let number = number_in(tokens[0].text).map(|(value, ..)| value);
        let is_due = |due: row::Expectation| number.is_some_and(due.is_due) && tokens.len() < 4;
        tokens[0].x.abs_diff(column) <= 2 && !self.gatherer.expecting(false, is_due)
    }

    /// Whether `FEN:` gives the start of the next record, and not the end of the last.
    fn is_fen_tag(&self, text: &str, next: usize) -> bool {
        let below = self.page.text.get(next..).unwrap_or_default().trim_start();
        let below = &below[..below.floor_char_boundary(20)];
        let leads_on = number_in(below).is_some() || tags::opens_with_standard(below);
        tags::opens_with_standard(text)
            && (leads_on || !self.gatherer.has_block() && !self.gatherer.follows_record())
    }

    /// The column from which a diagram stands right of a row of moves, by the lines around it.
    fn margin(&self, row: &[Token], mut next: usize) -> Option<usize> {
        let is_glyph = |token: &&Token| token.text.len() == 1 && !token.is_digits();
        let end = row.iter().rfind(|token| !is_glyph(token))?.end_x() + 2;
        let mut lefts = Vec::from_iter(self.builder.left());
        for _ in 0..LOOK_AHEAD {
            let tokens = self.peek(next);
            let drawn = if tokens.is_empty() { &[] } else { drawing::split(&tokens, false).0 };
            lefts.extend(drawn.first().filter(|_| drawn.len() >= 4).map(|first| first.x));
            next += self.text_of_line(next).len() + 1;
        }
        lefts.into_iter().min().filter(|left| *left >= end)
    }

    /// Takes off a row the one or two glyphs that are the tip of a diagram on its right.
    fn split_at_margin<'t>(
        &self,
        tokens: &'t [Token<'a>],
        next: usize,
    ) -> (&'t [Token<'a>], &'t [Token<'a>]) {
        let has_tip = tokens.len() > 1
            && number_in(tokens[0].text).is_some()
            && tokens[tokens.len() - 1].text.len() == 1;
        let start =
            has_tip.then(|| drawing::drawn_past(tokens, self.margin(tokens, next)?)).flatten();
        let (written, drawn) = tokens.split_at(start.unwrap_or(tokens.len()));
        (drawn, written)
    }

    /// Whether the line opens with a board's row that has no spaces, as the lines around it do.
    fn is_packed(&mut self, tokens: &[Token], text: &str, next: usize) -> bool {
        let width =
            drawing::packed_row(tokens).filter(|_| self.lexicon.game_titled(text.trim()).is_none());
        let above = std::mem::replace(&mut self.packed_above, width);
        // A row of a puzzle has no lower case, as a name has.
        let is_level_row = || !self.gatherer.has_block() && !text.contains(char::is_lowercase);
        if width.is_some() && is_level_row() && self.awaits_setup() {
            return true;
        }
        width.is_some_and(|width| {
            let below = drawing::packed_row(&self.peek(next));
            let slack = usize::from(text.contains('#') || text.contains("..")) * 2;
            [above, below].into_iter().flatten().any(|other| other.abs_diff(width) <= slack)
        })
    }

    /// Whether the last thing written is the title of a puzzle, whose start is drawn next.
    fn awaits_setup(&self) -> bool {
        let outline = &self.gatherer.outline;
        let game = outline.context.game.as_ref().filter(|_| outline.next.follows_title);
        game.is_some_and(|game| game.engine().starts_from_diagram())
    }

    fn blank(&mut self, is_empty: bool) {
        self.gatherer.blank();
        (self.is_mid_sentence, self.packed_above) = (false, None);
        if let Some((_, blanks)) = &mut self.heads {
            *blanks += usize::from(is_empty);
        }
        if !self.builder.goes_on_after_blank() {
            self.end_drawing();
        }
    }

    /// Sorts the written part of a line, and says whether it is moves.
    fn written(
        &mut self,
        tokens: &[Token<'a>],
        index: usize,
        is_beside: bool,
        next: usize,
    ) -> bool {
        let mut noted_until = self.noted_until;
        let lexemes = lex(self.page, &self.gatherer.vocabulary, tokens, index, &mut noted_until);
        let text = &self.page.text[extent(tokens)];
        // A known title may look like moves: `1-11 Reversi`, `Connect6`.
        let has_word = || text.split(|c: char| !c.is_alphabetic()).any(|run| run.len() > 2);
        let is_short = text.len() < 200 && lexemes.len() <= 8;
        let is_title =
            !is_beside && is_short && has_word() && self.lexicon.game_titled(text).is_some();
        let mut moves = lexemes.clone();
        let score =
            self.gatherer.expecting(self.is_mid_sentence, |due| row::score(&mut moves, due));
        if EVIDENCE.row.accepts(&score) && !is_title && !tags::opens_with_standard(text) {
            self.label(tokens, "row", || score.to_string());
            self.noted_until = noted_until;
            self.is_mid_sentence &= moves.len() == lexemes.len();
            self.note_column = block::hanging_note(&moves);
            self.add_moves(moves);
            return true;
        }
        if !is_beside && text.starts_with(char::is_lowercase) {
            self.gatherer.sentence_goes_on();
        }
        // What stands beside a diagram does not end the columns next to it.
        if is_beside {
            self.gatherer.blank()
        } else {
            self.gatherer.end_block()
        }
        self.gatherer.found.is_bare = false;
        let is_underlined = self.is_underlined(tokens, next);
        if !is_title
            && row::is_heads(tokens, is_beside)
            && (is_beside || !is_underlined || !text.ends_with(')'))
        {
            self.label(tokens, "heads", || "a few names, well apart".to_owned());
            self.heads = Some((tokens.to_vec(), 0));
            self.gatherer.outline.interrupt(Break::Space);
        } else if is_beside {
            self.label(tokens, "prose", || "beside a diagram".to_owned());
            (self.heads, self.is_mid_sentence) = (None, false);
            if !self.gatherer.has_block() {
                self.gatherer.text(Text::Prose, extent(tokens));
            }
        } else {
            self.heads = None;
            self.end_drawing();
            self.text(tokens, lexemes, is_underlined, next);
        }
        false
    }

    fn add_moves(&mut self, lexemes: Vec<Lexeme<'a>>) {
        let Some(first) = lexemes.first().map(|first| first.token) else { return };
        let heads = || match self.heads.take().filter(|(_, blanks)| *blanks <= 1) {
            Some((heads, _)) => heads,
            None => self.builder.take_heads(first.x, first.start),
        };
        self.gatherer.add_line(lexemes, std::mem::take(&mut self.is_mid_sentence), heads);
    }

    fn end_drawing(&mut self) {
        if self.builder.has_lines() {
            let (section, is_awaited) =
                (self.gatherer.outline.context.section, self.awaits_setup());
            let drawings = self.builder.finish(section, is_awaited);
            self.gatherer.found.is_bare &= drawings.is_empty();
            self.gatherer.found.drawings.extend(drawings);
        } else {
            self.builder = DiagramBuilder::default();
        }
    }

    /// Whether a rule begins right below the tokens, and is about as long as the name they hold.
    fn is_underlined(&self, tokens: &[Token], next: usize) -> bool {
        let name =
            Name::of(&self.page.text[extent(&tokens[..tokens.len().min(12)])]).text.chars().count();
        self.peek(next).first().is_some_and(|rule| {
            line::is_rule(&[*rule])
                && rule.x.abs_diff(tokens[0].x) <= 1
                && rule.text.chars().count() <= name + 6
        })
    }

    /// Whether only white space separates a line from a diagram.
    fn is_by_diagram(&self, start: usize, next: usize) -> bool {
        let above = self.gatherer.found.drawings.last().map(|drawing| drawing.span.end);
        let below = self.peek(next + usize::from(self.text_of_line(next).is_empty()));
        above.is_some_and(|end| {
            self.page
                .text
                .get(end..start)
                .is_some_and(|gap| gap.len() < 80 && gap.trim().is_empty())
        }) || !below.is_empty() && !drawing::split(&below, false).0.is_empty()
    }

    fn text(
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
        self.gatherer.text(kind, span);
        if is_prose {
            self.gatherer.overhear(lexemes);
        }
    }

    /// Hands the PGN that begins here to its own reader, and returns where it ends.
    fn pgn(&mut self, start: usize) -> usize {
        self.blank(true);
        self.end_drawing();
        let end = embedded_pgn::end_of(&self.page.text, start);
        self.gatherer.found.label(start..start + self.text_of_line(start).len(), "pgn", || {
            "a tag pair opens it".to_owned()
        });
        self.gatherer.add_pgn(pgn::drafts(self.page, start..end));
        self.is_paragraph_start = true;
        end
    }
}
