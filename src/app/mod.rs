//! The screens, as a state machine: events and time in, a framebuffer and sounds out.
