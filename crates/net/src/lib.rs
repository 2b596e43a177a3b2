//! QUIC between homes, discovery and the hub.
