//! Errors of matches.

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("{0}")]
    Other(String),
}
