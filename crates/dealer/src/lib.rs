//! Hidden-card protocols and their proofs.
