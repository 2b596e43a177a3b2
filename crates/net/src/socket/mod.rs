//! UDP sockets, and the addresses by which others can reach them.

mod keeper;
mod plain;
mod plug;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use plug::Plug;
use quinn::AsyncUdpSocket;
use socket2::{Domain, Type};

use crate::{Error, Result};

/// A bound socket with QUIC running on it. It refuses callers until it is given a server configuration.
#[derive(Clone)]
pub(crate) struct Socket {
    pub(crate) quic: quinn::Endpoint,
    pub(crate) address: SocketAddr,
    /// Whether its address belongs in our ticket.
    pub(crate) listening: bool,
    pub(crate) plug: Arc<Plug>,
}

impl Socket {
    /// A hub introduces us at the socket by which we came, so one socket serves both families wherever it can.
    fn bind(address: SocketAddr, listening: bool) -> Result<Self> {
        let both_families = (address.ip() == Ipv4Addr::UNSPECIFIED)
            .then(|| Self::try_bind((Ipv6Addr::UNSPECIFIED, address.port()).into(), listening).ok());
        let bound = both_families.flatten().map_or_else(|| Self::try_bind(address, listening), Ok);
        bound.map_err(|error| Error::CannotBind { address, cause: error.kind() })
    }

    fn try_bind(address: SocketAddr, listening: bool) -> io::Result<Self> {
        let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
        if address.ip() == Ipv6Addr::UNSPECIFIED {
            socket.set_only_v6(false)?;
        }
        socket.bind(&address.into())?;
        let plug = Plug::new(socket.into())?;
        let (config, runtime) = (quinn::EndpointConfig::default(), Arc::new(quinn::TokioRuntime));
        let quic = quinn::Endpoint::new_with_abstract_socket(config, None, plug.clone(), runtime)?;
        Ok(Self { quic, address: plug.local_addr()?, listening, plug })
    }

    /// Binds no more than reaching `remote` takes: loopback for loopback.
    fn bind_to_reach(remote: SocketAddr) -> Result<Self> {
        let local: IpAddr = match (remote.is_ipv4(), remote.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::bind((local, 0).into(), false)
    }

    /// Sends one byte, which the far side ignores, so that our router lets in what comes back.
    pub(crate) fn punch(&self, remote: SocketAddr) {
        let ip = match remote.ip() {
            IpAddr::V4(ip) if self.address.is_ipv6() => ip.to_ipv6_mapped().into(),
            ip => ip,
        };
        // If this is lost, the caller falls back to the relay.
        let _ = self.plug.try_send(&quinn::udp::Transmit {
            destination: (ip, remote.port()).into(),
            contents: &[0],
            ecn: None,
            segment_size: None,
            src_ip: None,
        });
    }

    pub(crate) fn can_reach(&self, remote: SocketAddr) -> bool {
        let local = self.address.ip();
        self.speaks(remote.ip())
            && (local.is_unspecified() || local.is_loopback() == remote.ip().is_loopback())
    }

    fn speaks(&self, other: IpAddr) -> bool {
        self.address.is_ipv4() == other.is_ipv4() || self.address.ip() == Ipv6Addr::UNSPECIFIED
    }

    /// The bound address or, for a wildcard, those of the machine's interfaces as they are now.
    pub(crate) fn public_addresses(&self) -> Vec<SocketAddr> {
        if !self.address.ip().is_unspecified() {
            return vec![self.address];
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let usable =
            interfaces.iter().filter(|interface| !interface.is_loopback() && !interface.is_link_local());
        let mut ips: Vec<IpAddr> =
            usable.map(if_addrs::Interface::ip).filter(|ip| self.speaks(*ip)).collect();
        ips.sort_by_key(IpAddr::is_ipv6);
        if ips.is_empty() {
            ips.push(Ipv4Addr::LOCALHOST.into());
        }
        ips.into_iter().map(|ip| (ip, self.address.port()).into()).collect()
    }
}

impl PartialEq for Socket {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.plug, &other.plug)
    }
}

/// A dual-stack socket reports IPv4 peers in IPv6 form; this undoes that.
pub(crate) fn canonical(address: SocketAddr) -> SocketAddr {
    (address.ip().to_canonical(), address.port()).into()
}

pub(crate) fn is_one_host(address: &SocketAddr) -> bool {
    let ip = address.ip().to_canonical();
    address.port() != 0 && !ip.is_unspecified() && !ip.is_multicast() && ip != Ipv4Addr::BROADCAST
}

/// Whether to believe a hub that says a player is at `address`.
/// A hub sees no address that is more private than its own, so it cannot steer us into our own network.
pub(crate) fn may_point_at(hub: SocketAddr, address: SocketAddr) -> bool {
    let reach = |address: SocketAddr| match address.ip().to_canonical() {
        ip if ip.is_loopback() => Reach::Machine,
        IpAddr::V4(ip) if ip.is_link_local() => Reach::Link,
        IpAddr::V6(ip) if ip.is_unicast_link_local() => Reach::Link,
        IpAddr::V4(ip) if ip.is_private() => Reach::Site,
        IpAddr::V6(ip) if ip.is_unique_local() => Reach::Site,
        _ => Reach::World,
    };
    is_one_host(&address)
        && (reach(address) == reach(hub) || reach(hub) == Reach::Site && reach(address) == Reach::World)
}

#[derive(PartialEq)]
enum Reach {
    Machine,
    Link,
    Site,
    World,
}
