//! Asking the router, by UPnP, to forward a port.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use igd_next::PortMappingProtocol::UDP;
use igd_next::{Gateway, SearchOptions};
use tokio::task::spawn_blocking;

use crate::endpoint::Task;
use crate::{Endpoint, Error, Event, Result};

const SEARCH: Duration = Duration::from_secs(3);
/// A lease runs out by itself after a crash.
const LEASE_SECONDS: u32 = 3600;
const RENEWAL: Duration = Duration::from_secs(20 * 60);
const LABEL: &str = "Freehold";

pub(crate) struct PortMapping {
    lease: Lease,
    _renewing: Task,
}

#[derive(Clone)]
struct Lease {
    router: Gateway,
    inside: SocketAddr,
    outside: SocketAddr,
}

impl Endpoint {
    /// Has the router forward a port to the socket that listens at `address`, and adds it to our ticket.
    pub async fn map_port(&self, address: SocketAddr) -> Result<()> {
        if address.ip().is_loopback() {
            return Err(Error::OnlyLoopback);
        }
        let lease = spawn_blocking(move || Lease::obtain(address)).await.ok().flatten();
        let lease = lease.ok_or(Error::NoPortMapping)?;
        let renewing = Task::spawn(lease.clone().keep_renewing());
        self.0.state.lock().port_mapping = Some(PortMapping { lease, _renewing: renewing });
        self.tell(Event::PresenceChanged);
        Ok(())
    }

    pub async fn unmap_port(&self) {
        let Some(PortMapping { lease, .. }) = self.0.state.lock().port_mapping.take() else { return };
        let removal = spawn_blocking(move || lease.router.remove_port(UDP, lease.outside.port()));
        let _ = tokio::time::timeout(SEARCH, removal).await;
    }

    pub(crate) fn mapped_address(&self) -> Option<SocketAddr> {
        Some(self.0.state.lock().port_mapping.as_ref()?.lease.outside)
    }
}

impl Lease {
    fn obtain(listening: SocketAddr) -> Option<Self> {
        let from = if listening.is_ipv4() { listening.ip() } else { Ipv4Addr::UNSPECIFIED.into() };
        let mut search = SearchOptions::default();
        (search.bind_addr, search.timeout) = ((from, 0).into(), Some(SEARCH));
        let router = igd_next::search_gateway(search).ok()?;

        // Connecting sends nothing. It makes the system say which of our addresses faces the router.
        let probe = UdpSocket::bind((from, 0)).ok()?;
        probe.connect(router.addr).ok()?;
        let inside = SocketAddr::new(probe.local_addr().ok()?.ip(), listening.port());

        let ip = router.get_external_ip().ok()?;
        // The same port keeps the ticket the same from one day to the next.
        let same_port =
            router.add_port(UDP, inside.port(), inside, LEASE_SECONDS, LABEL).map(|()| inside.port());
        let port = same_port.or_else(|_| router.add_any_port(UDP, inside, LEASE_SECONDS, LABEL)).ok()?;
        Some(Self { router, inside, outside: (ip, port).into() })
    }

    async fn keep_renewing(self) {
        loop {
            tokio::time::sleep(RENEWAL).await;
            let Self { router, inside, outside } = self.clone();
            let renewal =
                spawn_blocking(move || router.add_port(UDP, outside.port(), inside, LEASE_SECONDS, LABEL));
            if let Ok(Err(error)) = renewal.await {
                tracing::warn!(%error, "the router did not renew the forwarded port");
            }
        }
    }
}
