//! QUIC's own limits and timers.

use std::time::Duration;

const KEEP_ALIVE: Duration = Duration::from_secs(2);
const SILENCE_UNTIL_LOST_MS: u32 = 10_000;
const MAX_STREAMS: u32 = 32;
pub(crate) const STREAM_WINDOW: u32 = 256 << 10;
pub(crate) const CONNECTION_WINDOW: u32 = 4 * STREAM_WINDOW;

pub(crate) fn config() -> quinn::TransportConfig {
    let mut transport = quinn::TransportConfig::default();
    transport
        .keep_alive_interval(Some(KEEP_ALIVE))
        .max_idle_timeout(Some(quinn::VarInt::from_u32(SILENCE_UNTIL_LOST_MS).into()))
        // Hole punching loses the first packet as a rule, and the default would wait a second to repeat it.
        .initial_rtt(Duration::from_millis(100))
        .max_concurrent_bidi_streams(MAX_STREAMS.into())
        // For the offer.
        .max_concurrent_uni_streams(1_u32.into())
        .datagram_receive_buffer_size(None)
        .stream_receive_window(STREAM_WINDOW.into())
        .receive_window(CONNECTION_WINDOW.into())
        .send_window(CONNECTION_WINDOW.into());
    transport
}
