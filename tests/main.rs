//! The integration tests, one module for each subject.

mod app;
mod bot;
mod classic;
mod common;
mod window;
