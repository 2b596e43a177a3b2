//! Creating, unlocking and backing up a home.

commands! {}

pub(crate) struct Home;
