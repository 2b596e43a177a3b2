//! Homes on the local network, by mDNS. What is heard here is only a hint: the handshake proves the key.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use if_addrs::IfAddr;
use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::endpoint::Task;
use crate::{Endpoint, Error, Event, MAX_NAME_CHARS, PeerKey, Result, Ticket};

const SERVICE: &str = "_freehold._udp.local.";
const MAX_NEIGHBOURS: usize = 512;
/// A TXT entry holds 255 bytes, its key included.
const MAX_NAME_BYTES: usize = 240;
const BROWSE_AGAIN_AFTER: Duration = Duration::from_secs(5);

/// Announcing and looking, until dropped.
pub(crate) struct Nearby {
    daemon: ServiceDaemon,
    /// By instance name, since one home may run several processes.
    heard: BTreeMap<String, (Ticket, String)>,
    _listening: Task,
}

impl Nearby {
    pub(crate) fn find(&self, key: PeerKey) -> Ticket {
        let tickets = self.heard.values().map(|(ticket, _)| ticket).filter(|ticket| ticket.key() == key);
        Ticket::new(key, tickets.flat_map(Ticket::addresses).copied())
    }
}

impl Drop for Nearby {
    fn drop(&mut self) {
        // This also says goodbye. The daemon's thread does not end by being dropped.
        let _ = self.daemon.shutdown();
    }
}

impl Endpoint {
    /// Announces the socket that listens at `address`, and looks for others, on the networks that it is on.
    pub fn start_discovery(&self, address: SocketAddr, name: &str) -> Result<()> {
        if address.ip().is_loopback() {
            return Err(Error::OnlyLoopback);
        }
        // Held throughout, so that a neighbour who answers at once has somewhere to be noted.
        let mut state = self.0.state.lock();
        state.nearby =
            Some(self.announce(address, name).map_err(|error| Error::Discovery(error.to_string()))?);
        Ok(())
    }

    pub fn stop_discovery(&self) {
        self.0.state.lock().nearby = None;
    }

    /// The others on the local network, each with the name that was announced for it.
    pub fn neighbours(&self) -> BTreeMap<PeerKey, String> {
        let state = self.0.state.lock();
        let heard = state.nearby.iter().flat_map(|nearby| nearby.heard.values());
        heard.map(|(ticket, name)| (ticket.key(), name.clone())).collect()
    }

    fn announce(&self, address: SocketAddr, name: &str) -> mdns_sd::Result<Nearby> {
        let key = self.key().to_string();
        let instance = format!("{}-{}", &key[..16], address.port());
        let facts = [("key", key.as_str()), ("name", &name[..name.floor_char_boundary(MAX_NAME_BYTES)])];
        let host = format!("{instance}.local.");
        let service = ServiceInfo::new(SERVICE, &instance, &host, (), address.port(), &facts[..])?;

        let daemon = ServiceDaemon::new()?;
        daemon.disable_interface(IfKind::All)?;
        let wildcard = address.ip().is_unspecified();
        daemon.enable_interface(if wildcard { IfKind::IPv4 } else { IfKind::Addr(address.ip()) })?;
        daemon.disable_interface(IfKind::LoopbackV4)?;
        daemon.register(service.enable_addr_auto())?;
        let listening = Task::spawn(self.clone().keep_browsing(daemon.clone()));
        Ok(Nearby { daemon, heard: BTreeMap::new(), _listening: listening })
    }

    /// The daemon ends a search whose reader falls behind, as a flood of announcements can make it.
    async fn keep_browsing(self, daemon: ServiceDaemon) {
        while let Ok(events) = daemon.browse(SERVICE) {
            while let Ok(event) = events.recv_async().await {
                self.hear_neighbour(event);
            }
            tokio::time::sleep(BROWSE_AGAIN_AFTER).await;
            // Departures were missed meanwhile. The new search begins with all who are still there.
            self.0.state.lock().nearby.iter_mut().for_each(|nearby| nearby.heard.clear());
        }
    }

    fn hear_neighbour(&self, event: ServiceEvent) {
        let (instance, neighbour) = match event {
            ServiceEvent::ServiceResolved(service) => (service.fullname.clone(), neighbour(&service)),
            ServiceEvent::ServiceRemoved(_, instance) => (instance, None),
            _ => return,
        };
        if let Some(Nearby { heard, .. }) = &mut self.0.state.lock().nearby {
            heard.remove(&instance);
            let welcome =
                |(ticket, _): &(Ticket, _)| ticket.key() != self.key() && heard.len() < MAX_NEIGHBOURS;
            if let Some(neighbour) = neighbour.filter(welcome) {
                heard.insert(instance, neighbour);
            }
        }
        self.tell(Event::PresenceChanged);
    }
}

fn neighbour(service: &ResolvedService) -> Option<(Ticket, String)> {
    let key = service.get_property_val_str("key")?.parse().ok()?;
    let name = service.get_property_val_str("name")?.chars().take(MAX_NAME_CHARS).collect();
    let ips = service.get_addresses_v4().into_iter().filter(|ip| is_on_link(*ip));
    Some((Ticket::new(key, ips.map(|ip| (IpAddr::from(ip), service.port).into())), name))
}

/// A neighbour may point us only at the network that we share with it.
fn is_on_link(ip: Ipv4Addr) -> bool {
    if_addrs::get_if_addrs().unwrap_or_default().iter().any(|interface| match &interface.addr {
        IfAddr::V4(own) => !own.is_loopback() && own.ip & own.netmask == ip & own.netmask,
        IfAddr::V6(_) => false,
    })
}
