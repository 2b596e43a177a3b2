//! A home on disk: SQLite, the encrypted key file and backups.
