//! A ticket: the input as pasted text, and as the fields under a true checksum.

use data_encoding::BASE32_NOPAD;
use freehold_ledger::Id;
use freehold_net::Ticket;

use crate::input::encode;

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let addresses: Vec<std::net::SocketAddr> =
        ["192.0.2.7:4000", "[2001:db8::7]:4000"].map(|address| address.parse().unwrap()).into();
    let fields = encode(&([1_u8; 32], &addresses, Some(([2_u8; 32], &addresses))));
    vec![format!("Call me: “{}”.", spelt(&fields)).into(), fields]
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let ticket: Ticket = String::from_utf8_lossy(input).parse().or_else(|_| spelt(input).parse()).ok()?;
    assert_eq!(ticket.to_string().parse().as_ref(), Ok(&ticket));
    for place in ticket.hub().iter().chain([&ticket]) {
        assert!(place.addresses().len() <= 8);
        for address in place.addresses() {
            let ip = address.ip().to_canonical();
            assert!(address.port() != 0 && !ip.is_multicast() && !ip.is_unspecified(), "{address}");
        }
    }
    Some(())
}

fn spelt(fields: &[u8]) -> String {
    let mut bytes = [fields, &Id::of(fields).0[..4]].concat();
    bytes.resize(bytes.len().next_multiple_of(5), 0);
    format!("freehold1{}", BASE32_NOPAD.encode(&bytes))
}
