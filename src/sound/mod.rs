//! The sound effects, made by code.
