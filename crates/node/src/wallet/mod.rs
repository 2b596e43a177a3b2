//! Cards, boosters, trades and audits.

commands! {}
