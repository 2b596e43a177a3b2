//! Saved decks.

commands! {}
