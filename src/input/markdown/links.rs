//! The lines that define the targets of links, as `[knight]: notes.html`.

use pulldown_cmark::Parser;

const LONGEST: usize = 1 << 12;

/// The label and the target that a line defines.
pub(super) fn definition(line: &[u8]) -> Option<(String, String)> {
    let line = line.trim_ascii();
    let may_be = line.starts_with(b"[") && !line.starts_with(b"[^") && line.len() < LONGEST;
    let line = str::from_utf8(line).ok().filter(|line| may_be && line.contains("]:"))?;
    // The target may stand on the next line.
    let line = if line.ends_with("]:") { format!("{line} <>") } else { line.to_owned() };
    let parser = Parser::new(&line);
    let (label, link) = parser.reference_definitions().iter().next()?;
    Some((label_key(label), link.dest.to_string()))
}

/// Labels match whatever their case and spacing.
pub(super) fn label_key(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Whether a target is plainly a page or a place in one, and no move in brackets.
pub(super) fn is_address(target: &str) -> bool {
    let has_extension = target.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.len() > 1 && extension.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    target.contains("://") || target.len() > 2 && target.starts_with(['#', '/']) || has_extension
}

/// Whether a line has a link that plain text would not.
pub(super) fn has_link(line: &[u8]) -> bool {
    let is_linked = |at: usize| {
        let target =
            line[at + 2..].iter().take(LONGEST / 16).take_while(|byte| !b" )]".contains(byte));
        is_address(&String::from_utf8_lossy(&line[at + 2..at + 2 + target.count()]))
    };
    line.contains(&b']')
        && (memchr::memmem::find_iter(line, b"](").any(is_linked)
            || definition(line).is_some_and(|(_, target)| is_address(&target)))
}
