//! The examples and the table of limits in docs/formats/wire.md are this crate's own.

use super::*;
use crate::hub::wire::{Consent, Errand, News, Purpose};

pub(super) const PAGE: &str = include_str!("../../../../docs/formats/wire.md");

/// The bytes that the page gives for `label`.
fn example(label: &str) -> Vec<u8> {
    let (_, rest) = PAGE.rsplit_once(&format!("\n{label:8}= ")).unwrap();
    let words = rest.split_whitespace().map_while(|word| hex::decode(word).ok());
    words.flatten().collect()
}

#[test]
fn the_hubs_messages() {
    let (key, address) = (PeerKey([1; 32]), "192.0.2.7:4000".parse().unwrap());
    assert_eq!(postcard::to_stdvec(&Errand::To(key)).unwrap(), example("To"));
    assert_eq!(postcard::to_stdvec(&Errand::From { key, address }).unwrap(), example("From"));
    assert_eq!(postcard::to_stdvec(&Consent { mapped_port: Some(4000) }).unwrap(), example("Consent"));
    assert_eq!(postcard::to_stdvec(&News::Left(key)).unwrap(), example("Left"));

    let Ok(News::Said(line)) = postcard::from_bytes(&example("Said")) else {
        panic!("it is no line of chat")
    };
    assert!(line.is_genuine(PeerKey([2; 32]), Purpose::Chat));
    assert_eq!((line.author, line.time, line.text.as_str()), (super::key(1), 1, "hi"));
}

#[test]
fn the_offer() {
    assert_eq!(crate::handshake::offer_of(2), example("Offer"));
}

#[test]
fn the_services_and_their_limits() {
    let page = PAGE.replace([',', '['], "");
    for service in Service::of_version(*VERSIONS.end()) {
        let limits = service.limits();
        let size = match limits.message_bytes >> 10 {
            kib if kib % 1024 != 0 => format!("{kib} KiB"),
            kib => format!("{} MiB", kib >> 10),
        };
        let (byte, seconds, rate) = (service as u8, limits.patience.as_secs(), limits.rate);
        let name = format!("| {byte} | {service:?}");
        let figures = format!("| {size} | {seconds} | {} | {} |", rate.burst, rate.per_second);
        assert!(
            page.lines().any(|row| row.starts_with(&name) && row.ends_with(&figures)),
            "{name} {figures}"
        );
    }
}
