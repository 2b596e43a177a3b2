//! Hosts with IPv4, IPv6 or both.

use freehold_net::Ticket;

use super::lab::{Host, Lab};
use super::{ANYWHERE, sync};
use crate::harness::World;

#[derive(Clone, Copy, Debug)]
enum Families {
    Both,
    OnlyV4,
    OnlyV6,
}

fn host_with(lab: &mut Lab, bridge: &Host, number: u8, families: Families) -> Host {
    let host = lab.host_on(bridge, number);
    match families {
        Families::OnlyV4 => host.run("sysctl -qw net.ipv6.conf.all.disable_ipv6=1"),
        _ => host.run(&format!("ip address add 2001:db8::{number}/64 dev wan nodad")),
    };
    if matches!(families, Families::OnlyV6) {
        host.run("ip -4 address flush dev wan");
    }
    host
}

#[test]
fn a_call_through_a_hub_is_relayed_only_between_hosts_that_share_no_family() {
    use Families::{Both, OnlyV4, OnlyV6};
    let Some(mut lab) = Lab::open() else { return };
    let (world, bridge) = (World::new(), lab.bridge());
    let hub = host_with(&mut lab, &bridge, 100, Both);
    // Losing each host's first IPv4 packet makes IPv6 win any even race to the hub.
    hub.nft(
        "table ip slow { set seen { type ipv4_addr; flags dynamic; }; chain arriving { \
         type filter hook input priority 0; udp dport 7878 ip saddr != @seen add @seen { ip saddr } drop; }; }",
    );
    let hub = hub.start(&world.home("Hub"), &["serve", "--hub", "--listen", "[::]:7878"]);
    let (hub_ticket, alice, bob) = (hub.ticket(), world.home("Alice"), world.home("Bob"));
    let by_key = Ticket::new(bob.key.parse().unwrap(), []).via(&hub_ticket.parse().unwrap()).to_string();

    let pairs = [
        (Both, Both, "punched"),
        (OnlyV4, Both, "punched"),
        (Both, OnlyV4, "punched"),
        (Both, OnlyV6, "punched"),
        (OnlyV6, OnlyV6, "punched"),
        (OnlyV4, OnlyV6, "relayed"),
    ];
    for (number, (hers, his, route)) in (1..).zip(pairs) {
        let here = host_with(&mut lab, &bridge, 10 + number, hers);
        let there = host_with(&mut lab, &bridge, 20 + number, his);
        let member = there.start(&bob, &["lobby", "--via", &hub_ticket]);
        member.ticket();
        assert_eq!(sync(&here, &alice, &by_key)["route"], route, "{hers:?} calls {his:?}");
        member.finish();
    }
}

#[test]
fn one_port_takes_calls_over_both_families() {
    let Some(mut lab) = Lab::open() else { return };
    let (world, bridge) = (World::new(), lab.bridge());
    let server = host_with(&mut lab, &bridge, 1, Families::Both);
    let server = server.start(&world.home("Bob"), &["serve", "--listen", ANYWHERE]);
    let (ticket, alice) = (server.ticket(), world.home("Alice"));
    for (number, families) in [(2, Families::OnlyV4), (3, Families::OnlyV6)] {
        assert_eq!(sync(&host_with(&mut lab, &bridge, number, families), &alice, &ticket)["route"], "direct");
    }
}

#[test]
fn a_port_that_cannot_be_had_over_ipv6_is_served_over_ipv4() {
    let Some(mut lab) = Lab::open() else { return };
    let (world, bridge) = (World::new(), lab.bridge());
    let [here, there] = [1, 2].map(|number| host_with(&mut lab, &bridge, number, Families::Both));
    let (alice, bob) = (world.home("Alice"), world.home("Bob"));
    let squatter = there.start(&alice, &["serve", "--listen", "[::1]:7878"]);
    squatter.ticket();
    let server = there.start(&bob, &["serve", "--listen", "0.0.0.0:7878"]);
    let ticket = server.ticket();
    assert_eq!(ticket.parse::<Ticket>().unwrap().addresses(), ["198.51.100.2:7878".parse().unwrap()]);
    assert_eq!(sync(&here, &alice, &ticket)["route"], "direct");
}
