//! A name in the DNS, with a port.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use rustls::pki_types::DnsName;

use crate::Error;
use crate::socket::is_one_host;

/// Written `example.org:7878`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostName {
    name: String,
    port: u16,
}

impl HostName {
    /// Where the name leads now, which is nowhere if it cannot be looked up.
    pub(crate) async fn look_up(&self) -> Vec<SocketAddr> {
        let found = tokio::net::lookup_host((self.name.as_str(), self.port)).await;
        found.into_iter().flatten().filter(is_one_host).collect()
    }
}

impl fmt::Display for HostName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.name, self.port)
    }
}

impl FromStr for HostName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, port) = text.rsplit_once(':').ok_or(Error::NotAHostName)?;
        match (DnsName::try_from(name), port.parse()) {
            (Ok(_), Ok(port @ 1..)) => Ok(Self { name: name.to_ascii_lowercase(), port }),
            _ => Err(Error::NotAHostName),
        }
    }
}
