//! Settings, high scores and replays at rest.
