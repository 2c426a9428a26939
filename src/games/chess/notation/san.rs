//! Standard algebraic notation, as people write it: `Nbd7`, `e7e8q`, `♘g1-f3`, `h:g3`, `Db3=NE`.

use nom::branch::alt;
use nom::character::complete::{alpha1, char, one_of};
use nom::combinator::{eof, map_opt, opt, success, value, verify};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::alphabets::has_capital_file;
use super::dialects::{pushed_pawn, short_capture};
use super::lexer::{DASHES, Lexer, TAKES};
use super::marks::{Marks, marks, modernized};
use super::words::{is_one_word, is_pass};
use super::{Grammar, Spelling};

use crate::board::Cell;
use crate::games::chess::rule_ids as rule;
use crate::games::chess::rules::{
    Capture, Change, Chess, FACINGS, Misfit, Move, MovePattern, PieceFilter, Place, Placing, State,
    Wing,
};
use crate::games::core::{Branch, Diagnostic, Lone, Played, Search};

/// A written move.
#[derive(Clone, Copy)]
pub(in crate::games::chess) struct SanMove {
    pattern: MovePattern,
    marks: Marks,
    /// Whether it is two cells and nothing more, as engines write, so that no mark is missed.
    is_bare: bool,
    /// Where it says that a field pushes a pawn to be promoted.
    pushed_to: Option<Cell>,
}

impl SanMove {
    fn takes(&self) -> bool {
        !matches!(self.pattern.capture, Capture::Unsaid | Capture::Forbidden)
    }

    fn new(pattern: MovePattern, marks: Marks) -> Self {
        Self { pattern, marks, is_bare: false, pushed_to: None }
    }

    #[inline(always)]
    fn play_lone(
        self,
        rules: &Chess,
        Lone { state, next, is_answered, .. }: Lone<State>,
    ) -> Option<Move> {
        let (mv, marks) = (rules.lone_fit(state, &self.pattern, next)?, self.marks);
        let is_check = is_answered
            && marks.claims_one_check()
            && rules.is_answered_check(next, mv.piece.colour().other());
        let is_true = marks.judge_capture(rules, state, &mv, self.takes()).is_none()
            && (is_check || marks.judge_check(rules, &mv, next).is_none());
        (is_true || self.is_bare).then_some(mv)
    }
}

fn facing(input: &str) -> IResult<&str, Change> {
    let named = |name: &str| FACINGS.iter().position(|known| known.eq_ignore_ascii_case(name));
    preceded(char('='), map_opt(alpha1, named)).map(Change::Facing).parse(input)
}

fn change<'t>(
    lexer: Lexer,
    piece: Option<char>,
    input: &'t str,
) -> IResult<&'t str, (Option<Change>, Placing)> {
    if matches!(input, "" | "+") {
        return Ok((input, (None, None)));
    }
    let army = &lexer.rules.army;
    if army.has_facings()
        && (army.pawn.is_none() || piece.is_some_and(|letter| letter != 'P'))
        && let Ok((rest, facing)) = facing(input)
    {
        return Ok((rest, (Some(facing), None)));
    }
    let last_letter =
        (preceded(opt(char('/')), |i| lexer.piece_in_any_case(i)), |i| lexer.placing(i));
    let promotion = last_letter.or(|i| lexer.promotion(i));
    let promotion = promotion.map(|(letter, placed)| (Some(Change::Promotion(letter)), placed));
    promotion.or((success(None), |i| lexer.placing(i))).parse(input)
}

