//! `repair --print`: each input with its corrections applied, and every other byte kept.

use std::io::{self, Read, Write};
use std::ptr;
use std::sync::Arc;

use super::{Args, Searched, check_pick, search};
use crate::cli::exit::{say, say_if_corrected, say_of};
use crate::cli::pipeline::{InputFile, Pipeline};
use crate::cli::{CliError, Exit};
use crate::input::{self, Page, Patch};
use crate::interpret::patched;
use crate::repair::Splice;
use crate::write::advice::{edits_in_words, places_in_diagram};
use crate::write::plain;

/// The changes to a record's page: the errata's, or the chosen correction's.
fn splices(searched: &Searched, args: &Args) -> Result<Vec<Splice>, String> {
    let judged = &searched.judged;
    if let Some(errata) = &judged.errata {
        say_if_corrected(judged);
        let corrected = patched(judged.as_published(), &errata.edits);
        return Ok(corrected.map(|(_, splices)| splices).unwrap_or_default());
    }
    let Some(proposal) = searched.chosen(args.pick)?.filter(|it| !it.edits.is_empty()) else {
        say_of(
            judged,
            "note",
            "there is no correction of the moves, so the record is left as it is",
        );
        return Ok(Vec::new());
    };
    let tied = searched.unsettled(args);
    let doubt = tied.map(|tied| format!(", the first of {tied} corrections that fit equally well"));
    let doubt = doubt
        .or_else(|| Some(format!(", but the diagram differs at {}", places_in_diagram(proposal)?)));
    say_of(judged, "note", edits_in_words(&proposal.edits) + &doubt.unwrap_or_default());
    Ok(proposal.splices.clone())
}

fn patches(file: &InputFile, searched: &[Searched], args: &Args) -> Result<Vec<Patch>, String> {
    let mut pages: Vec<(&Arc<Page>, Vec<Splice>)> = Vec::new();
    for searched in searched {
        let (page, splices) = (&searched.judged.origin.page, splices(searched, args)?);
        match pages.last_mut().filter(|(last, _)| Arc::ptr_eq(last, page)) {
            Some((_, all)) => all.extend(splices),
            None => pages.push((page, splices)),
        }
    }
    let (mut patches, is_streamed) = (Vec::new(), pages.iter().any(|(page, _)| page.is_chunk));
    for (page, mut splices) in pages {
        splices.sort_by_key(|(span, _)| (span.start, span.end));
        patches.extend(page.patches(&splices).map_err(|why| file.error(why).to_string())?);
    }
    patches.sort_by_key(|patch| patch.range.start);
    if !is_streamed {
        return Ok(patches);
    }
    input::in_file_encoding(&file.path, patches).map_err(|why| file.error(why).to_string())
}

fn copy(file: &InputFile, patches: &[Patch], out: &mut dyn Write) -> Result<(), CliError> {
    let (mut reader, mut copied) = (input::unpacked(&file.path).map_err(|why| file.error(why))?, 0);
    for patch in patches {
        io::copy(&mut reader.by_ref().take(patch.range.start.saturating_sub(copied) as u64), out)?;
        io::copy(&mut reader.by_ref().take(patch.range.len() as u64), &mut io::sink())?;
        out.write_all(&patch.bytes)?;
        copied = patch.range.end;
    }
    io::copy(&mut reader, out)?;
    Ok(())
}

pub(super) fn run(args: &Args) -> Result<Exit, CliError> {
    let mut pipeline = Pipeline::new(&args.inputs)?;
    let mut out = pipeline.output(&args.destination)?;
    let _spooled = pipeline.spool_pipes()?;
    let mut searched = Vec::new();
    let tally = pipeline.run(search, |each| {
        searched.extend(each.map(|each| *each));
        Ok(())
    })?;
    check_pick(args, searched.iter().filter(|each| each.repairs.is_some()).count())?;
    let mut is_whole = !tally.has_failed();
    let mut rest = &searched[..];
    for file in pipeline.files() {
        let own;
        (own, rest) = rest.split_at(rest.iter().take_while(|it| ptr::eq(it.file, file)).count());
        if own.is_empty() && !file.is_named || !file.path.is_file() {
            continue;
        }
        let patches = patches(file, own, args).inspect_err(|why| say("error", why));
        is_whole &= patches.is_ok();
        if out.is_terminal {
            let mut bytes = Vec::new();
            copy(file, &patches.unwrap_or_default(), &mut bytes)?;
            out.write_all(plain::lines(&input::decode_text(&bytes)).as_bytes())?;
        } else {
            copy(file, &patches.unwrap_or_default(), &mut out)?;
        }
    }
    out.finish(is_whole)?;
    Ok(Exit::of(false, !is_whole))
}
