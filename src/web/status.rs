//! What the page shows of the app, outside the canvas.

use serde::Serialize;

use super::{EDITOR_MOD, link};
use crate::Error;
use crate::app::{App, has_use};
use crate::error::Problem;
use crate::game::{Key, State};

/// `Status` in `web/site/js/game.js`.
#[derive(Serialize)]
pub(super) struct Status {
    screen: String,
    labels: Vec<String>,
    extra_keys: Vec<String>,
    has_drop: bool,
    has_script: bool,
    error: Option<Complaint>,
    warnings: Option<Complaint>,
}

impl Status {
    pub fn of(app: &App) -> Self {
        let state = app.state_in_hand();
        Self {
            screen: format!("{:?}", app.screen()).to_lowercase(),
            labels: app.labels().into_iter().map(|(text, _)| text).collect(),
            extra_keys: state.map(extra_keys).unwrap_or_default(),
            has_drop: state.is_none_or(|state| has_use(state, Key::Drop)),
            has_script: link::uses_editor(app.choice()),
            error: app.error().map(Complaint::of),
            warnings: Some(app.warnings())
                .filter(|warnings| !warnings.is_empty())
                .map(|warnings| Complaint::under("warning", warnings)),
        }
    }
}

/// The keys that only some games have.
fn extra_keys(state: &State) -> Vec<String> {
    let is_extra =
        |key| matches!(key, Key::Hold | Key::Flip | Key::Custom(_)) && has_use(state, key);
    let keys = state.rules.all_keys().filter(|&(key, _)| is_extra(key));
    keys.map(|(_, name)| name.to_owned()).collect()
}

/// An error or warnings, and the editor's lines that they point at.
#[derive(Serialize)]
pub(super) struct Complaint {
    text: String,
    lines: Vec<usize>,
}

impl Complaint {
    pub fn of(error: &Error) -> Self {
        Self::under("error", error.problems())
    }

    fn under(heading: &str, problems: &[Problem]) -> Self {
        let file = format!("{EDITOR_MOD}.lua");
        let places = problems.iter().filter_map(|problem| problem.place.as_ref());
        let in_editor = places.filter(|place| place.file.rsplit('/').next() == Some(&file));
        let lines = in_editor.filter_map(|place| Some(place.line.as_ref()?.0)).collect();
        let texts: Vec<String> = problems.iter().map(|problem| problem.render(heading)).collect();
        Self { text: texts.join("\n\n"), lines }
    }
}
