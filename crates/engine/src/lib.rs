//! The script host, the table, the match protocol and bots.
