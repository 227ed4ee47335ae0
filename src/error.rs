//! The crate's one error type, and its formatting.

use std::fmt;

use crate::text::{printable, shortened};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One or more problems, each with its location and a suggested fix.
///
/// It displays as several lines, which are safe to print whatever a script put in them.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    /// Never empty.
    problems: Vec<Problem>,
    cause: ErrorCause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ErrorCause {
    File,
    CommandLine,
    /// A mod called `luamino.unfit`: it cannot work on the chosen pack.
    Unfit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub message: String,
    pub place: Option<Place>,
    pub help: Option<String>,
    /// What to type on the command line. It follows `help` in a terminal, and nowhere else.
    pub usage: Option<String>,
    /// Extra lines, shown under the source line.
    pub detail: Vec<String>,
    /// For a warning, the name that `luamino.allow` takes to silence it.
    pub lint: Option<&'static str>,
    /// Whether a script ran until a limit stopped it, which makes the error slow to reproduce.
    pub is_overrun: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: String,
    /// The line's 1-based number and its text.
    pub line: Option<(usize, String)>,
}

impl Error {
    /// Creates an error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Problem::new(message).into()
    }

    /// Combines `problems` into one error. Returns `Ok` if there are none.
    pub(crate) fn from_problems(problems: Vec<Problem>) -> Result<()> {
        if problems.is_empty() { Ok(()) } else { Err(Self { problems, cause: ErrorCause::File }) }
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.problems[0].help = Some(help.into());
        self
    }

    pub(crate) fn usage(mut self, usage: impl Into<String>) -> Self {
        self.problems[0].usage = Some(usage.into());
        self
    }

    /// Sets the place of each problem that has none yet.
    pub(crate) fn at(self, place: Place) -> Self {
        self.map_problems(|problem| Problem {
            place: problem.place.or_else(|| Some(place.clone())),
            ..problem
        })
    }

    pub(crate) fn unplaced(self) -> Self {
        self.map_problems(|problem| Problem { place: None, ..problem })
    }

    pub(crate) fn map_problems(self, change: impl FnMut(Problem) -> Problem) -> Self {
        Self { problems: self.problems.into_iter().map(change).collect(), ..self }
    }

    pub(crate) fn in_file(self, file: impl fmt::Display) -> Self {
        self.at(Place { file: file.to_string(), line: None })
    }

    pub(crate) fn blame_command_line(mut self) -> Self {
        self.cause = ErrorCause::CommandLine;
        self
    }

    /// Marks the error as a file's fault, for a set-up that did not come from the command line.
    pub(crate) fn blame_file(mut self) -> Self {
        self.cause = ErrorCause::File;
        self
    }

    pub(crate) fn blames_command_line(&self) -> bool {
        self.cause == ErrorCause::CommandLine
    }

    pub(crate) fn mark_unfit(mut self) -> Self {
        self.cause = ErrorCause::Unfit;
        self
    }

    /// Returns whether a mod does not fit the pack, which is a fault of neither.
    pub(crate) fn is_unfit(&self) -> bool {
        self.cause == ErrorCause::Unfit
    }

    pub(crate) fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        let (place, help, usage, detail, lint, is_overrun) = Default::default();
        Self { message: message.into(), place, help, usage, detail, lint, is_overrun }
    }

    /// Formats the problem under a heading such as `error` or `warning`.
    pub fn render(&self, heading: &str) -> String {
        let sanitize = |text: &str, max| printable(&shortened(text, max));
        let mut text = format!("{heading}: {}", sanitize(&self.message, 1000));
        let mut gutter = " ".to_owned();
        match &self.place {
            Some(Place { file, line: Some((number, source)) }) => {
                gutter = " ".repeat(number.to_string().len());
                text += &format!("\n{gutter}--> {}:{number}", sanitize(file, 1000));
                text += &format!(
                    "\n{gutter} |\n{number} | {}\n{gutter} |",
                    sanitize(source.trim_end(), 160)
                );
            }
            Some(Place { file, line: None }) => text += &format!("\n --> {}", sanitize(file, 1000)),
            None => {}
        }
        for line in &self.detail {
            text += &format!("\n{gutter} | {}", sanitize(line, 300));
        }
        if let Some(help) = &self.help {
            text += &format!("\n{gutter} = help: {}", sanitize(help, 1000));
            text.extend(self.usage.iter().map(|usage| format!(": {}", sanitize(usage, 1000))));
        }
        if let Some(lint) = self.lint {
            text += &format!("\n{gutter} = note: if you mean it, write `luamino.allow \"{lint}\"`");
        }
        text
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem], cause: ErrorCause::File }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problems: Vec<String> =
            self.problems.iter().map(|problem| problem.render("error")).collect();
        f.write_str(&problems.join("\n\n"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
