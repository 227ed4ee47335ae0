//! Turns Lua's errors into ones that a script's author can act on, and collects warnings.

use std::cell::RefCell;

use mlua::Value;

use super::arguments::describe;
use super::vm::ScriptLine;
use crate::Error;
use crate::error::Problem;
use crate::lint::{Allowed, Lint};
use crate::script::advice;
use crate::script::sources::{Author, Sources};
use crate::text::shortened;

const MAX_WARNINGS: usize = 50;

#[derive(Default)]
pub(super) struct Diagnostics {
    /// The latest error of a host function. Lua carries only its message, so the rest is kept here.
    raised: RefCell<Option<Error>>,
    warnings: RefCell<Vec<Problem>>,
    /// The subjects that have been considered for a warning.
    considered: RefCell<Vec<(Lint, String)>>,
    pub allowed: RefCell<Allowed>,
}

fn message_of(error: &Error) -> String {
    shortened(&error.problems()[0].message, 1000)
}

/// Sets the error's place to `line`, unless it already has one.
pub(super) fn at_line(error: Error, line: Option<ScriptLine>, sources: &Sources) -> Error {
    match line.and_then(|line| sources.place(&line.file, line.number)) {
        Some(place) => error.at(place),
        None => error,
    }
}

impl Diagnostics {
    /// Stores a host function's error, and returns the message for Lua to raise.
    pub fn store_raised(&self, error: Error) -> String {
        let message = message_of(&error);
        self.raised.replace(Some(error));
        message
    }

    /// Builds the error for a value that was raised while `line` was running.
    pub fn explain(&self, raised: Value, line: Option<&ScriptLine>, sources: &Sources) -> Error {
        let user_called = line.is_some_and(|line| line.author == Author::User);
        match raised {
            Value::String(message) => self.locate(&message.to_string_lossy(), user_called, sources),
            other => Error::new(format!("the script raised {}", describe(&other))),
        }
    }

    pub fn explain_syntax(&self, message: &str, source: &str, sources: &Sources) -> Error {
        let error = self.locate(message, false, sources);
        match advice::for_non_ascii(message, source) {
            Some(named) => error.problems()[0].place.clone().into_iter().fold(named, Error::at),
            None => error,
        }
    }

    /// Turns Lua's `file:line: message` into an error. A bundled script that fails under a user's
    /// call was most likely called wrongly, so its line stays in the message and is not the error's
    /// place.
    fn locate(&self, text: &str, user_called: bool, sources: &Sources) -> Error {
        if let Some(error) = self.raised.take().filter(|error| message_of(error) == text) {
            return error;
        }
        let split = text.split_once(": ").and_then(|(position, message)| {
            let (name, line) = position.rsplit_once(':')?;
            match sources.author_of(name) {
                Some(Author::Bundled) if user_called => None,
                None if !Author::is_library_name(name) => None,
                _ => Some((sources.place(name, line.parse().ok()?), message)),
            }
        });
        let (place, message) = split.unwrap_or((None, text));
        let line = place.as_ref().and_then(|place| place.line.as_ref());
        let error = match Author::library_module(text) {
            Some(module) if user_called => advice::for_library_error(&module, message),
            _ => advice::for_lua_error(message, line.map_or("", |(_, text)| text)),
        };
        place.into_iter().fold(error, Error::at)
    }

    /// Stores a warning unless it is a duplicate or silenced. Only then is `line` called.
    pub fn warn(
        &self,
        warning: Error,
        line: impl FnOnce() -> Option<ScriptLine>,
        sources: &Sources,
    ) {
        let mut warnings = self.warnings.borrow_mut();
        let new = &warning.problems()[0];
        let is_same = |known: &Problem| {
            known.message == new.message && (new.place.is_none() || known.place == new.place)
        };
        let is_wanted = !self.allowed.borrow().silences(new) && !warnings.iter().any(is_same);
        if is_wanted && warnings.len() < MAX_WARNINGS {
            let placed = sources.place_fields(at_line(warning, line(), sources));
            warnings.push(placed.problems()[0].clone());
        }
    }

    /// Returns true the first time that it is given a subject, for as many as there is room for.
    pub fn is_new(&self, lint: Lint, subject: &str) -> bool {
        let mut considered = self.considered.borrow_mut();
        let is_new = considered.len() < 2 * MAX_WARNINGS
            && !considered.iter().any(|known| known.0 == lint && known.1 == subject);
        considered.extend(is_new.then(|| (lint, subject.to_owned())));
        is_new
    }

    pub fn warnings(&self) -> Vec<Problem> {
        let (warnings, allowed) = (self.warnings.borrow(), self.allowed.borrow());
        warnings.iter().filter(|warning| !allowed.silences(warning)).cloned().collect()
    }
}
