//! Ways for the fuzzer to reach a parser without the stages around it. They are no part of the API.

use crate::games::Game;
use crate::input::{Document, Head, Opened, Serial, editable, sgf};
use crate::record::{Place, Record};
use crate::stream::{Extent, Stream};

/// Unpacks a file and lays it out: whole, for an editor, and as a part of a long feed or mailbox.
pub fn try_layout(file: &[u8]) {
    let Ok(raw) = Opened::new(Box::new(file)).and_then(Opened::into_bytes) else { return };
    for page in Document::lay_out(&raw).iter().flat_map(|document| &document.pages) {
        page.text.match_indices('\n').for_each(|(at, _)| _ = page.place(at));
    }
    editable(&raw);
    if let Some(serial) = Serial::of(&Head { text: &raw, is_whole: false, is_long: true }) {
        let start = serial.last_start(&raw).unwrap_or(0);
        _ = serial.lay_out(&raw[start..], Place { line: 1, column: 1 }, start);
    }
}

/// Reads a drawing as a diagram of a game.
pub fn try_diagram(game: &Game, drawing: &str) {
    let record = Record::new(game.id());
    let lines: Vec<String> = drawing.lines().map(str::to_owned).collect();
    game.engine().turn_shown(&lines);
    _ = game.start(&record).map(|it| game.engine().read_diagram(&it.board(), &lines, &record));
}

/// Whether an input has turned out to be for the page reader.
pub fn is_document(stream: &Stream) -> bool {
    stream.extent == Extent::Document
}

/// The trees of SGF in a file, without the text around them.
pub fn trees_of(file: &[u8]) -> Vec<u8> {
    sgf::trees(file).flat_map(|span| &file[span]).copied().collect()
}
