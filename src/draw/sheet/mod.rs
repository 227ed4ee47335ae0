//! The rotation sheet.
