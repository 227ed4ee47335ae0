//! `luamino check`

use clap::Args;
use serde::Serialize;

use super::arguments::PackArguments;
use super::{files, output};
use crate::error::Problem;
use crate::script::{Echo, Role};
use crate::text::{count, printable};
use crate::workshop::{Findings, check, check_mod};
use crate::{Error, Result};

#[derive(Args)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    pack: PackArguments,
    /// Print the errors and warnings as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
pub(super) struct ProblemJson {
    message: String,
    file: Option<String>,
    line: Option<usize>,
    help: Option<String>,
    /// The name by which `luamino.allow` silences a warning.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
}

impl From<&Problem> for ProblemJson {
    fn from(problem: &Problem) -> Self {
        Self {
            message: printable(&problem.message),
            file: problem.place.as_ref().map(|place| printable(&place.file)),
            line: problem.place.as_ref().and_then(|place| Some(place.line.as_ref()?.0)),
            help: problem.help.as_deref().map(printable),
            name: problem.lint,
        }
    }
}

impl CheckArgs {
    pub fn run(self) -> Result<()> {
        Echo::allow_batch();
        let catalog = files::catalog();
        let Findings { errors, warnings } = match self.pack.choice_of_either(&catalog) {
            (choice, Role::Pack) => check(&catalog, &choice)?,
            (choice, Role::Mod) => check_mod(&catalog, &choice)?,
        };
        for (heading, problems) in [("warning", &warnings), ("error", &errors)] {
            for problem in problems {
                output::note(format_args!("{}\n", problem.render(heading)));
            }
        }

        let summary = format!(
            "{}: {}, {}",
            printable(&self.pack.pack),
            count(errors.len(), "error"),
            count(warnings.len(), "warning")
        );
        if self.json {
            let findings =
                |problems: &[Problem]| problems.iter().map(ProblemJson::from).collect::<Vec<_>>();
            output::print_json(
                &serde_json::json!({ "errors": findings(&errors), "warnings": findings(&warnings) }),
            )?;
        } else if errors.is_empty() {
            output::print(&summary)?;
        }
        if errors.is_empty() { Ok(()) } else { Err(Error::new(summary)) }
    }
}
