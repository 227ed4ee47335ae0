//! What the page shows of the app, outside the canvas.

use serde::Serialize;

use super::problems::{ProblemJson, errors, warnings};
use crate::app::{App, TextField, TouchControls, has_use};
use crate::draw::Rect;
use crate::game::{Game, Key, State};

/// `Status` in `web/site/js/game/game.js`.
#[derive(Serialize)]
pub(super) struct Status {
    screen: String,
    labels: Vec<Label>,
    extra_keys: Vec<TouchKey>,
    touch: Option<TouchControls>,
    field: Option<TextField>,
    has_drop: bool,
    /// The names of the pack and the mods that are chosen.
    scripts: Vec<String>,
    problems: Vec<ProblemJson>,
    room: Option<String>,
    call: Option<String>,
}

/// Some text on the screen, with its middle in the canvas's pixels.
#[derive(Serialize)]
struct Label {
    text: String,
    x: i32,
    y: i32,
}

#[derive(Serialize)]
struct TouchKey {
    name: String,
    label: String,
}

impl Status {
    pub fn of(app: &App) -> Self {
        let state = app.game().map(|game| game.state());
        let has_keys = !app.game().is_some_and(Game::is_played_by_pointer);
        let faults = errors(app.error().map_or(&[], |error| error.problems()));
        let label = |(text, at): (_, Rect)| {
            let (x, y) = at.middle();
            Label { text, x, y }
        };
        Self {
            screen: format!("{:?}", app.screen()).to_lowercase(),
            labels: app.labels().into_iter().map(label).collect(),
            extra_keys: state.filter(|_| has_keys).map(extra_keys).unwrap_or_default(),
            touch: app.touch_controls(),
            field: app.text_field(),
            has_drop: state.is_none_or(|state| has_use(state, Key::Drop)),
            scripts: [std::slice::from_ref(&app.choice().pack), &app.choice().mods].concat(),
            room: app.room(),
            call: app.call(),
            problems: faults.into_iter().chain(warnings(app.warnings())).collect(),
        }
    }
}

/// The keys that only some games have.
fn extra_keys(state: &State) -> Vec<TouchKey> {
    let is_extra =
        |key| matches!(key, Key::Hold | Key::Flip | Key::Custom(_)) && has_use(state, key);
    let keys = state.rules.all_keys().filter(|&(key, _)| is_extra(key));
    let label = |key| state.rules.options_of(key)?.label.as_deref();
    keys.map(|(key, name)| TouchKey { name: name.into(), label: label(key).unwrap_or(name).into() })
        .collect()
}
