//! Search, the bot and `sim`.
