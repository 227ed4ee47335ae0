//! The screens, driven by events alone.