/// All that follows the piece and its origin, to the end of the word.
fn arrival<'t>(
    lexer: Lexer,
    piece: Option<char>,
    from: Place,
    input: &'t str,
) -> IResult<&'t str, SanMove> {
    let capital = verify(char('X'), |_| lexer.spelling.capital_files);
    let joint = opt(alt((value(true, one_of(TAKES).or(capital)), value(false, one_of(DASHES)))));
    let jointless = (success(None), |i| lexer.cell(i));
    let (input, (joint, to)) = jointless.or((joint, |i| lexer.cell(i))).parse(input)?;
    // Far from the last rank, `N` marks a novelty.
    let is_midfield =
        to.xy().is_some_and(|(_, rank)| (2..lexer.rules.board.height() - 2).contains(&rank));
    let may_promote =
        (piece.is_none_or(|it| it == 'P') && !is_midfield) || lexer.rules.effects_name_pieces();
    let input = input.strip_prefix('N').filter(|_| !may_promote).unwrap_or(input);
    let (input, ((change, placed), marks, _)) =
        (|i| change(lexer, piece, i), marks, eof).parse(input)?;
    let filter = match piece {
        None if from.is_cell() => PieceFilter::Any,
        None | Some('P') => PieceFilter::Pawn,
        Some(letter) => PieceFilter::Letter(letter),
    };
    let capture = match joint {
        Some(true) => Capture::Marked,
        _ if filter == PieceFilter::Pawn && from.is_anywhere() => Capture::Forbidden,
        _ => Capture::Unsaid,
    };
    let turns_in_place = matches!(change, Some(Change::Facing(_))) && from.is_anywhere();
    let from = if turns_in_place { to } else { from };
    let is_bare = filter == PieceFilter::Any && joint.is_none() && marks.claims_nothing();
    let pattern =
        MovePattern { filter, from, to, capture, change, placed, ..MovePattern::default() };
    Ok((input, SanMove { is_bare, ..SanMove::new(pattern, marks) }))
}

/// All that follows the piece's letter.
fn travel(lexer: Lexer, piece: Option<char>, input: &str) -> Option<SanMove> {
    let after = |origin: IResult<&str, Place>| {
        let (rest, from) = origin.ok().filter(|(_, from)| piece.is_some() || from.names_file())?;
        arrival(lexer, piece, from, rest).ok().map(|(_, san)| san)
    };
    let direct = arrival(lexer, piece, Place::default(), input).ok().map(|(_, san)| san);
    direct.or_else(|| after(lexer.place(input)))
}

/// A pawn's capture that names only the files: `cd`, `cxd`.
fn between_files(lexer: Lexer, word: &str) -> Option<SanMove> {
    let file = |i| lexer.file(i);
    let (_, (from, _, to, marks, _)) =
        (file, opt(one_of(TAKES)), file, marks, eof).parse(word).ok()?;
    let pattern = MovePattern {
        filter: PieceFilter::Pawn,
        from,
        to,
        capture: Capture::Marked,
        ..MovePattern::default()
    };
    let are_neighbours = from.files << 1 == to.files || to.files << 1 == from.files;
    are_neighbours.then_some(SanMove::new(pattern, marks))
}

/// The commonest words of English, such as `e4`, `Nbxd7+` and `O-O`, as [`parse`] reads them.
#[inline(always)]
fn plain(lexer: Lexer, word: &str) -> Option<SanMove> {
    let Spelling { alphabet, lower_case, capital_files, .. } = lexer.spelling;
    (alphabet == 0 && !lower_case && !capital_files && lexer.rules.options.field.is_none())
        .then_some(())?;
    let (bare, marks) = Marks::split_off(word.as_bytes());
    let (head, file, rank) = match bare {
        [head @ .., file @ b'a'..=b'h', rank @ b'1'..=b'8'] => (head, file, rank),
        b"O-O" => return Some(SanMove::new(MovePattern::castling(Wing::Short), marks)),
        b"O-O-O" => return Some(SanMove::new(MovePattern::castling(Wing::Long), marks)),
        _ => return None,
    };
    let (head, takes) = head.strip_suffix(b"x").map_or((head, false), |head| (head, true));
    let (filter, hint) = match head {
        [letter @ (b'K' | b'Q' | b'R' | b'B' | b'N'), hint @ ..] => {
            (PieceFilter::Letter(char::from(*letter)), hint)
        }
        [] if !takes => (PieceFilter::Pawn, head),
        [b'a'..=b'h'] if takes => (PieceFilter::Pawn, head),
        _ => return None,
    };
    let from = match hint {
        [] => Place::default(),
        [file @ b'a'..=b'h'] => Place::on_file(file - b'a'),
        [rank @ b'1'..=b'8'] => Place::on_rank(rank - b'1'),
        _ => return None,
    };
    let capture = match filter {
        _ if takes => Capture::Marked,
        PieceFilter::Pawn => Capture::Forbidden,
        _ => Capture::Unsaid,
    };
    let to = Place::on_file(file - b'a').and(Place::on_rank(rank - b'1'));
    let pattern = MovePattern { filter, from, to, capture, ..MovePattern::default() };
    Some(SanMove::new(pattern, marks))
}

