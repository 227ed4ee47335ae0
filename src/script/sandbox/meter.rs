//! Counts a script's instructions and time, and stops it in a way that it cannot catch.
//!
//! Once stopped, the meter stays stopped and the hook fires before every instruction, so a `pcall`
//! or a `<close>` handler gets no further than its next one. The stop is raised as Lua's own
//! out-of-memory error, the one kind that skips `xpcall` handlers, which would run with hooks off.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int};
use std::ptr;
use std::time::Duration;

use mlua::ffi;
use web_time::Instant;

use super::memory::{Heap, MEMORY_LIMIT};
use super::order::Labels;
use crate::Error;
use crate::script::sources::Author;

const HOOK_EVERY: c_int = 200;
const STEPS_BETWEEN_CLOCK_READS: i64 = 4096;
const TIME_LIMIT: Duration = Duration::from_millis(1500);
/// A longer gap between two readings of the clock is a suspended process, not a slow script.
const LONGEST_GAP: Duration = Duration::from_millis(500);

thread_local! {
    /// The meter of the Lua state that this thread is running, for the callbacks that get no state.
    static RUNNING: Cell<*const Meter> = const { Cell::new(ptr::null()) };
}

/// What one stretch of work may spend.
#[derive(Clone, Copy)]
pub(in crate::script) struct Budget {
    pub instructions: i64,
    /// The work, as an error names it.
    pub covers: &'static str,
}

pub(super) struct Line {
    pub author: Author,
    /// The name that Lua shows for the chunk.
    pub file: String,
    pub number: usize,
}

pub(super) struct Meter {
    pub state: Cell<*mut ffi::lua_State>,
    pub heap: Heap,
    pub labels: Labels,
    budget: Cell<Budget>,
    spent: Cell<i64>,
    clock_read_at: Cell<Option<Instant>>,
    elapsed: Cell<Duration>,
    /// The next hook comes early, and stands for no instructions.
    interrupted: Cell<bool>,
    stop: RefCell<Option<Error>>,
    /// Where the latest error was raised, or where the script was stopped.
    pub raised_at: RefCell<Option<Line>>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self {
            state: Cell::new(ptr::null_mut()),
            heap: Heap::default(),
            labels: Labels::default(),
            budget: Cell::new(budget),
            spent: Cell::new(0),
            clock_read_at: Cell::new(None),
            elapsed: Cell::new(Duration::ZERO),
            interrupted: Cell::new(false),
            stop: RefCell::new(None),
            raised_at: RefCell::new(None),
        }
    }

    /// Runs `work` with this as the thread's meter.
    pub fn running<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(*const Meter);
        impl Drop for Restore {
            fn drop(&mut self) {
                RUNNING.set(self.0);
            }
        }
        let _restore = Restore(RUNNING.replace(self));
        work()
    }

    pub fn refill(&self, budget: Budget) {
        self.budget.set(budget);
        self.spent.set(0);
        self.elapsed.set(Duration::ZERO);
        self.skip_time();
        self.hook_after(if self.is_stopped() || self.interrupted.get() { 1 } else { HOOK_EVERY });
    }

    /// Leaves the time since the last reading of the clock out of the count.
    pub fn skip_time(&self) {
        self.clock_read_at.set(None);
    }

    pub fn spent(&self) -> i64 {
        self.spent.get()
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.borrow().is_some()
    }

    pub fn stopped_by(&self) -> Option<Error> {
        self.stop.borrow().clone()
    }

    /// Stops the script for good. The first reason is the one that is reported.
    pub fn stop(&self, reason: Error) {
        if !self.is_stopped() {
            self.stop.replace(Some(reason));
            self.raised_at.take();
            self.hook_after(1);
        }
    }

    /// Has the hook look at the memory and the clock before the next instruction.
    pub fn interrupt(&self) {
        self.interrupted.set(true);
        self.hook_after(1);
    }

    pub fn charge(&self, instructions: i64) {
        let before = self.spent.get();
        let spent = before.saturating_add(instructions);
        self.spent.set(spent);
        let Budget { instructions, covers } = self.budget.get();
        if spent > instructions {
            let error = Error::new(format!(
                "the script ran past its budget of {instructions} instructions for {covers}"
            ));
            self.stop(error.help("look for a loop that never ends"));
        } else if spent / STEPS_BETWEEN_CLOCK_READS != before / STEPS_BETWEEN_CLOCK_READS {
            self.read_clock();
        }
    }

    fn read_clock(&self) {
        let now = Instant::now();
        if let Some(then) = self.clock_read_at.replace(Some(now)) {
            self.elapsed.set(self.elapsed.get() + (now - then).min(LONGEST_GAP));
        }
        if self.elapsed.get() > TIME_LIMIT {
            let covers = self.budget.get().covers;
            self.stop(Error::new(format!(
                "the script ran past its time limit of {TIME_LIMIT:?} for {covers}"
            )));
        }
    }

    /// Endless recursion fills the memory before it reaches Lua's own limit on depth.
    fn stop_for_memory(&self) {
        const ENDLESS_DEPTH: c_int = 50_000;
        let error = Error::new(format!(
            "the script passed its limit of {} MiB of memory",
            MEMORY_LIMIT >> 20
        ));
        // SAFETY: `state` is live while a script runs, `lua_Debug` is plain data, and counting the
        // calls does not touch the stack.
        let is_endless = !self.is_stopped()
            && unsafe {
                ffi::lua_getstack(self.state.get(), ENDLESS_DEPTH, &mut std::mem::zeroed()) != 0
            };
        self.stop(if is_endless {
            error.help(crate::script::advice::ENDLESS_RECURSION)
        } else {
            error
        });
    }

    fn hook_after(&self, instructions: c_int) {
        if !self.state.get().is_null() {
            // SAFETY: `state` is live while it is set, and Lua allows this call at any moment.
            unsafe {
                ffi::lua_sethook(self.state.get(), Some(hook), ffi::LUA_MASKCOUNT, instructions)
            };
        }
    }

    /// Leaves the running Lua function by an error if the script has been stopped.
    ///
    /// # Safety
    /// The caller is a hook or a C function of this meter's state, and nothing between it and Lua
    /// has a destructor.
    pub unsafe fn raise_if_stopped(&self) {
        if self.is_stopped() {
            // SAFETY: by this function's contract. Lua keeps spare stack slots for an error's value.
            unsafe {
                ffi::lua_pushstring(self.state.get(), c"not enough memory".as_ptr());
                ffi::lua_error(self.state.get());
            }
        }
    }
}

