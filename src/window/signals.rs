//! Ctrl-C, SIGTERM and SIGHUP close the window, so that the game is saved before they take effect.

use std::ffi::c_int;
use std::sync::OnceLock;
use std::time::Duration;

use super::Proxy;
use crate::app::Event;

/// How long a second signal waits for the saving. A closed terminal, a logout and `timeout` all send
/// two at once.
const GRACE: Duration = Duration::from_secs(2);

static FIRST: OnceLock<c_int> = OnceLock::new();

/// Gives whether the signal has been put off until the window has closed.
fn put_off(signal: c_int, window: &Proxy) -> bool {
    let is_put_off = FIRST.set(signal).is_ok() && window.send_event(Some(Event::Close)).is_ok();
    if is_put_off {
        std::thread::sleep(GRACE);
    }
    is_put_off
}

/// Ends the process, if a signal has asked for that.
pub(super) fn obey() {
    if let Some(&signal) = FIRST.get() {
        end_by(signal);
    }
}

/// If this fails, signals end the process at once, as they do any other.
#[cfg(unix)]
pub(super) fn listen(window: Proxy) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    _ = std::thread::Builder::new().name("signals".into()).spawn(move || {
        let wanted = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
        for signal in signals.forever() {
            if !put_off(signal, &window) {
                end_by(signal);
            }
        }
    });
}

/// As SIGHUP is under `nohup`.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: All zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(unix)]
fn end_by(signal: c_int) {
    _ = signal_hook::low_level::emulate_default_handler(signal);
}

#[cfg(windows)]
pub(super) fn listen(window: Proxy) {
    const SIGINT: c_int = 2;
    _ = ctrlc::set_handler(move || {
        if !put_off(SIGINT, &window) {
            end_by(SIGINT);
        }
    });
}

#[cfg(windows)]
fn end_by(signal: c_int) {
    std::process::exit(128 + signal);
}
