//! A Lua state that runs on our allocator and under our meter.
//!
//! All of the sandbox's `unsafe` code and C is in this folder, behind [`Vm`]. `docs/sandbox.md`
//! explains how the parts work together.

#![allow(unsafe_code)]

mod arena;
mod callbacks;
mod floats;
mod lines;
mod memory;
mod native;
mod objects;
mod order;
mod pool;
mod snapshot;
mod supervisor;

use std::cell::RefCell;
use std::ffi::{CStr, c_int};
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLua, Lua, StdLib, Table, Value, ffi};

pub(super) use self::lines::ScriptLine;
use self::native::Native;
pub(in crate::script) use self::native::{Argument, Call, Data, Kept, Template};
pub(super) use self::snapshot::VmSnapshot;
use self::supervisor::Supervisor;
use super::meter::{InstructionBudget, WORK_PER_INSTRUCTION};
use crate::work::WorkMark;
use crate::{Error, Result};

// This is in `hooks/shortcuts.h`.
unsafe extern "C-unwind" {
    fn luamino_fill(state: *mut ffi::lua_State, count: c_int);
}

pub(in crate::script) struct Vm {
    state: *mut ffi::lua_State,
    /// mlua's wrapper of the state, which lives as long as the state.
    lua: *const Lua,
    /// The Lua thread whose stack holds the values behind mlua's handles, such as `Table`.
    handles: *mut ffi::lua_State,
    /// In an `Rc` because the allocator holds its address.
    supervisor: Rc<Supervisor>,
    /// The host functions, each in an `Rc` because Lua holds its address.
    natives: RefCell<Vec<Rc<Native>>>,
}

impl Vm {
    /// Creates a state with the base, `string`, `table`, `math` and `utf8` libraries.
    pub(super) fn new(budget: InstructionBudget) -> Result<Self> {
        let supervisor = Rc::new(Supervisor::new(budget));
        // SAFETY: the supervisor outlives the state, which `drop` closes first. An empty state is
        // far under the memory limit, so opening it cannot fail.
        let (state, lua) = supervisor.running(|| unsafe {
            let state =
                ffi::lua_newstate(callbacks::allocate, Rc::as_ptr(&supervisor).cast_mut().cast());
            ffi::luaL_requiref(state, c"_G".as_ptr(), ffi::luaopen_base, 1);
            ffi::lua_pop(state, 1);
            // Generational collection suits scripts, whose garbage is mostly dead by the next
            // piece.
            ffi::lua_gc(state, ffi::LUA_GCGEN, 0, 0);
            (state, Lua::get_or_init_from_ptr(state))
        });
        supervisor.state.set(state);
        // SAFETY: mlua has just been set up in the state.
        let handles = unsafe { snapshot::find_handles(state) };
        let vm = Self { state, lua, handles, supervisor, natives: RefCell::default() };
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8;
        vm.supervisor.running(|| vm.lua().load_std_libs(libraries))?;
        vm.check_hooks(budget)?;
        vm.reset_budget(budget);
        Ok(vm)
    }

    /// Checks that this Lua has our hooks. Another crate can bring its own Lua into the program,
    /// and the linker may prefer that one.
    fn check_hooks(&self, budget: InstructionBudget) -> Result<()> {
        const PROBE: &str = "local _ = ('x'):rep(10) for _ = 1, 200 do end";
        let probe = self.keep(self.compile("=probe", PROBE)?)?;
        self.reset_budget(budget);
        let began = WorkMark::now();
        self.call(&probe, &[], &mut Value::Nil);
        check_counts(self.instructions(), began.work_since())
    }

    pub fn lua(&self) -> &Lua {
        // SAFETY: the state lives as long as `self`.
        unsafe { &*self.lua }
    }

    pub(super) fn keep(&self, value: impl IntoLua) -> mlua::Result<Kept> {
        self.lua().create_registry_value(value).map(Kept)
    }

