//! A game that the fast path has passed, as PGN.

use super::export::Export;
use super::{Head, Parts};
use crate::read::pgn::fast::{CleanGame, Item};

pub(crate) fn clean_game(game: &CleanGame) -> Vec<u8> {
    write(game, &mut super::tags::write)
}

pub(crate) fn clean_parts(game: &CleanGame) -> Parts {
    Parts::of(|head| write(game, head))
}

fn write(game: &CleanGame, head: Head) -> Vec<u8> {
    let mut out = Vec::with_capacity(game.text.len() + 128);
    let result = game.slice(&game.summary.result);
    let mut tags: Vec<_> = game.tags().collect();
    super::name_game(&mut tags, game.summary.game, "Chess960");
    head(&mut out, tags, result);
    let mut export = Export::new(&mut out);
    for item in game.items {
        match item {
            Item::Move(played) => {
                export.number_for(played.ply);
                export.short_token(played.san.bytes(), played.san.len());
                if let Some(mark) = played.mark {
                    export.attach(&[mark]);
                }
            }
            Item::Mark(span) => export.mark(game.slice(span)),
            Item::Comment(span) => export.raw_comment(game.slice(span)),
            Item::Open => export.open(),
            Item::Close => export.close(),
        }
    }
    export.finish(result);
    out
}
