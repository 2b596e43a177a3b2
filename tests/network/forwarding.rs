//! Ports that a router forwards because it was asked by UPnP.

use std::fs::{self, File};

use super::lab::{Host, Lab, Nat};
use super::router::{self, Leases};
use super::{ANYWHERE, sync};
use crate::harness::{World, assert_mentions, refusal};
use crate::online_harness::{Running, eventually};

fn forwards(gateway: &Host) -> bool {
    gateway.run("nft list chain ip router inward").contains("dnat")
}

#[test]
fn a_router_forwards_a_port_only_while_it_is_asked_to() {
    for leases in [Leases::Any, Leases::OnlyPermanent] {
        let Some(mut lab) = Lab::open() else { return };
        let (world, internet) = (World::new(), lab.bridge());
        let (outside, (gateway, inside)) =
            (lab.host_on(&internet, 1), lab.household(&internet, 2, Nat::Symmetric));
        let _router = router::start(&gateway, 2, leases);
        let (alice, bob) = (world.home("Alice"), world.home("Bob"));

        let unasked = inside.start(&bob, &["serve", "--listen", ANYWHERE]);
        let attempt = outside.inside(alice.command(&["sync", &unasked.ticket()])).output().unwrap();
        assert_mentions(&refusal(attempt), "Nobody answered");
        assert!(!forwards(&gateway));

        let asked = inside.start(&bob, &["lobby", "--announce", "--map-port"]);
        assert_eq!(sync(&outside, &alice, &asked.ticket())["route"], "direct");
        asked.finish();
        assert!(!forwards(&gateway));
    }
}

#[test]
fn a_carriers_address_is_warned_of_and_a_new_one_is_followed() {
    let Some(mut lab) = Lab::open() else { return };
    let (world, internet) = (World::new(), lab.bridge());
    let (outside, (gateway, inside)) =
        (lab.host_on(&internet, 1), lab.household(&internet, 2, Nat::Symmetric));
    let move_router_to = |address: &str| {
        gateway.run("ip address flush dev wan");
        gateway.run(&format!("ip address add {address}/24 dev wan"));
        gateway.nft("flush chain ip router inward");
    };
    move_router_to("100.64.0.2");
    let _router = router::start(&gateway, 2, Leases::Any);
    let (alice, bob) = (world.home("Alice"), world.home("Bob"));
    let mut serving = inside.inside(bob.command(&["serve", "--listen", ANYWHERE, "--map-port", "--json"]));
    serving.stderr(File::create(world.path("warnings")).unwrap());
    let (server, warnings) =
        (Running::start(serving), || fs::read_to_string(world.path("warnings")).unwrap());
    server.ticket();
    assert_mentions(&warnings(), "100.64.0.2, is behind another router");

    move_router_to("198.51.100.9");
    eventually(|| warnings().contains("Your new ticket") && warnings().ends_with('\n'));
    assert_eq!(sync(&outside, &alice, &warnings())["route"], "direct");
}
