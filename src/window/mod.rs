//! The desktop's shell round the app: events in, frames and sounds out.

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod alsa;
mod contain;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepad;
mod icon;
mod input;
mod mixer;
mod present;
mod shell;
mod speaker;

use std::fmt::Display;

use winit::event_loop::EventLoop;

use self::contain::contain;
pub(crate) use self::present::Renderer;
use self::shell::Shell;
use crate::app::{App, Event};
use crate::{Error, Result};

/// A connection to the display, on which the window can be opened.
pub(crate) struct Desktop(EventLoop<Event>);

impl Desktop {
    pub fn connect() -> Result<Self> {
        contain(|| EventLoop::with_user_event().build()).map(Self).map_err(cannot_open)
    }

    /// Shows the app until its window is closed. With no renderer named, the best that works is
    /// used.
    pub fn run(self, app: App, renderer: Option<Renderer>) -> Result<()> {
        #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
        gamepad::listen(self.0.create_proxy());
        let mut shell = Shell::new(app, renderer);
        let ended = self.0.run_app(&mut shell);
        shell.close()?;
        ended.map_err(|cause| Error::new(format!("the display was lost: {cause}")))
    }
}

fn cannot_open(cause: impl Display) -> Error {
    // winit starts its messages with the place in its own source that they come from.
    let cause = cause.to_string();
    let located = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    let cause = located.map_or(&*cause, |(_, cause)| cause).trim_end_matches('.');
    Error::new(format!("cannot open a window on a display: {cause}"))
        .help("`luamino run` plays with no window")
}
