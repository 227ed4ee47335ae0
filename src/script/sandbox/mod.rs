//! A Lua state that a stranger's script is safe in, and that acts the same on every machine.
//!
//! `docs/safety.md` says what that promises. `hooks.h` is the part that is compiled into Lua, and
//! `prelude.lua` the part that runs in it.

#[allow(unsafe_code)]
mod floats;
#[allow(unsafe_code)]
mod machine;
#[allow(unsafe_code)]
mod memory;
#[allow(unsafe_code)]
mod meter;
#[allow(unsafe_code)]
mod native;
#[allow(unsafe_code)]
mod order;
#[allow(unsafe_code)]
mod pool;

use std::cell::RefCell;
use std::ffi::CStr;
use std::rc::{Rc, Weak};

use mlua::chunk::ChunkMode;
use mlua::{FromLuaMulti, Function, IntoLua, Lua, Value};

use self::machine::Machine;
pub(super) use self::meter::Budget;
pub(super) use self::native::{Argument, Call, Data, Kept, Template};
use super::console::Console;
use super::dice::Dice;
use super::sources::{Author, Sources};
use crate::error::Problem;
use crate::text::shortened;
use crate::{Error, Result};

pub(super) const LOADING: Budget = Budget { instructions: 100_000_000, covers: "loading" };
pub(super) const STEP: Budget = Budget { instructions: 20_000_000, covers: "one tick or input" };

pub(super) struct Sandbox {
    pub sources: RefCell<Sources>,
    pub dice: RefCell<Dice>,
    pub console: RefCell<Console>,
    warnings: RefCell<Vec<Problem>>,
    /// The latest error of a host function in full, since Lua carries only its message.
    raised: RefCell<Option<Error>>,
    /// Makes a function that raises, from one that returns `false` and a message.
    raising: Function,
    machine: Machine,
}

impl Sandbox {
    pub fn new(sources: Sources, seed: u64, console: Console) -> Result<Rc<Self>> {
        const RAISING: &str = "local f, error = ..., error
            return function(...)
              local ok, result = f(...)
              if not ok then error(result, 0) end
              return result
            end";
        let machine = Machine::new(LOADING)?;
        let sandbox = Rc::new(Self {
            sources: RefCell::new(sources),
            dice: RefCell::new(Dice::new(seed)),
            console: RefCell::new(console),
            warnings: RefCell::default(),
            raised: RefCell::new(None),
            raising: machine
                .lua()
                .load(RAISING)
                .set_name(Author::Library.chunk("host"))
                .into_function()?,
            machine,
        });

        let host = sandbox.lua().create_table()?;
        host.set("sorted_keys", sandbox.machine.sorted_keys()?)?;
        host.set(
            "random",
            sandbox.native(|sandbox, call| sandbox.dice.borrow_mut().random(call, 1))?,
        )?;
        host.set(
            "reseed",
            sandbox.native(|sandbox, call| sandbox.dice.borrow_mut().reseed(call))?,
        )?;
        let print = |sandbox: &Self, call: &mut Call| {
            if let Argument::Text(line) = call.argument(1) {
                sandbox.console.borrow_mut().print(line);
            }
            sandbox.spend(100)
        };
        host.set("print", sandbox.native(print)?)?;
        sandbox.run_own("prelude", include_str!("prelude.lua"), host)?;
        Ok(sandbox)
    }

    pub fn lua(&self) -> &Lua {
        self.machine.lua()
    }

    pub fn keep(&self, value: impl IntoLua) -> Result<Kept> {
        Ok(Kept(self.lua().create_registry_value(value)?))
    }

