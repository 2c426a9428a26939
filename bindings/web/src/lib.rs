//! The library as the page's worker calls it: a question in JSON, and its answer.

#![cfg(target_family = "wasm")]

use scoresheet::editor::{self, Document};
use scoresheet::{Catalogue, Format};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// All that the user has given. Each question brings it, so that a new worker can answer any.
#[derive(Clone, PartialEq, Deserialize)]
struct Input {
    text: String,
    /// A game's id, or empty.
    game: String,
    /// A rule file, or empty.
    rules: String,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    Games { rules: String },
    Overview { input: Input },
    View { input: Input, record: usize },
    Corrections { input: Input, record: usize },
    Corrected { input: Input, record: usize, correction: usize },
    Written { input: Input, format: String },
}

const FORMATS: [(&str, Format); 4] =
    [("json", Format::Json), ("pgn", Format::Pgn), ("sgf", Format::Sgf), ("text", Format::Text)];

/// It keeps the last text that it read, since several questions about one follow each other.
#[wasm_bindgen]
#[derive(Default)]
pub struct Checker {
    read: Option<(Input, Document)>,
}

fn catalogue(rules: &str) -> Result<Catalogue, String> {
    let mut catalogue = Catalogue::built_in();
    if !rules.trim().is_empty() {
        catalogue.add_rules("rule file", rules).map_err(|error| error.to_string())?;
    }
    Ok(catalogue)
}

impl Checker {
    fn document(&mut self, input: Input) -> Result<&mut Document, String> {
        let document = match self.read.take().filter(|(read, _)| *read == input) {
            Some((_, document)) => document,
            None => {
                let game = Some(input.game.clone()).filter(|game| !game.is_empty());
                Document::read(&catalogue(&input.rules)?, input.text.clone(), game)?
            }
        };
        Ok(&mut self.read.insert((input, document)).1)
    }

    fn value(&mut self, question: Question) -> Result<Value, String> {
        Ok(match question {
            Question::Games { rules } => editor::games(&catalogue(&rules)?),
            Question::Overview { input } => self.document(input)?.overview(),
            Question::View { input, record } => json!(self.document(input)?.view(record)?),
            Question::Corrections { input, record } => self.document(input)?.corrections(record)?,
            Question::Corrected { input, record, correction } => {
                json!(self.document(input)?.corrected(record, correction)?)
            }
            Question::Written { input, format } => {
                let (_, format) =
                    FORMATS.iter().find(|(name, _)| *name == format).ok_or("no such format")?;
                self.document(input)?.written(*format)
            }
        })
    }
}

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// A refusal is thrown as a string.
    pub fn answer(&mut self, question: &str) -> Result<String, String> {
        let question = serde_json::from_str(question).map_err(|error| error.to_string())?;
        Ok(self.value(question)?.to_string())
    }

    /// A file's text. A refusal is thrown as a string.
    pub fn decode(&self, file: &[u8]) -> Result<String, String> {
        editor::text_of(file)
    }
}
