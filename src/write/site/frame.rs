//! What every page of the site has round its content.

use maud::{DOCTYPE, Markup, html};

use super::folder::{SCRIPT, STYLE};

/// Nothing is fetched and no inline script runs, even if markup ever slipped through.
const POLICY: &str =
    "default-src 'none'; style-src 'self' file:; script-src 'self' file:; img-src data:";

/// `root` is the way from the page to the top of the site.
pub(super) fn document(title: &str, root: &str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="referrer" content="no-referrer";
                title { (title) }
                link rel="icon" href="data:,";
                link rel="stylesheet" href={ (root) (STYLE) };
                script defer src={ (root) (SCRIPT) } {}
            }
            body { (body) }
        }
    }
}
