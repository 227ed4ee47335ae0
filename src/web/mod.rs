//! The browser's shell round the app.
