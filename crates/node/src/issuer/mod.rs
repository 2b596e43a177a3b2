//! Publishing sets and answering requests for packs.

commands! {}