/// The meter of the running script.
///
/// # Safety
/// The reference must not outlive the callback from Lua that asked for it.
pub(super) unsafe fn running<'a>() -> Option<&'a Meter> {
    // SAFETY: `Meter::running` sets the pointer only for as long as it borrows the meter.
    unsafe { RUNNING.get().as_ref() }
}

unsafe extern "C-unwind" fn hook(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: this is a hook of the running state, where collecting and raising are both allowed.
    unsafe {
        let Some(meter) = running() else { return };
        meter.raise_if_stopped();
        if meter.interrupted.take() {
            if meter.heap.is_over_limit() {
                ffi::lua_gc(state, ffi::LUA_GCCOLLECT);
            }
            meter.interrupted.set(false);
            meter.hook_after(HOOK_EVERY);
            if meter.heap.is_over_limit() {
                meter.stop_for_memory();
            }
        } else {
            meter.charge(HOOK_EVERY.into());
        }
        meter.read_clock();
        meter.raise_if_stopped();
    }
}

// SAFETY: for this and the next two, no other symbol has the name, and `hooks.h` declares the same
// signature.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn luamino_step() {
    // SAFETY: only Lua's library functions call this, and only a running script calls those.
    unsafe {
        if let Some(meter) = running() {
            meter.charge(1);
            if meter.heap.is_far_over_limit() {
                meter.stop_for_memory();
            }
            meter.raise_if_stopped();
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn luamino_charge(instructions: usize) {
    // SAFETY: the reference ends with this call.
    if let Some(meter) = unsafe { running() } {
        meter.charge(instructions as i64);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn luamino_throwing(state: *mut ffi::lua_State, status: c_int) {
    // SAFETY: the reference ends with this call.
    let Some(meter) = (unsafe { running() }) else { return };
    if status == ffi::LUA_ERRMEM {
        meter.stop_for_memory();
    }
    if !(meter.is_stopped() && meter.raised_at.borrow().is_some()) {
        // SAFETY: Lua has not yet unwound its calls.
        meter.raised_at.replace(unsafe { authors_line(state) });
    }
}

/// The innermost running line of a user's chunk, else of a bundled one, and never of the library's.
///
/// # Safety
/// `state` is live, and not in the middle of moving its stack.
pub(super) unsafe fn authors_line(state: *mut ffi::lua_State) -> Option<Line> {
    const DEEPEST_LOOK: c_int = 40;
    let mut bundled = None;
    for level in 0..DEEPEST_LOOK {
        // SAFETY: `lua_Debug` is plain data, and `lua_getinfo` points `source` at a C string that
        // lives as long as the running function.
        let (source, line) = unsafe {
            let mut frame: ffi::lua_Debug = std::mem::zeroed();
            if ffi::lua_getstack(state, level, &mut frame) == 0 {
                break;
            }
            ffi::lua_getinfo(state, c"Sl".as_ptr(), &mut frame);
            (CStr::from_ptr(frame.source).to_string_lossy(), frame.currentline)
        };
        let Ok(number) = usize::try_from(line) else { continue };
        let (author, file) = Author::of_chunk(&source);
        let line = || Line { author, file: file.to_owned(), number };
        match author {
            Author::User => return Some(line()),
            Author::Bundled => _ = bundled.get_or_insert_with(line),
            Author::Library => {}
        }
    }
    bundled
}
