//! The framebuffer, and all that is drawn in it.
