//! Short records of one game, for the families whose moves are cell names.
//!
//! `moves` are the rows of a record with `/` between them; they get numbers here.

use serde_json::{Value, json};

use crate::common::{Folder, Run, run};

/// A built-in game by its id, or the keys of a rule file.
pub enum Game {
    BuiltIn(&'static str),
    Variant(Folder),
}

/// A verdict's fault as `occupied at 3`, or its status if it has none.
pub fn fault_of(verdict: &Value) -> String {
    match verdict["fault"]["rule"].as_str() {
        Some(rule) => format!("{rule} at {}", verdict["fault"]["turn"]),
        None => verdict["status"].to_string(),
    }
}

#[track_caller]
fn winner_of(verdict: &Value) -> String {
    assert_eq!(verdict["status"], "legal", "{}", verdict["fault"]);
    verdict["winner"].as_str().unwrap_or("none").to_owned()
}

fn numbered(moves: &str) -> String {
    moves.split('/').zip(1..).map(|(row, number)| format!("{number}. {row}\n")).collect()
}

fn of_turns(turns: &[&str]) -> Value {
    json!({"turns": turns.iter().map(|text| json!({"text": text})).collect::<Vec<_>>()})
}

impl Game {
    pub const fn built_in(id: &'static str) -> Self {
        Self::BuiltIn(id)
    }

    pub fn variant(keys: &str) -> Self {
        Self::Variant(Folder::with(&[("rules.toml", &format!("id = 'variant'\n{keys}\n"))]))
    }

    fn id(&self) -> &'static str {
        match self {
            Self::BuiltIn(id) => id,
            Self::Variant(_) => "variant",
        }
    }

    fn run(&self, command: &str, format: &str, input: &str) -> Run {
        let args = [command, "-", "--format", format, "--game", self.id(), "--rules", "rules.toml"];
        match self {
            Self::BuiltIn(_) => run(&args[..6], input),
            Self::Variant(folder) => folder.run(&args, input),
        }
    }

    fn page(&self, text: &str) -> String {
        format!("{}\n\n{text}", self.id().to_uppercase())
    }

    fn record(&self, mut fields: Value) -> String {
        (fields["format"], fields["game"]) = (json!("scoresheet/1"), json!(self.id()));
        fields.to_string()
    }

    pub fn verdict_of_text(&self, text: &str) -> Value {
        self.run("verify", "json", &self.page(text)).one()
    }

    pub fn verdict_of_json(&self, fields: Value) -> Value {
        self.run("verify", "json", &self.record(fields)).one()
    }

    pub fn verdict(&self, moves: &str) -> Value {
        self.verdict_of_text(&numbered(moves))
    }

    /// The verdict on turns that are given one by one, so that no layout has a say.
    pub fn verdict_of_turns(&self, turns: &[&str]) -> Value {
        self.verdict_of_json(of_turns(turns))
    }

    /// Which of these turns are legal after the given ones.
    pub fn legal_after(&self, turns: &[&str], tried: Vec<String>) -> Vec<String> {
        let line = |last: &String| self.record(of_turns(&[turns, &[last]].concat())) + "\n";
        let verdicts =
            self.run("verify", "json", &tried.iter().map(line).collect::<String>()).json();
        assert_eq!(verdicts.len(), tried.len());
        let judged = tried.into_iter().zip(verdicts);
        judged.filter(|(_, verdict)| verdict["status"] == "legal").map(|(turn, _)| turn).collect()
    }

    pub fn fault(&self, moves: &str) -> String {
        fault_of(&self.verdict(moves))
    }

    pub fn fault_of_turns(&self, turns: &[&str]) -> String {
        fault_of(&self.verdict_of_turns(turns))
    }

    /// The winner of a record that must be legal, or `none`.
    #[track_caller]
    pub fn winner(&self, moves: &str) -> String {
        winner_of(&self.verdict(moves))
    }

    #[track_caller]
    pub fn winner_of_turns(&self, turns: &[&str]) -> String {
        winner_of(&self.verdict_of_turns(turns))
    }

    pub fn normalized(&self, moves: &str) -> Value {
        self.run("normalize", "json", &self.page(&numbered(moves))).one()
    }

    pub fn normalized_turns(&self, turns: &[&str]) -> Value {
        self.run("normalize", "json", &self.record(of_turns(turns))).one()
    }

    /// The text of each turn, as the rows are cut.
    pub fn turns(&self, moves: &str) -> Vec<String> {
        let text = |turn: &Value| turn["text"].as_str().unwrap().to_owned();
        self.normalized(moves)["turns"].as_array().unwrap().iter().map(text).collect()
    }

    /// Why the rule file is refused.
    pub fn mistake(&self) -> String {
        let run = self.run("verify", "json", "");
        assert_eq!(run.code, 2, "{run:?}");
        run.stderr
    }

    #[track_caller]
    pub fn assert_survives_rewriting(&self, moves: &str) {
        self.assert_text_survives_rewriting(&numbered(moves));
    }

    /// Checks that a legal record is judged the same as tidied text, as actions alone, and as the
    /// text that is written for those actions.
    #[track_caller]
    pub fn assert_text_survives_rewriting(&self, text: &str) {
        let (page, original) = (self.page(text), self.verdict_of_text(text));
        assert_eq!(original["status"], "legal", "{}", original["fault"]);
        let mut bare = self.run("normalize", "json", &page).one();
        for turn in bare["turns"].as_array_mut().unwrap() {
            *turn = json!({"actions": turn["actions"]});
        }
        let tidied = |input: &str| self.run("normalize", "text", input).stdout;
        for form in [tidied(&page), tidied(&bare.to_string()), bare.to_string()] {
            let verdict = self.run("verify", "json", &form).one();
            for key in ["status", "turn_count", "position", "winner", "sides"] {
                assert_eq!(verdict[key], original[key], "{key} of\n{form}");
            }
        }
    }
}