    /// Replaces a kept value that is not nil with a new table, of one value for each key.
    pub fn store(&self, kept: &Kept, template: &Template, values: &[Data<'_>]) {
        self.machine.store(kept, template, values);
    }

    /// Writes into a kept table that has no `__newindex`.
    pub fn set_field(&self, table: &Kept, name: &CStr, data: &Data<'_>) {
        self.machine.set_field(table, name, data);
    }

    /// Starts a stretch of work on a full budget.
    pub fn refill(&self, budget: Budget) {
        self.machine.meter.refill(budget);
    }

    pub fn spent(&self) -> i64 {
        self.machine.meter.spent()
    }

    pub fn memory_bytes(&self) -> usize {
        self.machine.meter.heap.used()
    }

    /// Charges for work that the host does on a script's behalf.
    pub fn spend(&self, instructions: usize) -> Result<()> {
        self.machine.meter.charge(instructions.try_into().unwrap_or(i64::MAX));
        self.machine.meter.stopped_by().map_or(Ok(()), Err)
    }

    /// Runs host work whose time is no fault of the script's.
    pub fn off_the_clock<T>(&self, work: impl FnOnce() -> T) -> T {
        let result = work();
        self.machine.meter.skip_time();
        result
    }

    /// Ends the script with an error that it cannot catch.
    pub fn stop(&self, reason: Error) -> Error {
        self.machine.meter.stop(reason.clone());
        reason
    }

    /// A host function on plain values, for those that are called often.
    pub fn native(
        self: &Rc<Self>,
        function: impl Fn(&Self, &mut Call) -> Result<()> + 'static,
    ) -> Result<Function> {
        let sandbox = Rc::downgrade(self);
        Ok(self.machine.native(Box::new(move |call| {
            Self::serve(&sandbox, |sandbox| function(sandbox, call))
        }))?)
    }

    /// A host function on any Lua values. It must not call back into Lua.
    pub fn function<A: FromLuaMulti, R: IntoLua>(
        self: &Rc<Self>,
        function: impl Fn(&Self, A) -> Result<R> + 'static,
    ) -> Result<Function> {
        let sandbox = Rc::downgrade(self);
        let answering = self.lua().create_function(move |lua, arguments| {
            let answer = Self::serve(&sandbox, |sandbox| {
                sandbox.spend(100)?;
                function(sandbox, A::from_lua_multi(arguments, lua)?)
            });
            Ok(match answer {
                Ok(result) => (true, result.into_lua(lua)?),
                Err(message) => (false, message.into_lua(lua)?),
            })
        })?;
        Ok(self.machine.meter.running(|| self.raising.call(answering))?)
    }

    fn serve<T>(sandbox: &Weak<Self>, work: impl FnOnce(&Self) -> Result<T>) -> Result<T, String> {
        let sandbox = sandbox.upgrade().expect("a script runs only while its sandbox is held");
        work(&sandbox).map_err(|error| {
            let message = shortened(&error.problems()[0].message, 1000);
            sandbox.machine.meter.charge(1000);
            sandbox.raised.replace(Some(error));
            message
        })
    }

    /// Compiles source text, never a binary chunk.
    pub fn compile(&self, chunk_name: &str, source: &str) -> Result<Function> {
        let chunk = self.lua().load(source).set_name(chunk_name).set_mode(ChunkMode::Text);
        self.machine.meter.running(|| chunk.into_function()).map_err(|error| match error {
            mlua::Error::SyntaxError { message, .. } => self.locate(&message, false),
            // The parser recurses, and so has a limit on depth.
            mlua::Error::RuntimeError(_) => Error::new("the source is nested too deeply"),
            other => self.machine.meter.stopped_by().unwrap_or_else(|| other.into()),
        })
    }

    /// Runs one of the host's own chunks.
    pub fn run_own(&self, name: &str, source: &str, argument: impl IntoLua) -> Result<Value> {
        let chunk = self.keep(self.compile(&Author::Library.chunk(name), source)?)?;
        self.call(&chunk, &[Data::Kept(&self.keep(argument)?)])
    }

    /// Calls into Lua, which must not already be running, for the function's first result.
    #[inline(always)]
    pub fn call(&self, function: &Kept, arguments: &[Data<'_>]) -> Result<Value> {
        match self.machine.call(function, arguments) {
            (true, result) if !self.machine.meter.is_stopped() => Ok(result),
            (_, raised) => Err(self.failure(raised)),
        }
    }

    #[cold]
    fn failure(&self, raised: Value) -> Error {
        let line = self.machine.meter.raised_at.take();
        let user_called = line.as_ref().is_some_and(|line| line.author == Author::User);
        let error = match (self.machine.meter.stopped_by(), raised) {
            (Some(limit), _) => limit,
            (_, Value::String(message)) => self.locate(&message.to_string_lossy(), user_called),
            (_, other) => Error::new(format!("the script raised {}", super::describe(&other))),
        };
        let place = line.and_then(|line| self.sources.borrow().place(&line.file, line.number));
        place.into_iter().fold(error, Error::at)
    }

    /// Notes a likely mistake, at the author's line that called the running host function.
    pub fn warn(&self, warning: Error) {
        const MOST: usize = 50;
        let (sources, mut warnings) = (self.sources.borrow(), self.warnings.borrow_mut());
        let message = &warning.problems()[0].message;
        if warnings.len() == MOST || warnings.iter().any(|known| known.message == *message) {
            return;
        }
        let place =
            self.machine.running_line().and_then(|line| sources.place(&line.file, line.number));
        let placed = sources.place_fields(place.into_iter().fold(warning, Error::at));
        warnings.push(placed.problems()[0].clone());
    }

    pub fn warnings(&self) -> Vec<Problem> {
        self.warnings.borrow().clone()
    }

    /// Turns Lua's `file:line: message` into an error. A bundled script that fails under a user's
    /// call was most likely called wrongly, so then its line is only mentioned.
    fn locate(&self, text: &str, user_called: bool) -> Error {
        if let Some(error) =
            self.raised.take().filter(|error| shortened(&error.problems()[0].message, 1000) == text)
        {
            return error;
        }
        let sources = self.sources.borrow();
        let split = text.split_once(": ").and_then(|(position, message)| {
            let (name, line) = position.rsplit_once(':')?;
            match sources.author_of(name) {
                Some(Author::Bundled) if user_called => None,
                None if !Author::is_library_name(name) => None,
                _ => Some((sources.place(name, line.parse().ok()?), message)),
            }
        });
        let (place, message) = split.unwrap_or((None, text));
        let error = super::advice::for_lua_error(message);
        place.into_iter().fold(error, Error::at)
    }
}

impl From<mlua::Error> for Error {
    fn from(error: mlua::Error) -> Self {
        Self::new(error.to_string())
    }
}
