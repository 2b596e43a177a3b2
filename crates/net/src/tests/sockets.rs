use std::net::{Ipv6Addr, UdpSocket};

use super::*;
use crate::port_mapping::is_behind_another_router;

/// Makes the next read of the endpoint's first socket fail, as an error of the system's would.
fn break_socket(endpoint: &Endpoint) {
    endpoint.0.state.lock().sockets[0].plug.pull();
}

#[tokio::test]
async fn a_listening_socket_that_fails_is_bound_again_at_its_port() {
    let (caller, mut called) = (Home::new(1), Home::new(2));
    let ticket = called.ticket();
    called.hears(&caller.connect(&called).await, 1).await;
    let old = called.endpoint.connection(key(1)).unwrap();
    break_socket(&called.endpoint);
    assert_eq!(soon(old.closed()).await, Error::Lost);
    called.next(|event| matches!(event, Event::PresenceChanged).then_some(())).await;
    assert_eq!((called.ticket(), called.endpoint.problems()), (ticket, vec![]));
    called.hears(&Home::new(3).connect(&called).await, 1).await;
}

#[tokio::test]
async fn a_port_that_cannot_be_had_again_is_reported_until_it_can() {
    let mut home = Home::new(1);
    let address = home.ticket().addresses()[0];
    break_socket(&home.endpoint);
    let squatter = UdpSocket::bind(address).unwrap();
    until(|| home.endpoint.problems() == [Error::SocketLost(address.port())]).await;
    drop(squatter);
    until(|| home.endpoint.problems().is_empty()).await;
    home.hears(&Home::new(2).connect(&home).await, 1).await;
}

#[tokio::test]
async fn a_socket_that_only_dials_is_replaced_by_the_next_call() {
    let (caller, mut called) = (Endpoint::new(&secret(1), drop), Home::new(2));
    let old = caller.connect(&called.ticket()).await.unwrap();
    break_socket(&caller);
    soon(old.closed()).await;
    until(|| caller.0.state.lock().sockets.is_empty()).await;
    called.hears(&caller.connect(&called.ticket()).await.unwrap(), 1).await;
}

#[tokio::test]
async fn homes_meet_over_ipv6() {
    let (caller, mut called) = (Home::new(1), Home::new(2));
    let Ok(address) = called.endpoint.listen((Ipv6Addr::LOCALHOST, 0).into()) else {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "This test needs IPv6, and CI may skip none.");
        return eprintln!("Skipped: this machine has no IPv6.");
    };
    let connection = caller.connect(&called).await;
    assert_eq!(connection.address(), address);
    called.hears(&connection, 100 << 10).await;
}

#[tokio::test]
async fn a_public_name_stays_in_the_ticket_and_outlives_its_address() {
    let (caller, called) = (Home::new(2), Home::new(1));
    let here = called.ticket().addresses()[0];
    let name: HostName = format!("localhost:{}", here.port()).parse().unwrap();
    let deaf = UdpSocket::bind(loopback(3)).unwrap();
    let stale = deaf.local_addr().unwrap();
    called.endpoint.set_public_address(Some(PublicAddress { address: stale, name: Some(name.clone()) }));
    assert_eq!((called.ticket().addresses(), called.ticket().host_name()), (&[stale, here][..], Some(&name)));
    let from_outside = called.ticket().only_at(stale).named(Some(name));
    assert_eq!(caller.endpoint.connect(&from_outside).await.unwrap().address(), here);
}

#[test]
fn an_outside_address_that_is_private_or_a_carriers_is_no_way_in() {
    for (address, expected) in [
        ("10.1.2.3", true),
        ("172.31.0.1", true),
        ("192.168.0.2", true),
        ("100.64.0.0", true),
        ("100.127.255.255", true),
        ("100.63.255.255", false),
        ("100.128.0.0", false),
        ("198.51.100.2", false),
    ] {
        assert_eq!(is_behind_another_router(address.parse().unwrap()), expected, "{address}");
    }
}
