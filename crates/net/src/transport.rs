//! QUIC's own limits and timers.

use std::sync::Arc;
use std::time::Duration;

use crate::congestion::ShieldedCubicConfig;

const KEEP_ALIVE: Duration = Duration::from_secs(2);
const SILENCE_UNTIL_LOST_MS: u32 = 10_000;
const MAX_STREAMS: u32 = 32;
/// Four round trips of 200 ms at 5 Mbit/s: a lost packet holds the window for two of them.
pub(crate) const STREAM_WINDOW: u32 = 512 << 10;
pub(crate) const CONNECTION_WINDOW: u32 = 3 * STREAM_WINDOW;

pub(crate) fn config() -> quinn::TransportConfig {
    let mut transport = quinn::TransportConfig::default();
    transport
        .congestion_controller_factory(Arc::new(ShieldedCubicConfig))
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
