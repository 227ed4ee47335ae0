//! Lua's allocator: it caps memory, and numbers every object in the order that it was made.
//!
//! Only a large request is ever refused. A small one that passes the cap is granted and interrupts
//! the script, which is stopped if a full collection does not bring it back under. So the host can
//! push its own small values with no protected call around each.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

use super::meter::Meter;

pub(super) const MEMORY_LIMIT: usize = 64 << 20;
const LARGE: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Heap {
    used: Cell<usize>,
    blocks_made: Cell<u64>,
}

/// What comes before each block that Lua is given.
#[repr(C, align(16))]
pub(super) struct Header {
    pub serial: u64,
    /// The number that `tostring` shows, or 0 until it is asked.
    pub label: u32,
}

impl Heap {
    pub fn used(&self) -> usize {
        self.used.get()
    }

    pub fn is_over_limit(&self) -> bool {
        self.used.get() > MEMORY_LIMIT
    }

    /// For library functions, which can allocate on and on with no hook between.
    pub fn is_far_over_limit(&self) -> bool {
        self.used.get() > MEMORY_LIMIT + MEMORY_LIMIT / 2
    }
}

/// # Safety
/// `block` is live, and came from [`allocate`].
pub(super) unsafe fn header(block: *const c_void) -> *mut Header {
    // SAFETY: the header is the start of the same allocation.
    unsafe { block.cast::<Header>().cast_mut().sub(1) }
}

fn layout(size: usize) -> Layout {
    Layout::from_size_align(size_of::<Header>() + size, align_of::<Header>())
        .expect("sizes are under the memory limit")
}

/// A `lua_Alloc`.
///
/// # Safety
/// `meter` points to a live [`Meter`], and Lua keeps its side of `lua_Alloc`'s contract.
pub(super) unsafe extern "C" fn allocate(
    meter: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: by this function's contract.
    let meter = unsafe { &*meter.cast::<Meter>() };
    let heap = &meter.heap;
    // For a new block, `old` is the kind of object and not a size.
    let old = if block.is_null() { 0 } else { old };
    let used = (heap.used.get() - old).saturating_add(new);
    if new > old && (new >= LARGE || used > MEMORY_LIMIT) {
        meter.interrupt();
        if new >= LARGE && used > MEMORY_LIMIT {
            return ptr::null_mut();
        }
    }
    heap.used.set(used);

    // SAFETY: a block that is not null was made here with `layout(old)`, and no layout is empty.
    unsafe {
        if new == 0 {
            if !block.is_null() {
                alloc::dealloc(header(block).cast(), layout(old));
            }
            return ptr::null_mut();
        }
        let start = match block.is_null() {
            true => alloc::alloc(layout(new)),
            false => alloc::realloc(header(block).cast(), layout(old), layout(new).size()),
        };
        if start.is_null() {
            alloc::handle_alloc_error(layout(new));
        }
        let start = start.cast::<Header>();
        if block.is_null() {
            start.write(Header {
                serial: heap.blocks_made.replace(heap.blocks_made.get() + 1),
                label: 0,
            });
        }
        start.add(1).cast()
    }
}
