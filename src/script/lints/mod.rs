//! Scans the text of a user's scripts for mistakes that Lua accepts.
//!
//! Reading the text finds them in code that no trial reaches, and costs a game in play nothing.

mod calls;
mod labels;
mod parameters;
mod reads;
mod writes;

use std::cell::RefCell;

pub(super) use self::parameters::parameters_of;
pub(super) use self::writes::{writes_to_copies, writes_to_the_pack};
use super::Pack;
use super::sources::{Author, Sources};
use super::tokens::Tokens;
use crate::Error;
use crate::error::Problem;
use crate::work::Budget;

const MAX_WARNINGS: usize = 50;

/// Returns the warnings that need the whole of a loaded pack.
pub(super) fn scan(pack: &Pack) -> Vec<Problem> {
    let sources = &*pack.sandbox.sources.borrow();
    let files = if sources.bundle().has_users_files() { sources.tokens() } else { Vec::new() };
    let (found, budget) = (RefCell::default(), Budget::of_billions(1));
    let scan = Scan { pack, sources, files: &files, found, budget };
    reads::check(&scan);
    calls::check(&scan);
    labels::check(&scan);
    scan.found.into_inner()
}

struct Scan<'a> {
    pack: &'a Pack,
    sources: &'a Sources,
    /// Every file, the library's too.
    files: &'a [Tokens<'a>],
    found: RefCell<Vec<Problem>>,
    budget: Budget,
}

impl<'a> Scan<'a> {
    fn files_by(&self, author: Author) -> impl Iterator<Item = &'a Tokens<'a>> + use<'a> {
        self.files.iter().filter(move |tokens| tokens.file.author == author)
    }

    /// Iterates over the tokens of a file, for as long as the scan may go on.
    fn indices(&self, tokens: &Tokens<'_>) -> impl Iterator<Item = usize> {
        let has_room = || self.found.borrow().len() < MAX_WARNINGS;
        tokens.indices().take_while(move |_| has_room() && !self.budget.is_spent())
    }

    /// Records a warning at a token, unless it is silenced or has been given for another.
    fn warn(&self, tokens: &Tokens<'_>, at: usize, warning: Error) {
        let place = self.sources.place(&tokens.file.name, tokens.line(at));
        let (warning, mut found) = (&warning.problems()[0], self.found.borrow_mut());
        if !self.pack.silences(warning) && found.iter().all(|it| it.message != warning.message) {
            found.push(Problem { place, ..warning.clone() });
        }
    }
}
