//! Writing, testing and simulating a game.

commands! {}
