//! Chains such as `P>NB>R>Q>!`, which give each piece its successor.

use crate::games::chess::rules::army::Army;
use crate::games::chess::rules::pieces::{Kind, Kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Successor {
    /// Of several, the mover chooses.
    OneOf(Kinds),
    /// `-`: the piece is removed.
    Nothing,
    /// `!`: the piece may not make the move.
    Barred,
}

#[derive(Debug)]
pub(super) struct Chain([Option<Successor>; Kind::LIMIT]);

impl Chain {
    pub fn parse(text: &str, army: &Army) -> Result<Self, String> {
        let malformed = || format!("`{text}` is no chain: write it like `Q>R>NB>P>-`");
        let link = |letters: &str| match letters.trim() {
            "" => Err(malformed()),
            "-" => Ok(Successor::Nothing),
            "!" => Ok(Successor::Barred),
            letters => army.kinds_of(letters).map(Successor::OneOf),
        };
        let links: Vec<Successor> = text.split('>').map(link).collect::<Result<_, _>>()?;
        if links.len() < 2 {
            return Err(malformed());
        }
        let mut successors = [None; Kind::LIMIT];
        for pair in links.windows(2) {
            let Successor::OneOf(kinds) = pair[0] else { return Err(malformed()) };
            for kind in kinds.iter() {
                if successors[kind.index()].replace(pair[1]).is_some() {
                    let letter = army.piece_type(kind).letter;
                    return Err(format!("the chain gives `{letter}` two successors"));
                }
            }
            if let (Successor::OneOf(next), Some(king)) = (pair[1], army.king)
                && next.contains(king)
            {
                return Err("a side has one king, so no chain can lead to another".to_owned());
            }
        }
        Ok(Self(successors))
    }

    pub fn successor(&self, kind: Kind) -> Option<Successor> {
        self.0[kind.index()]
    }

    pub fn successors(&self) -> impl Iterator<Item = Successor> {
        self.0.iter().flatten().copied()
    }
}
