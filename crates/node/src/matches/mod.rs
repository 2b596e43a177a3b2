//! Playing.

commands! {}

#[derive(Default)]
pub(crate) struct Matches {}

#[derive(Clone, Debug, serde::Serialize, ts_rs::TS)]
pub enum MatchEvent {}
