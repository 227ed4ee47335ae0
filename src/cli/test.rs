//! `luamino test`

use clap::Args;
use serde_json::json;

use super::arguments::PackArguments;
use super::check::ProblemJson;
use super::{files, output};
use crate::script::TestResult;
use crate::text::{count, printable};
use crate::workshop::run_tests;
use crate::{Error, Result};

#[derive(Args)]
pub(super) struct TestArgs {
    #[command(flatten)]
    pack: PackArguments,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

impl TestArgs {
    pub fn run(self) -> Result<()> {
        let catalog = files::catalog();
        let (choice, role) = self.pack.choice_of_either(&catalog);
        catalog.load(&choice)?;
        let results = run_tests(&catalog, &choice, role)?;
        let failed = results.iter().filter(|result| result.outcome.is_err()).count();
        let passed = results.len() - failed;

        for result in &results {
            if !self.json {
                output::print(result.line())?;
            }
            if let Err(error) = &result.outcome {
                output::note(format_args!("\n{error}\n"));
            }
        }
        if self.json {
            let tests = results.iter().map(|TestResult { file, name, outcome }| {
                let error =
                    outcome.as_ref().err().map(|error| ProblemJson::from(&error.problems()[0]));
                json!({ "file": printable(file), "name": name, "error": error })
            });
            output::print_json(
                &json!({ "passed": passed, "failed": failed, "tests": tests.collect::<Vec<_>>() }),
            )?;
        } else {
            output::print(format_args!("{passed} passed, {failed} failed"))?;
        }
        if failed == 0 {
            Ok(())
        } else {
            Err(Error::new(format!("{} failed", count(failed, "test"))))
        }
    }
}