    /// Returns the table that `kept` refers to.
    pub fn table(&self, kept: &Kept) -> mlua::Result<Table> {
        self.lua().registry_value(&kept.0)
    }

    /// Makes the non-nil `kept` refer to `function`. Unlike `keep`, this is safe during a game,
    /// since it takes no slot that a restored snapshot would lack.
    pub fn replace(&self, kept: &mut Kept, function: Function) -> mlua::Result<()> {
        self.lua().replace_registry_value(&mut kept.0, function)
    }

    /// Starts a new metered run with a full budget.
    pub fn reset_budget(&self, budget: InstructionBudget) {
        self.supervisor.reset_budget(budget);
    }

    /// Returns the instructions spent in this run.
    pub fn instructions(&self) -> u64 {
        self.supervisor.meter.instructions()
    }

    pub fn memory_bytes(&self) -> usize {
        self.supervisor.heap.used()
    }

    /// Charges `instructions`, and stops the script if it is past either limit.
    pub(super) fn charge(&self, instructions: u64) {
        self.supervisor.charge(instructions);
    }

    /// Runs host work, charging the script for its instructions but not for its work count.
    pub fn unmetered<T>(&self, work: impl FnOnce() -> T) -> T {
        self.supervisor.collect_work();
        self.supervisor.meter.unmetered(|| {
            let result = work();
            self.supervisor.collect_work();
            result
        })
    }

    pub(super) fn stop(&self, reason: Error) {
        self.supervisor.stop(reason);
    }

    pub(super) fn stopped_by(&self) -> Option<Error> {
        self.supervisor.stopped_by()
    }

    /// Takes the script's line that raised the latest error, or at which it was stopped.
    pub(super) fn take_raising_line(&self) -> Option<ScriptLine> {
        self.supervisor.raised_at.take()
    }

    /// Compiles source text, never a binary chunk.
    pub(super) fn compile(&self, chunk_name: &str, source: &str) -> mlua::Result<Function> {
        let chunk = self.lua().load(source).set_name(chunk_name).set_mode(ChunkMode::Text);
        self.supervisor.running(|| chunk.into_function())
    }

    pub(super) fn sorted_keys(&self) -> mlua::Result<Function> {
        // SAFETY: the function keeps to the protocol of a `lua_CFunction`.
        unsafe { self.lua().create_c_function(order::sorted_keys) }
    }

    pub(super) fn native(&self, native: Native) -> mlua::Result<Function> {
        let native = Rc::new(native);
        let address = Rc::as_ptr(&native);
        self.natives.borrow_mut().push(native);
        // SAFETY: the closure leaves one value, a function whose upvalue `natives` keeps alive.
        unsafe {
            self.lua().exec_raw((), |state| {
                ffi::lua_pushlightuserdata(state, address.cast_mut().cast());
                ffi::lua_pushcclosure(state, native::call_native, 1);
            })
        }
    }

    /// Calls `function`, and returns whether it succeeded. `result` receives its first result or,
    /// on failure, the value that it raised. That is an out-parameter because a `Value` is too
    /// large to return cheaply through each caller.
    #[inline(always)]
    pub(super) fn call(&self, function: &Kept, arguments: &[Data<'_>], result: &mut Value) -> bool {
        let state = self.state;
        self.supervisor.running(
            #[inline(always)]
            // SAFETY: no Lua code is running, so the stack is empty, with 20 free slots for the few
            // arguments. The call is protected and leaves one value, which is popped.
            || unsafe {
                native::push(state, &Data::Kept(function));
                for argument in arguments {
                    native::push(state, argument);
                }
                let status = ffi::lua_pcall(state, arguments.len() as c_int, 1, 0);
                self.supervisor.charge(0);
                self.pop(result);
                status == ffi::LUA_OK && !self.supervisor.is_stopped()
            },
        )
    }

    /// # Safety
    /// There is a value on the stack.
    #[inline(always)]
    unsafe fn pop(&self, value: &mut Value) {
        let state = self.state;
        // SAFETY: the value is read as its own type, and removed once.
        unsafe {
            match ffi::lua_type(state, -1) {
                ffi::LUA_TNIL => *value = Value::Nil,
                ffi::LUA_TBOOLEAN => *value = Value::Boolean(ffi::lua_toboolean(state, -1) != 0),
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, -1) != 0 => {
                    *value = Value::Integer(ffi::lua_tointeger(state, -1))
                }
                ffi::LUA_TNUMBER => *value = Value::Number(ffi::lua_tonumber(state, -1)),
                _ => return *value = native::pop_value(self.lua()),
            }
            ffi::lua_pop(state, 1);
        }
    }