fn parse(lexer: Lexer, word: &str) -> Option<SanMove> {
    let with_piece =
        || lexer.piece(word).ok().and_then(|(rest, piece)| travel(lexer, Some(piece), rest));
    with_piece()
        .or_else(|| travel(lexer, None, word))
        .or_else(|| between_files(lexer, word))
        .or_else(|| {
            let drop = |i| lexer.drop(i).and_then(|(rest, pattern)| lexer.naming(pattern, rest));
            let special = alt((|i| lexer.castling(i), drop, |i| short_capture(lexer, i)));
            let (_, (pattern, marks, _)) = (special, marks, eof).parse(word).ok()?;
            Some(SanMove::new(pattern, marks))
        })
}

/// A word's meanings in a game with a field, where `+` and `-` count the pieces that it shifts.
fn meanings_in_field(lexer: Lexer, word: &str) -> Option<[Option<SanMove>; 2]> {
    let note = word.rfind('(').and_then(|at| match pushed_pawn(lexer, &word[at..]) {
        Ok(("", pushed)) => Some((at, pushed)),
        _ => None,
    });
    let word = &word[..note.map_or(word.len(), |(at, _)| at)];
    let bare = word.trim_end_matches(['+', '-', '!', '?', ' ']);
    let counts_shifts = word[bare.len()..].contains('-');
    let mut meanings = meanings(lexer, if counts_shifts { bare } else { word })?;
    for (san, (_, (cell, letter))) in meanings.iter_mut().flatten().zip(note.into_iter().cycle()) {
        let change = Change::Promotion(letter);
        if *san.pattern.change.get_or_insert(change) != change {
            return None;
        }
        san.pushed_to = Some(lexer.rules.cell_at(cell)?);
    }
    Some(meanings)
}

/// The word with a leading file taken for a piece, in a record that writes pieces in lower case.
fn parse_as_piece(lexer: Lexer, word: &str) -> Option<SanMove> {
    let is_doubtful = lexer.spelling.lower_case && lexer.file(word).is_ok();
    let (rest, piece) = is_doubtful.then(|| lexer.piece_in_any_case(word).ok())??;
    travel(lexer, Some(piece), rest)
}

/// A word's meanings where files may be capitals. `Bxc3` is a bishop's move first, `B8-C6` never.
fn meanings_in_capitals(lexer: Lexer, word: &str) -> [Option<SanMove>; 2] {
    let with_piece = lexer.piece(word).ok().and_then(|(rest, it)| travel(lexer, Some(it), rest));
    match word.as_bytes() {
        [_, b'1'..=b'9', ..] if has_capital_file(word) => {
            [travel(lexer, None, word).or(with_piece), None]
        }
        // `Ff3` is no pawn's move from its own file.
        [b'A'..=b'Z', b'a'..=b'h', ..] => [with_piece, None],
        _ => [parse(lexer, word), with_piece.and_then(|_| travel(lexer, None, word))],
    }
}

fn meanings(lexer: Lexer, word: &str) -> Option<[Option<SanMove>; 2]> {
    let meanings = match lexer.spelling.capital_files && word.starts_with(char::is_uppercase) {
        true => meanings_in_capitals(lexer, word),
        false => [parse(lexer, word), parse_as_piece(lexer, word)],
    };
    meanings.iter().any(Option::is_some).then_some(meanings)
}

/// The meanings of a word that is not [`plain`].
fn unusual(lexer: Lexer, word: &str) -> Option<[Option<SanMove>; 2]> {
    let meanings = if lexer.rules.options.field.is_some() { meanings_in_field } else { meanings };
    meanings(lexer, word).or_else(|| meanings(lexer, &modernized(word)?))
}

#[inline(never)]
fn play_unusual_lone(lexer: Lexer, lone: Lone<State>) -> Option<Move> {
    (is_one_word(lone.text) && !is_pass(lone.text)).then_some(())?;
    let [Some(san), None] = unusual(lexer, lone.text)? else { return None };
    san.pushed_to.is_none().then(|| san.play_lone(lexer.rules, lone))?
}

