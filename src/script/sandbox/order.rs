//! An order for table keys, and names for objects, that owe nothing to addresses.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::ffi::{c_int, c_uint, c_void};

use mlua::ffi;

use super::{memory, meter};

const INSTRUCTIONS_A_KEY: i64 = 8;

/// The numbers that `tostring` has shown in place of addresses.
#[derive(Default)]
pub(super) struct Labels {
    latest: Cell<u32>,
    /// Lua's own functions are not allocated, and so have no header. `prelude.lua` names them all.
    builtins: RefCell<Vec<*const c_void>>,
}

impl Labels {
    fn of_builtin(&self, function: *const c_void) -> u32 {
        let mut builtins = self.builtins.borrow_mut();
        let place = builtins.iter().position(|&known| known == function).unwrap_or_else(|| {
            builtins.push(function);
            builtins.len() - 1
        });
        place as u32
    }
}

/// Keys sort as the variants are listed, then by value.
#[derive(PartialEq, PartialOrd)]
enum Key<'a> {
    /// The integer tells apart those that are too large for the float to.
    Number(f64, i64),
    Text(&'a [u8]),
    Boolean(bool),
    Builtin(u32),
    Object {
        serial: u64,
    },
}

/// # Safety
/// `index` holds a value that stays alive for `'a`, and the stack has a free slot.
unsafe fn key_at<'a>(state: *mut ffi::lua_State, index: c_int, labels: &Labels) -> Key<'a> {
    // SAFETY: each value is read as its own type. Tables and closures point at the start of their
    // allocations, and a script can make no other kind of object.
    unsafe {
        let object = ffi::lua_topointer(state, index);
        match ffi::lua_type(state, index) {
            ffi::LUA_TNUMBER => {
                Key::Number(ffi::lua_tonumber(state, index), ffi::lua_tointeger(state, index))
            }
            ffi::LUA_TSTRING => Key::Text(super::native::bytes_at(state, index)),
            ffi::LUA_TBOOLEAN => Key::Boolean(ffi::lua_toboolean(state, index) != 0),
            ffi::LUA_TTABLE => Key::Object { serial: (*memory::header(object)).serial },
            ffi::LUA_TFUNCTION if is_closure(state, index) => {
                Key::Object { serial: (*memory::header(object)).serial }
            }
            _ => Key::Builtin(labels.of_builtin(object)),
        }
    }
}

/// # Safety
/// `index` holds a function, and the stack has a free slot.
unsafe fn is_closure(state: *mut ffi::lua_State, index: c_int) -> bool {
    // SAFETY: by this function's contract; the upvalue that is pushed is popped.
    unsafe {
        if ffi::lua_iscfunction(state, index) == 0 {
            return true;
        }
        let has_upvalue = !ffi::lua_getupvalue(state, index, 1).is_null();
        ffi::lua_pop(state, has_upvalue.into());
        has_upvalue
    }
}

/// The Lua function `sorted_keys(table, after)`: a list of the keys that sort after `after`, or of
/// all of them.
pub(super) unsafe extern "C-unwind" fn sorted_keys(state: *mut ffi::lua_State) -> c_int {
    const TABLE: c_int = 1;
    const AFTER: c_int = 2;
    const UNSORTED: c_int = 3;
    const SORTED: c_int = 4;
    // SAFETY: this is a C function of the running state, and uses a few of its 20 free slots. All
    // that can raise comes before the `Vec` is made: the tables are made at their full size.
    unsafe {
        let Some(meter) = meter::running() else { return 0 };
        ffi::luaL_checktype(state, TABLE, ffi::LUA_TTABLE);
        ffi::lua_settop(state, AFTER);
        let mut count = 0;
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, TABLE) != 0 {
            ffi::lua_pop(state, 1);
            let bytes = if ffi::lua_type(state, -1) == ffi::LUA_TSTRING {
                ffi::lua_rawlen(state, -1)
            } else {
                0
            };
            meter.charge(INSTRUCTIONS_A_KEY + bytes as i64 / 8);
            count += 1;
        }
        meter.raise_if_stopped();
        ffi::lua_createtable(state, count, 0);
        ffi::lua_createtable(state, count, 0);

        let after =
            (ffi::lua_isnil(state, AFTER) == 0).then(|| key_at(state, AFTER, &meter.labels));
        let mut keys = Vec::with_capacity(count as usize);
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, TABLE) != 0 {
            ffi::lua_pop(state, 1);
            let key = key_at(state, ffi::lua_gettop(state), &meter.labels);
            if after.as_ref().is_none_or(|after| key > *after) {
                let place = keys.len() as i64 + 1;
                keys.push((key, place));
                ffi::lua_pushvalue(state, -1);
                ffi::lua_rawseti(state, UNSORTED, place);
            }
        }
        keys.sort_unstable_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        for (to, (_, from)) in (1..).zip(keys) {
            ffi::lua_rawgeti(state, UNSORTED, from);
            ffi::lua_rawseti(state, SORTED, to);
        }
        1
    }
}

// SAFETY: no other symbol has this name, and `hooks.h` declares the same signature.
#[unsafe(no_mangle)]
unsafe extern "C" fn luamino_label(state: *mut ffi::lua_State, index: c_int) -> c_uint {
    const BUILTINS_START: u32 = 0xf000_0000;
    // SAFETY: Lua passes a value on its stack, from a function that has free slots.
    unsafe {
        let Some(meter) = meter::running() else { return 0 };
        match key_at(state, index, &meter.labels) {
            Key::Object { .. } => {
                let label = &mut (*memory::header(ffi::lua_topointer(state, index))).label;
                if *label == 0 {
                    *label = meter.labels.latest.get().wrapping_add(1);
                    meter.labels.latest.set(*label);
                }
                *label
            }
            Key::Builtin(place) => BUILTINS_START + place,
            _ => 0,
        }
    }
}
