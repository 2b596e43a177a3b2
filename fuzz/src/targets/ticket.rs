//! A ticket: the input as pasted text, and as the fields or the tail under true checksums.

use data_encoding::BASE32_NOPAD;
use freehold_ledger::Id;
use freehold_net::Ticket;

use crate::input::encode;

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let addresses: Vec<std::net::SocketAddr> =
        ["192.0.2.7:4000", "[2001:db8::7]:4000"].map(|address| address.parse().unwrap()).into();
    let fields = encode(&([1_u8; 32], &addresses, Some(([2_u8; 32], &addresses))));
    let tail =
        encode(&vec![(1_u8, vec![3_u8; 16]), (2, "example.org:4000".into()), (3, "hub.example:1".into())]);
    vec![format!("Call me: “{}”.", spelt(&fields)).into(), fields, tail]
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let texts = [String::from_utf8_lossy(input).into_owned(), spelt(input), spelt(&with_tail(input))];
    let ticket: Ticket = texts.iter().find_map(|text| text.parse().ok())?;
    assert_eq!(ticket.to_string().parse().as_ref(), Ok(&ticket));
    for place in ticket.hub().iter().chain([&ticket]) {
        assert!(place.addresses().len() <= 8);
        let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "-_.:".contains(symbol);
        assert!(place.host_name().is_none_or(|name| name.to_string().chars().all(is_plain)));
        for address in place.addresses() {
            let ip = address.ip().to_canonical();
            assert!(address.port() != 0 && !ip.is_multicast() && !ip.is_unspecified(), "{address}");
        }
    }
    Some(())
}

/// A home and a hub with no addresses, whose first count says that a tail follows.
fn with_tail(tail: &[u8]) -> Vec<u8> {
    let fields = [&[1; 32][..], &[0x80, 0, 1], &[2; 32], &[0]].concat();
    [&fields, &Id::of(&fields).0[..4], tail].concat()
}

fn spelt(fields: &[u8]) -> String {
    let mut bytes = [fields, &Id::of(fields).0[..4]].concat();
    bytes.resize(bytes.len().next_multiple_of(5), 0);
    format!("freehold1{}", BASE32_NOPAD.encode(&bytes))
}
