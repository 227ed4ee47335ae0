//! Keys, buttons and fingers, and what the player means by them.

mod bindings;
mod hands;
mod intent;
mod keyboard;
mod nav;
mod pad;
mod slips;

#[cfg(target_family = "wasm")]
pub(crate) use bindings::has_use;
pub(super) use bindings::{Binding, Bindings, Capture, Control, Device};
pub(super) use hands::Hands;
pub(super) use intent::{Intent, Listener, Listening};
pub(super) use keyboard::learn_label;
pub(super) use nav::Nav;
pub(super) use slips::slips;
