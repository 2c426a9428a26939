//! Who won a legal game: by the rules' own end, or else by what is written.

use super::{fault_in, fault_of_record};
use crate::games::core::{AutomaticDraw, Closing, Diagnostic, Outcome, State};
use crate::record::{Claim, Ending, Fault, Record, Seat, Verdict, Winner, rule};

/// How many closing words are searched for a result with its score.
const MAX_PAIRS: usize = 16;

pub(super) fn settle(
    record: &Record,
    last: &State,
    draw: Option<AutomaticDraw>,
    verdict: &mut Verdict,
) {
    verdict.warnings.extend(draw.and_then(|draw| play_after(record, draw)));

    // The Result tag stands against a marker at odds with it; the reader has warned of that.
    let tag = record.tags.get("Result").map(Claim::new);
    let marker_of = |tag: &Claim| record.claims.iter().find(|claim| claim.text == tag.text);
    let is_result = |claim: &Claim| {
        matches!(Closing::parse(&claim.text), Some(Closing::NamedFirstWins(_) | Closing::Draw))
    };
    let tag_rules = tag.as_ref().is_some_and(|tag| tag.text == "*" || is_result(tag));
    let written = record.claims.iter().filter(|claim| !(tag_rules && is_result(claim)));
    let claims = tag.iter().map(|tag| marker_of(tag).unwrap_or(tag)).chain(written);

    // In `1-0 (35-29)` the result only sums up the score, which makes no winner.
    let is_score = |claim: &Claim| matches!(Closing::parse(&claim.text), Some(Closing::Score(_)));
    let sums_up = |claim: &Claim| {
        let is_pair = |pair: &[Claim]| pair[0].text == claim.text && is_score(&pair[1]);
        is_result(claim) && record.claims.windows(2).take(MAX_PAIRS).any(is_pair)
    };
    let outcome = draw.map(|_| Outcome::by_rule(Winner::Draw)).or_else(|| last.outcome());
    let claims = claims.filter(|claim| outcome.is_some() || !sums_up(claim));

    // SGF's result is the tag `RE`. The reader repeats it as a claim to give it a line and column.
    let sgf = record.tags.get("RE").map(Claim::new);
    let unplaced = sgf.iter().filter(|tag| marker_of(tag).is_none());
    let parse = |claim: &Claim| match sgf.as_ref().is_some_and(|tag| tag.text == claim.text) {
        true => Closing::of_sgf(&claim.text),
        false => Closing::parse(&claim.text),
    };
    let mut results = Vec::new();
    for claim in claims.chain(unplaced) {
        match parse(claim) {
            Some(Closing::Score(points)) => {
                verdict.warnings.extend(
                    last.check_score(points).map(|diagnostic| warning(record, claim, diagnostic)),
                );
            }
            Some(closing) => results.extend(
                meaning(&closing, claim, record, last).map(|meant| (claim, closing, meant)),
            ),
            None => {}
        }
    }
    // Only its place says whom a bare `resigns` or `wins` means, so it is the weakest evidence.
    results.sort_by_key(|(_, closing, _)| {
        matches!(closing, Closing::Resigns(None) | Closing::Wins(None))
    });
    let claimed = results.first().map(|(.., (winner, _))| {
        let endings = results.iter().map(|(.., meant)| meant).filter(|(other, _)| other == winner);
        let cause = endings.map(|(_, ending)| *ending).find(|ending| *ending != Ending::Claimed);
        (*winner, cause.unwrap_or(Ending::Claimed))
    });
    let Some((winner, ending)) =
        outcome.map(|outcome| (outcome.winner, outcome.ending)).or(claimed)
    else {
        return;
    };
    (verdict.winner, verdict.ending) = (Some(winner), ending);
    for (claim, ..) in results.iter().filter(|(.., (other, _))| *other != winner) {
        let truth = match winner {
            Winner::Draw => "a draw".to_owned(),
            Winner::First => format!("a win for {}", player(last, Seat::First)),
            Winner::Second => format!("a win for {}", player(last, Seat::Second)),
        };
        let message = match (draw, outcome) {
            (Some(draw), _) => {
                format!("`{}` contradicts the play, which is drawn: {}", claim.text, draw.cause)
            }
            (None, Some(outcome)) => format!(
                "`{}` contradicts the play, which ends by {} in {truth}",
                claim.text, outcome.ending
            ),
            (None, None) => {
                format!("`{}` contradicts the rest of the record, which gives {truth}", claim.text)
            }
        };
        verdict.warnings.push(warning(record, claim, Diagnostic::new(rule::WRONG_RESULT, message)));
    }
}

/// The warning at the first turn after a draw, if there is one.
fn play_after(record: &Record, draw: AutomaticDraw) -> Option<Fault> {
    let message = format!("the game is already drawn by today's rules: {}", draw.cause);
    let turn = record.turns.get(draw.after_turn)?;
    Some(fault_in(turn, draw.after_turn + 1, Diagnostic::new(rule::PLAY_AFTER_DRAW, message)))
}

fn player(state: &State, seat: Seat) -> String {
    state.sides()[seat.index()].map_or_else(|| format!("the {} player", seat.name()), str::to_owned)
}

fn meaning(
    closing: &Closing,
    claim: &Claim,
    record: &Record,
    last: &State,
) -> Option<(Winner, Ending)> {
    let seat_of = |name: &Option<String>, by_initial: bool| {
        let name = name.as_deref()?;
        [Seat::First, Seat::Second].into_iter().find(|seat| {
            let is = |other: &str| other.eq_ignore_ascii_case(name);
            let heads = |seat: Seat| {
                record.players.get(seat.index()).is_some_and(|player| player.starts_with(name))
            };
            is(seat.name())
                || last.sides()[seat.index()].is_some_and(is)
                || (by_initial && heads(*seat) && !heads(seat.other()))
        })
    };
    Some(match closing {
        Closing::Resigns(who) => {
            (seat_of(who, false).unwrap_or(last.seat()).other().into(), Ending::Resignation)
        }
        Closing::Wins(who) => {
            (seat_of(who, true).unwrap_or(last.seat().other()).into(), Ending::Claimed)
        }
        Closing::NamedFirstWins(true) => (last.seat_named_first().into(), Ending::Claimed),
        Closing::NamedFirstWins(false) => (last.seat_named_first().other().into(), Ending::Claimed),
        Closing::ColourWins { is_black, is_resigned } => {
            let black = last.seat_named_first();
            let winner = if *is_black { black } else { black.other() };
            (winner.into(), if *is_resigned { Ending::Resignation } else { Ending::Claimed })
        }
        Closing::Draw
            if claim.text.contains(char::is_alphabetic) && record.tags.get("RE").is_none() =>
        {
            (Winner::Draw, Ending::Agreement)
        }
        Closing::Draw => (Winner::Draw, Ending::Claimed),
        Closing::Score(_) => return None,
    })
}

fn warning(record: &Record, claim: &Claim, diagnostic: Diagnostic) -> Fault {
    let general = fault_of_record(record, diagnostic);
    let is_here = record.stored_at.is_none();
    Fault {
        turn: record.turns.len(),
        line: claim.line.filter(|_| is_here).unwrap_or(general.line),
        column: claim.column.filter(|_| is_here).unwrap_or(1),
        text: claim.text.clone(),
        span: claim.span.clone(),
        ..general
    }
}
