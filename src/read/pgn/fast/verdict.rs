//! What the referee would say of a clean game.

use super::untidy::Warning;
use super::{CleanGame, place_after};
use crate::record::{
    Diagram, DiagramStatus, DiagramVerdict, Ending, FORMAT, Fault, Position, Sides, Source, Status,
    Tags, Verdict, Winner, row_number,
};

impl CleanGame<'_> {
    /// Its first and last line.
    pub fn lines(&self) -> [usize; 2] {
        [self.first.line, place_after(self.first, self.text.as_bytes()).line]
    }

    pub fn verdict(&self, source: Source) -> Verdict {
        let summary = self.summary;
        let mut tags = Tags::default();
        self.tags().for_each(|(name, value)| tags.insert(name, value));
        let [first, second] =
            if summary.black_starts { ["black", "white"] } else { ["white", "black"] };
        let (winner, ending) = self.end();
        Verdict {
            format: FORMAT.to_owned(),
            source,
            copies: Vec::new(),
            game: Some(summary.game.to_owned()),
            game_source: Some(summary.game_source),
            candidates: Vec::new(),
            likely: None,
            tags,
            status: Status::Legal,
            turn_count: Some(summary.turn_count),
            fault: None,
            warnings: self.warnings(),
            position: Some(self.position()),
            diagrams: Vec::from_iter(self.diagram().map(|diagram| DiagramVerdict {
                status: DiagramStatus::Match,
                after_turn: summary.turn_count,
                matches_turn: None,
                lines: diagram.lines,
                published: diagram.position,
                differences: Vec::new(),
            })),
            sides: Sides { first: Some(first.to_owned()), second: Some(second.to_owned()) },
            winner,
            ending,
            errata: None,
        }
    }

    fn warnings(&self) -> Vec<Fault> {
        // Spans count the decoded text, in which a line's end is one byte.
        let mut line_ends = self.text.match_indices("\r\n").peekable();
        let (mut place, mut dropped) = (self.places(), 0);
        let fault = |Warning { turn, row, span, diagnostic }: &Warning| {
            while line_ends.next_if(|(at, _)| self.offset + at < span.start).is_some() {
                dropped += 1;
            }
            let (place, start) =
                (place(span.start), self.indent + span.start - self.offset - dropped);
            let (text, message) = (self.slice(span), diagnostic.message.clone());
            Fault {
                turn: *turn,
                number: row.map(|(number, is_second)| row_number(number, is_second)),
                line: place.line,
                column: place.column,
                ..Fault::at(start..start + span.len(), text, diagnostic.rule, message)
            }
        };
        self.warnings.iter().map(fault).collect()
    }

    fn position(&self) -> Position {
        let pieces = self.summary.board.pieces();
        Position::of(pieces.map(|(square, letter)| {
            (square.name().map(char::from).iter().collect(), letter.into())
        }))
    }

    /// The CurrentPosition tag, which in a clean game shows the last position.
    pub fn diagram(&self) -> Option<Diagram> {
        let (_, fen) = self.tags.iter().find(|(name, _)| self.slice(name) == "CurrentPosition")?;
        Some(Diagram {
            lines: Some([self.places()(fen.start).line; 2]),
            after_turn: Some(self.summary.turn_count),
            position: self.position(),
            text: vec![self.slice(fen).to_owned()],
            ..Diagram::default()
        })
    }

    pub fn end(&self) -> (Option<Winner>, Ending) {
        let summary = self.summary;
        let (result, ending) = match (summary.is_over, summary.board.in_check()) {
            (true, true) => (summary.board.result(), Ending::Checkmate),
            (true, false) => (summary.board.result(), Ending::Stalemate),
            (false, _) if summary.board.lacks_material() => (&b"1/2-1/2"[..], Ending::Rule),
            (false, _) => (self.slice(&summary.result).as_bytes(), Ending::Claimed),
        };
        match result {
            b"*" => (None, Ending::Unfinished),
            b"1/2-1/2" => (Some(Winner::Draw), ending),
            _ if (result == b"0-1") == summary.black_starts => (Some(Winner::First), ending),
            _ => (Some(Winner::Second), ending),
        }
    }
}