/// What a move in English letters asks for, for games with rules of their own.
pub(in crate::games::chess) fn plain_move(rules: &Chess, word: &str) -> Option<MovePattern> {
    let lexer = Lexer::new(rules, Spelling { lower_case: true, ..Spelling::default() });
    let as_written = parse(lexer, word);
    let names_piece = as_written.filter(|san| san.pattern.filter != PieceFilter::Pawn);
    let san = names_piece.or_else(|| parse_as_piece(lexer, word)).or(as_written)?;
    let MovePattern { castle, change, placed, .. } = san.pattern;
    (castle.is_none() && change.is_none() && placed.is_none()).then_some(san.pattern)
}

#[derive(Clone, Copy)]
pub(in crate::games::chess) struct San;

impl Grammar for San {
    /// The word's meanings, the likelier first.
    type Written = [Option<SanMove>; 2];

    fn name(self, rules: &Chess) -> &'static str {
        let options = &rules.options;
        let dialects = [
            (rules.army.has_facings(), "algebraic with facings"),
            (options.drops, "algebraic with drops"),
            (options.field.is_some(), "algebraic with a field"),
            (!options.changes.is_empty(), "algebraic with changes"),
            (options.notation.short_captures, "algebraic with short captures"),
            (rules.board.width() > 8, "wide algebraic"),
        ];
        dialects.into_iter().find(|(fits, _)| *fits).map_or("algebraic", |(_, name)| name)
    }

    fn expected(self, rules: &Chess) -> &'static str {
        match rules.army.has_facings() {
            true => "one like `Db3-b6`, `Db3=NE` or `Aa2xc6=NW`",
            false if rules.options.drops => "one like `e4`, `Nbxd7+` or `N@f3`",
            false => "one like `e4`, `Nbxd7+` or `O-O`",
        }
    }

    fn parse(self, lexer: Lexer, word: &str) -> Option<Self::Written> {
        plain(lexer, word).map(|san| [Some(san), None]).or_else(|| unusual(lexer, word))
    }

    #[inline]
    fn play_lone(self, lexer: Lexer, lone: Lone<State>) -> Option<Move> {
        match plain(lexer, lone.text) {
            Some(san) => san.play_lone(lexer.rules, lone),
            None => play_unusual_lone(lexer, lone),
        }
    }

    fn resolve(self, search: &mut Search<Chess>, meanings: &Self::Written) -> Played<Chess> {
        search.each(&mut |search, before, found| {
            let known = found.len();
            for san in meanings.iter().flatten() {
                match search.advance(&before, &san.pattern, found)? {
                    0 => continue,
                    2.. if !search.rules.options.later_turns_settle => {
                        let moves =
                            found[known..].iter().filter_map(|after| search.last_piece_move(after));
                        return Err(
                            search.failure_of(&before, Misfit::Ambiguous(moves.collect()).into())
                        );
                    }
                    _ => found[known..]
                        .iter()
                        .for_each(|after| judge(search, san, &before.state, after)),
                }
                break;
            }
            Ok(())
        })
    }
}

fn judge(search: &mut Search<Chess>, san: &SanMove, before: &State, after: &Branch<State>) {
    let rules = search.rules;
    // Where pieces turn, `-` and `x` are interchangeable and the other marks are free.
    let has_marks = search.budget.explain && !san.is_bare && !rules.army.has_facings();
    if let Some(mv) = search.last_piece_move(after).filter(|_| has_marks) {
        let promoted = mv
            .becomes
            .filter(|_| san.pushed_to.is_some_and(|it| before.at(it) != after.state.at(it)));
        if let Some(cell) = san.pushed_to
            && (promoted.is_none() || after.state.at(cell).map(|piece| piece.kind()) != promoted)
        {
            let why = format!("the move promotes no pawn on {}", rules.board.name(cell));
            search.warn(after, Some(Diagnostic::new(rule::FALSE_MARK, why)));
        }
        search.warn(after, san.marks.judge_capture(rules, before, &mv, san.takes()));
        search.warn(after, san.marks.judge_check(rules, &mv, &after.state));
    }
}
