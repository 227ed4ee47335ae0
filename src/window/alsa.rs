//! ALSA prints a screenful of complaints on a machine with no sound card.

use std::ffi::{c_char, c_int, c_void};

/// `snd_local_error_handler_t`: a file, a line, a function, an error, a format and a `va_list`.
type Handler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

const RTLD_LAZY: c_int = 1;

unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

/// Discards the messages that ALSA, if it is installed, would print from this thread.
pub(super) fn hush() {
    extern "C" fn ignore(
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: *mut c_void,
    ) {
    }

    // SAFETY: The name is a C string, and the library is one that miniaudio is about to load.
    let library = unsafe { dlopen(c"libasound.so.2".as_ptr(), RTLD_LAZY) };
    if library.is_null() {
        return;
    }
    // SAFETY: The library is never closed, and this is the function's type in `alsa/error.h`. A
    // missing symbol is null, which is `None`.
    let set_handler: Option<extern "C" fn(Handler) -> Option<Handler>> =
        unsafe { std::mem::transmute(dlsym(library, c"snd_lib_error_set_local".as_ptr())) };
    if let Some(set_handler) = set_handler {
        set_handler(ignore);
    }
}
