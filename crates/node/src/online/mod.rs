//! Meeting other homes.

commands! {}

#[derive(Default)]
pub(crate) struct Online {}

#[derive(Clone, Debug, serde::Serialize, ts_rs::TS)]
pub enum OnlineEvent {}
