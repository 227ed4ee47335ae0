//! Errors and warnings, for the page to show at their lines.

use serde::Serialize;

use crate::error::Problem;
use crate::text::printable;

/// `Problem` in `web/site/js/scripts/problems.js`.
#[derive(Serialize)]
pub(super) struct ProblemJson {
    severity: &'static str,
    message: String,
    /// The whole problem, as the command line prints it, less any advice on what to type there.
    text: String,
    file: Option<String>,
    /// The line's number and its text.
    line: Option<(usize, String)>,
}

pub(super) fn errors(problems: &[Problem]) -> Vec<ProblemJson> {
    problems.iter().map(|problem| ProblemJson::of(problem, "error")).collect()
}

pub(super) fn warnings(problems: &[Problem]) -> Vec<ProblemJson> {
    problems.iter().map(|problem| ProblemJson::of(problem, "warning")).collect()
}

impl ProblemJson {
    fn of(problem: &Problem, severity: &'static str) -> Self {
        let help = problem.help.iter().map(|help| format!("\n{}", printable(help)));
        Self {
            severity,
            message: printable(&problem.message) + &String::from_iter(help),
            text: Problem { usage: None, ..problem.clone() }.render(severity),
            file: problem.place.as_ref().map(|place| place.file.clone()),
            line: problem.place.as_ref().and_then(|place| place.line.clone()),
        }
    }
}
