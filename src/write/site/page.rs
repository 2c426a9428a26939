//! A page of several records, of which the address picks one. A file for each would repeat the
//! pieces' drawings, and waste most of a disk block.

use maud::{Markup, html};

use super::folder::{INDEX, page_name};
use super::frame::document;
use crate::write::view::{Stock, controls};

const MAX_RECORDS: usize = 25;
/// A page takes no further record once it is this long.
const FULL_BYTES: usize = 512 << 10;
const ROOT: &str = "../";

#[derive(Default)]
pub(super) struct Page {
    pub number: usize,
    /// The number in the whole site of its first record.
    first: usize,
    bodies: Vec<Markup>,
    stock: Stock,
}

fn link(page: usize, record: usize) -> String {
    format!("{}#r{record}", page_name(page))
}

impl Page {
    pub fn new(number: usize, first: usize) -> Self {
        Self { number, first, ..Self::default() }
    }

    fn last(&self) -> usize {
        self.first + self.bodies.len() - 1
    }

    pub fn is_full(&self) -> bool {
        self.bodies.len() >= MAX_RECORDS
            || self.bodies.iter().map(|body| body.0.len()).sum::<usize>() >= FULL_BYTES
    }

    /// The empty page that follows.
    pub fn next(&self) -> Self {
        Self::new(self.number + 1, self.last() + 1)
    }

    /// Takes a record, and returns the link to it from the top of the site.
    pub fn add(&mut self, body: Markup, stock: Stock) -> String {
        self.bodies.push(body);
        self.stock.merge(stock);
        link(self.number, self.last())
    }

    fn link_to(&self, record: usize) -> String {
        match record {
            _ if record < self.first => format!("{ROOT}{}", link(self.number - 1, record)),
            _ if record > self.last() => format!("{ROOT}{}", link(self.number + 1, record)),
            _ => format!("#r{record}"),
        }
    }

    pub fn render(&self, is_last: bool) -> Markup {
        let body = html! {
            (self.stock)
            (controls())
            noscript { p { "The board needs JavaScript." } }
            p #notice .finding role="alert" hidden { span {} " " a href={ (ROOT) (INDEX) } { "All records" } }
            main { @for (number, body) in (self.first..).zip(&self.bodies) {
                article id={ "r" (number) } {
                    nav {
                        a href={ (ROOT) (INDEX) } { "All records" }
                        @if number > 1 { a rel="prev" href=(self.link_to(number - 1)) { "Previous" } }
                        @if number < self.last() || !is_last { a rel="next" href=(self.link_to(number + 1)) { "Next" } }
                    }
                    (body)
                }
            } }
        };
        document(&format!("Records {} to {}", self.first, self.last()), ROOT, body)
    }
}
