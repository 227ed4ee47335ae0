//! Errors and warnings, for the page to show at their lines.

use serde::Serialize;

use crate::error::Problem;
use crate::text::printable;

/// `Problem` in `web/site/js/scripts/problems.js`.
#[derive(Serialize)]
pub(super) struct Shown {
    severity: &'static str,
    message: String,
    /// All of it, as the command line prints it.
    text: String,
    file: Option<String>,
    /// Its number and its text.
    line: Option<(usize, String)>,
}

pub(super) fn errors(problems: &[Problem]) -> Vec<Shown> {
    problems.iter().map(|problem| Shown::of(problem, "error")).collect()
}

pub(super) fn warnings(problems: &[Problem]) -> Vec<Shown> {
    problems.iter().map(|problem| Shown::of(problem, "warning")).collect()
}

impl Shown {
    fn of(problem: &Problem, severity: &'static str) -> Self {
        let help = problem.help.iter().map(|help| format!("\n{}", printable(help)));
        Self {
            severity,
            message: printable(&problem.message) + &String::from_iter(help),
            text: problem.render(severity),
            file: problem.place.as_ref().map(|place| place.file.clone()),
            line: problem.place.as_ref().and_then(|place| place.line.clone()),
        }
    }
}