    pub fn template(&self, keys: &[&str], metatable: &Table) -> mlua::Result<Template> {
        assert!((1..=Template::MAX_KEYS).contains(&keys.len()));
        let form = self.lua().create_table_with_capacity(0, keys.len())?;
        keys.iter().enumerate().try_for_each(|(place, &key)| form.raw_set(key, place))?;
        Ok(Template { form: self.keep(form)?, keys: keys.len(), metatable: self.keep(metatable)? })
    }

    /// Replaces the non-nil `kept` with a new table of the template's keys and these `values`.
    pub fn store(&self, kept: &Kept, template: &Template, values: &[Data<'_>]) {
        let state = self.state;
        // SAFETY: as in `call`. The stack is as `luamino_fill` asks, with a value for each key of a
        // form that no script can reach. The registry has the slot.
        unsafe {
            ffi::lua_createtable(state, 0, 0);
            values[..template.keys].iter().for_each(|value| native::push(state, value));
            native::push(state, &Data::Kept(&template.form));
            luamino_fill(state, template.keys as c_int);
            native::push(state, &Data::Kept(&template.metatable));
            ffi::lua_setmetatable(state, -2);
            ffi::lua_rawseti(state, ffi::LUA_REGISTRYINDEX, kept.0.id().into());
        }
    }

    /// Sets a field of a table, which must have no `__newindex`.
    pub fn set_field(&self, table: &Kept, name: &CStr, data: &Data<'_>) {
        // SAFETY: the stack has free slots both between calls and in a host function, and is left
        // as it was. No metamethod runs.
        unsafe {
            native::push(self.state, &Data::Kept(table));
            native::push(self.state, data);
            ffi::lua_setfield(self.state, -2, name.as_ptr());
            ffi::lua_pop(self.state, 1);
        }
    }

    /// Returns the script's line that is running.
    pub(super) fn running_line(&self) -> Option<ScriptLine> {
        // SAFETY: the state is live, and only the allocator runs while its stack moves.
        unsafe { lines::innermost_script_line(self.state) }
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.supervisor.state.set(std::ptr::null_mut());
        // SAFETY: nothing borrows the state any more. mlua's values hold it only weakly, and find
        // it gone.
        unsafe { ffi::lua_close(self.state) };
    }
}

/// Checks the probe's counts. It runs one hook interval of Lua's instructions, ten iterations of a
/// library's loop, and some loops in Lua's core.
fn check_counts(instructions: u64, work: u64) -> Result<()> {
    if instructions == 210 && work > instructions * WORK_PER_INSTRUCTION {
        return Ok(());
    }
    Err(Error::new("this build's Lua lacks the sandbox's hooks, so no script can be run safely")
        .help("no crate in the program may turn on mlua's `vendored` feature, or link another Lua"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::sandbox::LOADING;

    #[test]
    fn a_lua_that_lacks_any_kind_of_hook_is_refused() {
        assert!(Vm::new(LOADING).is_ok());
        for (instructions, work) in [(0, 0), (10, 900), (200, 900), (210, 840)] {
            assert!(check_counts(instructions, work).unwrap_err().to_string().contains("hooks"));
        }
    }
}
