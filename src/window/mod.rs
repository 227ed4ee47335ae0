//! The desktop's shell round the app: events in, frames and sound out.
