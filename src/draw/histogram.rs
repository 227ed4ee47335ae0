//! A histogram of simulated games.
