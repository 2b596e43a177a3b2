//! Homes on networks that each test builds for itself. Multicast and router requests are tested nowhere else.

mod forwarding;
mod ipv6;
mod lab;
mod matches;
mod router;

use serde_json::Value;

use self::lab::{Host, Lab, Nat};
use crate::harness::{Home, World, assert_mentions};
use crate::online_harness::Running;

const ANYWHERE: &str = "0.0.0.0:0";

fn sync(host: &Host, home: &Home, ticket: &str) -> Value {
    host.start(home, &["sync", ticket]).line(|_| true)
}

fn hub_on(lab: &mut Lab, internet: &Host, world: &World) -> (Running, String) {
    let hub = lab.host_on(internet, 100).start(&world.home("Hub"), &["serve", "--hub", "--listen", ANYWHERE]);
    let ticket = hub.ticket();
    (hub, ticket)
}

#[test]
fn players_on_a_bridge_find_each_other_only_once_they_switch_it_on() {
    let Some(mut lab) = Lab::open() else { return };
    let (world, bridge) = (World::new(), lab.bridge());
    let [first, second, third] = [1, 2, 3].map(|number| lab.host_on(&bridge, number));
    let (alice, bob, quiet) = (world.home("Alice"), world.home("Bob"), world.home("Quiet"));
    third.nft("table inet watch { chain leaving { type filter hook output priority 0; meta l4proto udp counter; }; }");
    let unannounced = third.start(&quiet, &["serve", "--listen", ANYWHERE]);
    unannounced.ticket();

    let (mut hers, his) =
        (first.start(&alice, &["lobby", "--announce"]), second.start(&bob, &["lobby", "--announce"]));
    let old_ticket = his.ticket();
    assert_eq!(hers.line(|line| line["kind"] == "arrived")["peer"]["key"], bob.key);
    assert_eq!(his.line(|line| line["kind"] == "arrived")["peer"]["name"], "Alice");
    hers.type_line("/sync Bob");
    assert_eq!(hers.line(|line| line["route"].is_string())["route"], "direct");
    his.finish();
    assert_eq!(hers.line(|line| line["kind"] == "left")["peer"]["key"], bob.key);

    let _moved = lab.host_on(&bridge, 4).start(&bob, &["lobby", "--announce"]);
    hers.line(|line| line["kind"] == "arrived");
    hers.type_line(&format!("/sync {old_ticket}"));
    assert_eq!(hers.line(|line| line["route"].is_string())["route"], "direct");
    assert_mentions(&third.run("nft list table inet watch"), "packets 0 ");
}

/// Alice opens a pack from Bob, each behind a router. Returns the route of a sync between them.
fn route_between(hers: Nat, his: Nat) -> Option<Value> {
    let mut lab = Lab::open()?;
    let (world, internet) = (World::new(), lab.bridge());
    let (_hub, hub_ticket) = hub_on(&mut lab, &internet, &world);
    let ((_, first), (_, second)) = (lab.household(&internet, 1, hers), lab.household(&internet, 2, his));
    let (alice, bob) = (world.home("Alice"), world.issuer("Marsh", ""));
    let server = second.start(&bob.home, &["serve", "--listen", ANYWHERE, "--via", &hub_ticket]);
    let ticket = server.ticket();

    first.start(&alice, &["booster", "open", "Marsh", "--from", &ticket]).finish();
    assert_eq!(alice.cards().len(), 5);
    Some(sync(&first, &alice, &ticket)["route"].take())
}

#[test]
fn players_behind_ordinary_routers_connect_directly() {
    let Some(route) = route_between(Nat::Ordinary, Nat::Ordinary) else { return };
    assert_eq!(route, "punched");
}

#[test]
fn players_behind_symmetric_routers_connect_by_relay() {
    let Some(route) = route_between(Nat::Symmetric, Nat::Symmetric) else { return };
    assert_eq!(route, "relayed");
}
