//! The definition of a `game` method, and helpers that read its arguments.

use std::ops::RangeInclusive;

use crate::game::{Edition, State};
use crate::script::compile::Field;
use crate::script::sandbox::arguments::{exactly, whole_within, wrong};
use crate::script::sandbox::{Argument, Call, Data, Kept, Sandbox};
use crate::text::printable;
use crate::{Error, Result};

const MAX_TEXT_BYTES: usize = 1000;

type MethodFn = fn(&mut MethodCall<'_>) -> Result<()>;

pub(in crate::script) struct Method {
    pub name: &'static str,
    /// The name with the parameters, such as `get(x, y)`.
    pub signature: &'static str,
    /// Whether the method changes the game, and so is refused once the game is over.
    pub(super) edits: bool,
    /// Whether the method changes the well, the pieces or where one locks.
    pub(super) rearranges: bool,
    pub(super) since: Edition,
    pub(super) run: MethodFn,
}

impl Method {
    pub(super) const fn editing(signature: &'static str, since: Edition, run: MethodFn) -> Self {
        let mut length = 0;
        while signature.as_bytes()[length] != b'(' {
            length += 1;
        }
        let (name, _) = signature.split_at(length);
        Self { name, signature, edits: true, rearranges: false, since, run }
    }

    pub(super) const fn rearranging(
        signature: &'static str,
        since: Edition,
        run: MethodFn,
    ) -> Self {
        Self { rearranges: true, ..Self::editing(signature, since, run) }
    }

    /// Defines a method that still works once the game is over.
    pub(super) const fn always_available(
        signature: &'static str,
        since: Edition,
        run: MethodFn,
    ) -> Self {
        Self { edits: false, ..Self::editing(signature, since, run) }
    }
}

/// One call of a method. Argument 1 is the game.
pub(super) struct MethodCall<'a> {
    pub sandbox: &'a Sandbox,
    pub state: &'a mut State,
    pub call: &'a Call,
    /// The method's name in errors, such as `game:set`.
    pub name: &'a str,
    /// A table from each waiting question's number to the function that takes its answer.
    pub callbacks: &'a Kept,
}

impl<'a> MethodCall<'a> {
    pub const INSTRUCTIONS_PER_FIELD: usize = 100;

    pub fn reply(&self, data: &Data<'_>) -> Result<()> {
        self.call.reply(data);
        Ok(())
    }

    pub fn is_nil(&self, index: i32) -> bool {
        matches!(self.call.argument(index), Argument::Nil)
    }

    /// Reads an argument that may be a table.
    pub fn field(&self, index: i32) -> Result<Field<'a>> {
        self.sandbox.spend(Self::INSTRUCTIONS_PER_FIELD)?;
        let value = self.call.value(self.sandbox.lua(), index);
        // If the call used a dot instead of a colon, its table argument is in the game's position.
        if value.is_nil() && index == 2 {
            let help = format!("call it with a colon, and its argument: `{}(…)`", self.name);
            return Err(self.error("an argument is missing").help(help));
        }
        Ok(Field::new(self.sandbox, self.name, value))
    }

    pub fn whole(&self, index: i32, what: &str, range: RangeInclusive<i64>) -> Result<i64> {
        whole_within(self.call.argument(index), self.name, what, range)
    }

    /// Reads a string or a whole number, made safe to print.
    pub fn text(&self, index: i32, what: &str) -> Result<String> {
        let argument = self.call.argument(index);
        let number = match argument {
            Argument::Text(bytes) if bytes.len() > MAX_TEXT_BYTES => {
                return Err(self.past_limit(format!(
                    "{what} is longer than the limit of {MAX_TEXT_BYTES} bytes"
                )));
            }
            Argument::Text(bytes) => {
                self.sandbox.spend(bytes.len())?;
                return Ok(printable(&String::from_utf8_lossy(bytes)));
            }
            Argument::Integer(number) => Some(number),
            Argument::Number(number) if self.state.rules.edition > Edition::First => {
                exactly(number)
            }
            _ => None,
        };
        number.map(|number| number.to_string()).ok_or_else(|| self.wrong(index, what, "a string"))
    }

    pub fn piece_named(&self, index: i32) -> Result<usize> {
        let name = self.text(index, "the piece's name")?;
        self.state.rules.piece_named(&name).map_err(|error| self.explain(error))
    }

    pub fn wrong(&self, index: i32, what: &str, expected: &str) -> Error {
        wrong(self.call.argument(index), self.name, what, expected)
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.explain(Error::new(message))
    }

    /// Prefixes an error's message with the method's name.
    pub fn explain(&self, error: Error) -> Error {
        Field::new(self.sandbox, self.name, mlua::Value::Nil).explain(error)
    }

    /// Stops the script with an error that it cannot catch, as every limit does.
    pub fn past_limit(&self, message: impl Into<String>) -> Error {
        self.sandbox.stop(self.error(message))
    }
}
