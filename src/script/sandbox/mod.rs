//! A Lua state that is safe for untrusted scripts, and behaves the same on every machine.
//!
//! `docs/safety.md` says what that promises, and `docs/sandbox.md` how it is done.

pub(super) mod arguments;
mod console;
mod diagnostics;
mod meter;
mod numerals;
mod rng;
mod vm;

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLua, Lua, Value};

pub(super) use self::console::Console;
pub(crate) use self::console::Echo;
use self::console::Lines;
#[cfg(target_family = "wasm")]
pub(crate) use self::console::PRINTED;
use self::diagnostics::{Diagnostics, at_line};
pub(super) use self::meter::{LOADING, STEP};
use self::rng::GameRng;
pub(super) use self::vm::{Argument, Call, Data, Kept, Template};
use self::vm::{Vm, VmSnapshot};
use super::sources::{Author, Sources};
use crate::error::Problem;
use crate::lint::{Allowed, Lint};
use crate::{Error, Result, work};

/// What a host function can reach: the Lua state, the files, the generator and the console.
pub(super) struct Sandbox {
    pub sources: RefCell<Sources>,
    pub rng: RefCell<GameRng>,
    pub console: RefCell<Console>,
    diagnostics: Diagnostics,
    pub vm: Vm,
}

/// The parts of a sandbox that a game can change. Warnings survive a restore.
pub(super) struct SandboxSnapshot {
    vm: VmSnapshot,
    rng: GameRng,
    printed: Lines,
}

impl Sandbox {
    pub fn new(sources: Sources, seed: u64, console: Console) -> Result<Rc<Self>> {
        // Most of the cost of a new state is in Rust, where nothing else counts it.
        work::add(200_000);
        let sandbox = Rc::new(Self {
            sources: RefCell::new(sources),
            rng: RefCell::new(GameRng::new(seed)),
            console: RefCell::new(console),
            diagnostics: Diagnostics::default(),
            vm: Vm::new(LOADING)?,
        });
        run_prelude(&sandbox)?;
        Ok(sandbox)
    }

    pub fn lua(&self) -> &Lua {
        self.vm.lua()
    }

    pub fn keep(&self, value: impl IntoLua) -> Result<Kept> {
        Ok(self.vm.keep(value)?)
    }

    pub fn snapshot(&self) -> SandboxSnapshot {
        let printed = Rc::clone(&self.console.borrow().latest);
        SandboxSnapshot { vm: self.vm.snapshot(), rng: self.rng.borrow().clone(), printed }
    }

    pub fn restore(&self, snapshot: &SandboxSnapshot) {
        self.vm.restore(&snapshot.vm);
        self.rng.replace(snapshot.rng.clone());
        self.console.borrow_mut().latest = Rc::clone(&snapshot.printed);
    }

    /// Charges for work that the host does for a script. Fails if the script has been stopped.
    pub fn spend(&self, instructions: usize) -> Result<()> {
        self.vm.charge(instructions as u64);
        self.vm.stopped_by().map_or(Ok(()), Err)
    }

    /// Ends the script with an error that it cannot catch.
    pub fn stop(&self, reason: Error) -> Error {
        self.vm.stop(reason.clone());
        reason
    }

    /// Creates a fast host function, which reads its arguments straight from Lua's stack.
    pub fn native(
        self: &Rc<Self>,
        function: impl Fn(&Self, &Call) -> Result<()> + 'static,
    ) -> Result<Function> {
        let sandbox = Rc::downgrade(self);
        Ok(self.vm.native(Box::new(move |call| {
            let sandbox = sandbox.upgrade().expect("a script runs only while its sandbox is held");
            function(&sandbox, call).map_err(|error| {
                sandbox.vm.charge(1000);
                sandbox.diagnostics.store_raised(error)
            })
        }))?)
    }

    /// Creates a host function that takes any Lua values. It must not call back into Lua.
    pub fn function<A: FromLuaMulti, R: IntoLua>(
        self: &Rc<Self>,
        function: impl Fn(&Self, A) -> Result<R> + 'static,
    ) -> Result<Function> {
        const MAX_ARGUMENTS: i32 = 4;
        self.native(move |sandbox, call| {
            // This makes 100, with the charge for any native call.
            sandbox.spend(92)?;
            let lua = sandbox.lua();
            let arguments = (1..=MAX_ARGUMENTS).map(|index| call.value(lua, index)).collect();
            let result = function(sandbox, A::from_lua_multi(arguments, lua)?)?;
            Ok(call.reply_value(lua, &result.into_lua(lua)?)?)
        })
    }

