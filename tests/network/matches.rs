//! Whole matches over bad links.

use std::process::Stdio;
use std::time::Duration;

use super::lab::{Host, Lab, Nat};
use super::{ANYWHERE, hub_on};
use crate::harness::{World, list};
use crate::online_harness::{Running, eventually};

/// Longer than the silence after which both sides give a connection up.
const PARTITION: Duration = Duration::from_secs(14);

/// A bot hosts Mau-Mau under 5% loss. The guest holds back its first move, so the partition falls within the match.
fn play_across_a_partition(
    world: &World,
    [here, there]: [&Host; 2],
    flags: &[&str],
    meanwhile: impl FnOnce(),
) {
    let (alice, bob) = (world.home("Alice"), world.home("Bob"));
    let lose = |percent| [here, there].map(|host| host.lose_packets(percent));
    lose(5);
    let table = ["match", "host", "mau-mau", "--seats", "2", "--dealer", "gm", "--bot", "--listen", ANYWHERE];
    let host = here.start(&alice, &[&table, flags].concat());
    let mut joining = there.inside(bob.command(&["match", "join", &host.ticket(), "--json"]));
    joining.stderr(Stdio::null());
    let mut guest = Running::start(joining);
    eventually(|| [&alice, &bob].iter().all(|home| !list(&home.json(&["match", "list"])).is_empty()));

    lose(100);
    (0..1000).for_each(|_| guest.type_line("1"));
    meanwhile();
    std::thread::sleep(PARTITION);
    assert!(bob.json(&["match", "list"])[0]["outcome"].is_null());
    lose(5);

    let [hers, his] =
        [&host, &guest].map(|seat| seat.line(|line| line["winners"].is_array())["outcome"].take());
    assert_eq!((&hers["kind"], &hers), (&"finished".into(), &his));
    assert!(here.has_lost_packets() || there.has_lost_packets());
}

#[test]
fn a_match_finishes_under_loss_across_a_partition_and_from_a_new_address() {
    let Some(mut lab) = Lab::open() else { return };
    let (world, bridge) = (World::new(), lab.bridge());
    let (here, there) = (lab.host_on(&bridge, 1), lab.host_on(&bridge, 2));
    play_across_a_partition(&world, [&here, &there], &[], || {
        there.run("ip address flush dev wan");
        there.run("ip address add 198.51.100.3/24 dev wan");
    });
}

#[test]
fn a_relayed_match_finishes_under_loss_and_across_a_partition() {
    let Some(mut lab) = Lab::open() else { return };
    let (world, internet) = (World::new(), lab.bridge());
    let (_hub, ticket) = hub_on(&mut lab, &internet, &world);
    let [(_, here), (_, there)] = [1, 2].map(|number| lab.household(&internet, number, Nat::Symmetric));
    play_across_a_partition(&world, [&here, &there], &["--via", &ticket], || ());
}
