//! Asking the router, by UPnP, to forward a port.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddAnyPortError, AddPortError, Gateway, SearchOptions};
use tokio::task::spawn_blocking;

use crate::endpoint::Task;
use crate::{Endpoint, Error, Event, Result};

const SEARCH: Duration = Duration::from_secs(3);
/// A lease runs out by itself after a crash.
const LEASE_SECONDS: u32 = 3600;
/// The only lease that some routers give.
const PERMANENT: u32 = 0;
/// A permanent lease is renewed too, since a router forgets it when it restarts.
const RENEWAL: Duration = Duration::from_secs(20 * 60);
/// How often the router is asked whether its outside address has changed.
const CHECK: Duration = Duration::from_secs(20);
const LABEL: &str = "Freehold";

pub(crate) struct PortMapping {
    lease: Lease,
    /// Whether the last attempt to renew it failed.
    lapsed: bool,
    _renewing: Task,
}

impl PortMapping {
    pub(crate) fn problem(&self) -> Option<Error> {
        let outside = self.lease.outside.ip();
        if self.lapsed {
            return Some(Error::NoPortMapping);
        }
        is_behind_another_router(outside).then_some(Error::BehindAnotherRouter(outside))
    }
}

pub(crate) fn is_behind_another_router(outside: IpAddr) -> bool {
    let IpAddr::V4(outside) = outside else { return false };
    let is_carrier_grade = matches!(outside.octets(), [100, 64..128, _, _]);
    outside.is_private() || is_carrier_grade
}

#[derive(Clone)]
struct Lease {
    router: Gateway,
    outside: SocketAddr,
    obtained: Instant,
}

impl Endpoint {
    /// Has the router forward a port to the socket that listens at `address`, and adds it to our ticket.
    pub async fn map_port(&self, address: SocketAddr) -> Result<()> {
        if address.ip().is_loopback() {
            return Err(Error::OnlyLoopback);
        }
        // The same port keeps the ticket the same from one day to the next.
        let lease = spawn_blocking(move || Lease::obtain(address, address.port())).await.ok().flatten();
        let lease = lease.ok_or(Error::NoPortMapping)?;
        let renewing = Task::spawn(self.clone().keep_mapped(address, lease.clone()));
        self.0.state.lock().port_mapping = Some(PortMapping { lease, lapsed: false, _renewing: renewing });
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

    async fn keep_mapped(self, listening: SocketAddr, mut lease: Lease) {
        let mut lapsed = false;
        loop {
            tokio::time::sleep(CHECK).await;
            let (held, before) = (lease.clone(), (lease.outside, lapsed));
            let checking = spawn_blocking(move || {
                // A router that has restarted may answer elsewhere, so a renewal begins with a search.
                if !lapsed && held.holds() {
                    Some(held)
                } else {
                    Lease::obtain(listening, held.outside.port())
                }
            });
            let current = checking.await.ok().flatten();
            (lapsed, lease) = (current.is_none(), current.unwrap_or(lease));
            if let Some(mapping) = &mut self.0.state.lock().port_mapping {
                (mapping.lease, mapping.lapsed) = (lease.clone(), lapsed);
            }
            if before != (lease.outside, lapsed) {
                self.tell(Event::PresenceChanged);
            }
        }
    }
}

impl Lease {
    fn obtain(listening: SocketAddr, wanted_port: u16) -> Option<Self> {
        let from = if listening.is_ipv4() { listening.ip() } else { Ipv4Addr::UNSPECIFIED.into() };
        let mut search = SearchOptions::default();
        (search.bind_addr, search.timeout) = ((from, 0).into(), Some(SEARCH));
        let router = igd_next::search_gateway(search).ok()?;

        // Connecting sends nothing. It makes the system say which of our addresses faces the router.
        let probe = UdpSocket::bind((from, 0)).ok()?;
        probe.connect(router.addr).ok()?;
        let inside = SocketAddr::new(probe.local_addr().ok()?.ip(), listening.port());

        let ip = router.get_external_ip().ok()?;
        let port = match forward(&router, wanted_port, inside, LEASE_SECONDS) {
            Err(AddAnyPortError::OnlyPermanentLeasesSupported) => {
                forward(&router, wanted_port, inside, PERMANENT)
            }
            outcome => outcome,
        };
        Some(Self { router, outside: (ip, port.ok()?).into(), obtained: Instant::now() })
    }

    fn holds(&self) -> bool {
        self.obtained.elapsed() < RENEWAL && self.router.get_external_ip().ok() == Some(self.outside.ip())
    }
}

/// The wanted port, or else any.
fn forward(router: &Gateway, wanted: u16, inside: SocketAddr, seconds: u32) -> Result<u16, AddAnyPortError> {
    match router.add_port(UDP, wanted, inside, seconds, LABEL) {
        Ok(()) => Ok(wanted),
        Err(AddPortError::OnlyPermanentLeasesSupported) => Err(AddAnyPortError::OnlyPermanentLeasesSupported),
        Err(_) => router.add_any_port(UDP, inside, seconds, LABEL),
    }
}
