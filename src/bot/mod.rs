//! A player for any pack, and the statistics of its games.