    /// Compiles source text, never a binary chunk.
    pub fn compile(&self, chunk_name: &str, source: &str) -> Result<Function> {
        self.vm.compile(chunk_name, source).map_err(|error| match error {
            mlua::Error::SyntaxError { message, .. } => {
                self.diagnostics.explain_syntax(&message, source, &self.sources.borrow())
            }
            // The parser recurses, and so has a limit on depth.
            mlua::Error::RuntimeError(_) => Error::new("the source is nested too deeply"),
            other => self.vm.stopped_by().unwrap_or_else(|| other.into()),
        })
    }

    /// Runs one of the host's own chunks.
    pub fn run_builtin(&self, name: &str, source: &str, argument: impl IntoLua) -> Result<Value> {
        let chunk = self.keep(self.compile(&Author::Library.chunk(name), source)?)?;
        self.call(&chunk, &[Data::Kept(&self.keep(argument)?)])
    }

    /// Calls a Lua function and returns its first result. Lua must not already be running.
    pub fn call(&self, function: &Kept, arguments: &[Data<'_>]) -> Result<Value> {
        let mut result = Value::Nil;
        self.call_into(function, arguments, &mut result).map(|()| result)
    }

    /// Like [`call`](Self::call), but faster, since it writes the result in place.
    #[inline(always)]
    pub fn call_into(
        &self,
        function: &Kept,
        arguments: &[Data<'_>],
        result: &mut Value,
    ) -> Result<()> {
        if self.vm.call(function, arguments, result) {
            Ok(())
        } else {
            Err(self.failure(std::mem::take(result)))
        }
    }

    #[cold]
    fn failure(&self, raised: Value) -> Error {
        let (line, sources) = (self.vm.take_raising_line(), self.sources.borrow());
        let explain = || self.diagnostics.explain(raised, line.as_ref(), &sources);
        let mut error = self.vm.stopped_by().unwrap_or_else(explain);
        if line.as_ref().is_some_and(|line| line.author == Author::Bundled) {
            error = sources.blame_field(error);
        }
        at_line(error, line, &sources)
    }

    /// Records a warning at the script's line that called the running host function.
    pub fn warn(&self, warning: Error) {
        let line = || self.vm.running_line();
        self.vm.unmetered(|| self.diagnostics.warn(warning, line, &self.sources.borrow()));
    }

    /// Like [`warn`](Self::warn), but `make` is called only once for a subject, and is free. So a
    /// mistake in a loop neither slows a game nor brings it nearer to a limit.
    pub fn warn_once(&self, lint: Lint, subject: &str, make: &dyn Fn() -> Option<Error>) {
        if self.diagnostics.is_new(lint, subject)
            && let Some(warning) = self.vm.unmetered(make)
        {
            self.warn(lint.of(warning));
        }
    }

    /// Returns the text of the user's line that called the running host function, if one did.
    pub fn users_line(&self) -> Option<String> {
        let line = self.vm.running_line().filter(|line| line.author == Author::User)?;
        Some(self.sources.borrow().place(&line.file, line.number)?.line?.1)
    }

    pub fn allowed(&self) -> &RefCell<Allowed> {
        &self.diagnostics.allowed
    }

    pub fn warnings(&self) -> Vec<Problem> {
        self.diagnostics.warnings()
    }
}

/// Makes a new state's globals safe and repeatable.
fn run_prelude(sandbox: &Rc<Sandbox>) -> Result<()> {
    let host = sandbox.lua().create_table()?;
    host.set("sorted_keys", sandbox.vm.sorted_keys()?)?;
    host.set("random", sandbox.native(|sandbox, call| sandbox.rng.borrow_mut().random(call, 1))?)?;
    host.set("reseed", sandbox.native(|sandbox, call| sandbox.rng.borrow_mut().reseed(call))?)?;
    host.set("print", sandbox.native(print)?)?;
    sandbox.run_builtin("prelude", include_str!("prelude.lua"), host).map(drop)
}

fn print(sandbox: &Sandbox, call: &Call) -> Result<()> {
    if let Argument::Text(line) = call.argument(1) {
        sandbox.console.borrow_mut().print(line);
    }
    sandbox.spend(100)
}

impl From<mlua::Error> for Error {
    fn from(error: mlua::Error) -> Self {
        Self::new(error.to_string())
    }
}
