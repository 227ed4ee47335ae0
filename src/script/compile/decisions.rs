//! Reads a pack's functions and listeners.

use super::of_match::{self, MatchDecisions};
use super::plain::ticks;
use super::{Field, Problems};
use crate::error::Place;
use crate::game::GameEvent;
use crate::script::sandbox::{Kept, Sandbox};
use crate::script::sources::Author;
use crate::script::{advice, lints};
use crate::{Error, Result};

const MAX_LISTENERS: usize = 1000;

pub(super) const FIELDS: [&str; 12] = [
    "next_piece",
    "find_clear",
    "action",
    "find_kicks",
    "find_moves",
    "score",
    "level",
    "speed",
    "lock_ticks",
    "ghost",
    "entry_ticks",
    "clear_ticks",
];

pub(in crate::script) struct Decision {
    pub function: Kept,
    /// What an error calls the function's result.
    pub answer: String,
    /// Where the function is defined.
    pub place: Place,
    /// What it is called with, such as `level, game`.
    pub parameters: &'static str,
}

impl Decision {
    /// Completes an error that came of calling the function.
    #[cold]
    pub fn blame(&self, error: Error) -> Error {
        let head = self.place.line.as_ref().map_or("", |(_, text)| text);
        advice::for_parameters(error, head, self.parameters).at(self.place.clone())
    }
}

/// A field that is either a constant or a function of the level.
pub(in crate::script) enum Curve<T> {
    Constant(T),
    Function(Decision, fn(&Field<'_>) -> Result<T>),
}

pub(in crate::script) struct Decisions {
    pub next_piece: Decision,
    /// `None` if the pack keeps the default, which clears full rows.
    pub find_clear: Option<Decision>,
    pub action: Option<Decision>,
    pub find_kicks: Option<Decision>,
    pub find_moves: Option<Decision>,
    pub score: Decision,
    pub level: Decision,
    pub speed: Curve<f64>,
    pub lock_ticks: Curve<Option<u32>>,
    pub ghost: Curve<bool>,
    pub entry_ticks: Curve<u32>,
    pub clear_ticks: Curve<u32>,
    /// The listeners of each event, in the order of [`GameEvent::NAMES`].
    pub listeners: [Vec<Decision>; GameEvent::NAMES.len()],
    pub of_match: MatchDecisions,
    /// Whether `pack.versus` has an `attack` or an `outgoing`, which only scripts call.
    pub has_attack: bool,
    pub has_garbage: bool,
}

impl Decisions {
    pub(super) fn read(
        sandbox: &Sandbox,
        pack: &Field<'_>,
        listeners: &Field<'_>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let function = |name| decision(sandbox, name, &pack.get(name));
        let next_piece = problems.note(function("next_piece"));
        let [find_clear, action, find_kicks, find_moves] =
            ["find_clear", "action", "find_kicks", "find_moves"]
                .map(|name| problems.note(pack.get(name).optional(|_| function(name))));
        let score = problems.note(function("score"));
        let level = problems.note(function("level"));
        let speed = problems.note(curve(sandbox, pack, "speed", |speed| {
            speed.number(0.0..=f64::INFINITY, "rows a second, 0 or more")
        }));
        let lock_ticks = problems.note(curve(sandbox, pack, "lock_ticks", |field| {
            match field.value().is_nil() {
                true => Err(field.expected("a number of ticks, or false")),
                false => field.unless_false(ticks),
            }
        }));
        let ghost = problems.note(curve(sandbox, pack, "ghost", |ghost| ghost.flag()));
        let entry_ticks = problems.note(curve(sandbox, pack, "entry_ticks", ticks));
        let clear_ticks = problems.note(curve(sandbox, pack, "clear_ticks", ticks));
        let listeners = GameEvent::NAMES.map(|event| {
            // The library in an old replay has no list for a newer event.
            problems.or_default(listeners.get(event).or_default(|list| {
                list.list(MAX_LISTENERS, |listener| decision(sandbox, event, listener))
            }))
        });
        let of_match = problems.note(of_match::decisions(sandbox, &pack.get("match")));
        let versus = pack.get("versus");
        let has = |name| versus.get(name).value().is_function();
        Some(Self {
            next_piece: next_piece?,
            find_clear: find_clear?,
            action: action?,
            find_kicks: find_kicks?,
            find_moves: find_moves?,
            score: score?,
            level: level?,
            speed: speed?,
            lock_ticks: lock_ticks?,
            ghost: ghost?,
            entry_ticks: entry_ticks?,
            clear_ticks: clear_ticks?,
            listeners,
            of_match: of_match?,
            has_attack: has("attack") || has("outgoing"),
            has_garbage: has("garbage"),
        })
    }
}

pub(super) fn decision(sandbox: &Sandbox, name: &str, field: &Field<'_>) -> Result<Decision> {
    let function = field.function().map_err(|error| advice::for_function_field(error, name))?;
    let info = function.info();
    let sources = sandbox.sources.borrow();
    let file = info.source.as_deref().map_or("", |chunk| Author::of_chunk(chunk).1);
    let place = info.line_defined.and_then(|line| sources.place(file, line));
    if let Some((first, last)) = info.line_defined.zip(info.last_line_defined) {
        for warning in lints::writes_to_the_pack(&sources, file, first..=last) {
            sandbox.warn(warning);
        }
    }
    Ok(Decision {
        function: sandbox.keep(function)?,
        answer: format!("the result of {name}(…)"),
        place: place.unwrap_or_else(|| sources.fallback_place()),
        parameters: lints::parameters_of(name).unwrap_or_default(),
    })
}

fn curve<T>(
    sandbox: &Sandbox,
    pack: &Field<'_>,
    name: &str,
    read: fn(&Field<'_>) -> Result<T>,
) -> Result<Curve<T>> {
    let field = pack.get(name);
    match field.value().is_function() {
        true => Ok(Curve::Function(decision(sandbox, name, &field)?, read)),
        false => {
            read(&field).map(Curve::Constant).map_err(|error| match field.value().is_table() {
                true => error
                    .help("for a value at each level, write `luamino.steps { [1] = …, [5] = … }`"),
                false => error,
            })
        }
    }
}
