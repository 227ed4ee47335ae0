//! Owns a Lua state that runs on our allocator and under our meter.

use std::cell::RefCell;
use std::ffi::{CStr, c_int};
use std::rc::Rc;

use mlua::{Function, Lua, StdLib, Value, ffi};

use super::meter::{self, Budget, Line, Meter};
use super::native::{self, Data, Kept, Native, Template};
use super::{memory, order};

pub(super) struct Machine {
    state: *mut ffi::lua_State,
    /// Boxed, since the allocator holds its address.
    pub meter: Box<Meter>,
    /// Lua holds the address of each.
    natives: RefCell<Vec<Rc<Native>>>,
}

impl Machine {
    pub fn new(budget: Budget) -> mlua::Result<Self> {
        let meter = Box::new(Meter::new(budget));
        // SAFETY: the meter outlives the state, which `drop` closes first. An empty state is far
        // under the memory limit, so opening it cannot fail.
        let state = meter.running(|| unsafe {
            let state =
                ffi::lua_newstate(memory::allocate, std::ptr::from_ref(&*meter).cast_mut().cast());
            ffi::luaL_requiref(state, c"_G".as_ptr(), ffi::luaopen_base, 1);
            ffi::lua_pop(state, 1);
            // Nearly all that a script makes in play is dead by the next piece.
            ffi::lua_gc(state, ffi::LUA_GCGEN, 0, 0);
            state
        });
        meter.state.set(state);
        meter.refill(budget);
        let machine = Self { state, meter, natives: RefCell::default() };
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8;
        machine.meter.running(|| machine.lua().load_std_libs(libraries))?;
        Ok(machine)
    }

    pub fn lua(&self) -> &Lua {
        // SAFETY: the state lives as long as `self`.
        unsafe { Lua::get_or_init_from_ptr(self.state) }
    }

    pub fn sorted_keys(&self) -> mlua::Result<Function> {
        // SAFETY: the function keeps to the protocol of a `lua_CFunction`.
        unsafe { self.lua().create_c_function(order::sorted_keys) }
    }

    pub fn native(&self, native: Native) -> mlua::Result<Function> {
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

    /// Gives whether the function returned, and its first result or else the value that it raised.
    #[inline(always)]
    pub fn call(&self, function: &Kept, arguments: &[Data<'_>]) -> (bool, Value) {
        let state = self.state;
        // SAFETY: no Lua code is running, so the stack is empty, with 20 free slots for the few
        // arguments. The call is protected and leaves one value, which is popped.
        self.meter.running(|| unsafe {
            native::push(state, &Data::Kept(function));
            arguments.iter().for_each(|argument| native::push(state, argument));
            let status = ffi::lua_pcall(state, arguments.len() as c_int, 1, 0);
            (status == ffi::LUA_OK, self.pop())
        })
    }

    /// # Safety
    /// There is a value on the stack.
    #[inline(always)]
    unsafe fn pop(&self) -> Value {
        let state = self.state;
        // SAFETY: the value is read as its own type, and removed once.
        unsafe {
            let value = match ffi::lua_type(state, -1) {
                ffi::LUA_TNIL => Value::Nil,
                ffi::LUA_TBOOLEAN => Value::Boolean(ffi::lua_toboolean(state, -1) != 0),
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, -1) != 0 => {
                    Value::Integer(ffi::lua_tointeger(state, -1))
                }
                ffi::LUA_TNUMBER => Value::Number(ffi::lua_tonumber(state, -1)),
                _ => {
                    ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, c"result".as_ptr());
                    let value = self.lua().named_registry_value("result");
                    return value.expect("the stack has room, and any value is a `Value`");
                }
            };
            ffi::lua_pop(state, 1);
            value
        }
    }

    pub fn store(&self, kept: &Kept, template: &Template, values: &[Data<'_>]) {
        let state = self.state;
        // SAFETY: as in `call`. The list has a key for each value, and the registry has the slot.
        unsafe {
            native::push(state, &Data::Kept(&template.keys));
            ffi::lua_createtable(state, 0, values.len() as c_int);
            for (n, value) in (1..).zip(values) {
                ffi::lua_rawgeti(state, -2, n);
                native::push(state, value);
                ffi::lua_rawset(state, -3);
            }
            native::push(state, &Data::Kept(&template.metatable));
            ffi::lua_setmetatable(state, -2);
            ffi::lua_rawseti(state, ffi::LUA_REGISTRYINDEX, kept.0.id().into());
            ffi::lua_pop(state, 1);
        }
    }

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

    /// The author's line that is running.
    pub fn running_line(&self) -> Option<Line> {
        // SAFETY: the state is live, and only the allocator runs while its stack moves.
        unsafe { meter::authors_line(self.state) }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.meter.state.set(std::ptr::null_mut());
        // SAFETY: nothing borrows the state any more. mlua's values hold it only weakly, and find
        // it gone.
        unsafe { ffi::lua_close(self.state) };
    }
}
