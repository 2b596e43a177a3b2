//! Hosts, bridges and routers in network namespaces. None of them has a link to the machine's own network.

use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::harness::{Home, inherit, skip_for_want_of, success};
use crate::online_harness::Running;

/// The namespaces of one test, removed when it ends.
pub(super) struct Lab {
    prefix: String,
    hosts: Vec<Host>,
}

#[derive(Clone)]
pub(super) struct Host {
    namespace: String,
}

impl Lab {
    /// `None`, with a message, where namespaces cannot be made. Under `CI=true` the test fails there.
    pub(super) fn open() -> Option<Self> {
        static OPENED: AtomicU32 = AtomicU32::new(0);
        let prefix = format!("freehold-{}-{}", std::process::id(), OPENED.fetch_add(1, Ordering::Relaxed));
        let probe = Host { namespace: format!("{prefix}-probe") };
        let works = |mut command: Command| command.output().is_ok_and(|output| output.status.success());
        let made = works(words(&format!("ip netns add {}", probe.namespace)));
        let lab = made.then(|| Self { prefix, hosts: vec![probe.clone()] });
        let lab = lab.filter(|_| works(probe.inside(words("nft add table ip probe"))));
        if lab.is_none() {
            skip_for_want_of("root, iproute2 and nftables to make network namespaces");
        }
        lab
    }

    pub(super) fn host(&mut self) -> Host {
        let host = Host { namespace: format!("{}-{}", self.prefix, self.hosts.len()) };
        success(words(&format!("ip netns add {}", host.namespace)).output().unwrap());
        self.hosts.push(host.clone());
        host.run("ip link set lo up");
        host
    }

    /// A network that hosts can be plugged into.
    pub(super) fn bridge(&mut self) -> Host {
        let bridge = self.host();
        bridge.run("ip link add bridge0 type bridge mcast_snooping 0");
        bridge.run("ip link set bridge0 up");
        bridge
    }

    /// A host at 198.51.100.`number` on `bridge`.
    pub(super) fn host_on(&mut self, bridge: &Host, number: u8) -> Host {
        let host = self.host();
        bridge.link(&format!("port{number}"), &host, "wan");
        bridge.run(&format!("ip link set port{number} master bridge0"));
        host.run(&format!("ip address add 198.51.100.{number}/24 dev wan"));
        host
    }

    /// A router at 198.51.100.`number` and a host behind it. Like a home router, it drops what nobody asked for.
    pub(super) fn household(&mut self, internet: &Host, number: u8, nat: Nat) -> (Host, Host) {
        let (router, host) = (self.host_on(internet, number), self.host());
        router.link("lan", &host, "lan");
        router.run(&format!("ip address add 192.168.{number}.1/24 dev lan"));
        host.run(&format!("ip address add 192.168.{number}.2/24 dev lan"));
        host.run(&format!("ip route add default via 192.168.{number}.1"));
        router.run("sysctl -qw net.ipv4.ip_forward=1");
        let ports = if matches!(nat, Nat::Symmetric) { "fully-random" } else { "" };
        router.nft(&format!(
            "table ip router {{
                chain inward {{ type nat hook prerouting priority -100; }}
                chain outward {{ type nat hook postrouting priority 100; oifname wan masquerade {ports}; }}
                chain guard {{ type filter hook input priority 0; iifname wan drop; }}
            }}"
        ));
        (router, host)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Nat {
    /// One outside port for each inside socket, whatever the destination.
    Ordinary,
    /// A new outside port for each destination.
    Symmetric,
}

impl Drop for Lab {
    fn drop(&mut self) {
        for host in &self.hosts {
            let _ = words(&format!("ip netns delete {}", host.namespace)).output();
        }
    }
}

impl Host {
    /// The same command, to be run on this host.
    pub(super) fn inside(&self, command: Command) -> Command {
        let mut wrapped = Command::new("ip");
        wrapped.args(["netns", "exec", &self.namespace]).arg(command.get_program()).args(command.get_args());
        inherit(&mut wrapped, &command);
        wrapped
    }

    pub(super) fn start(&self, home: &Home, arguments: &[&str]) -> Running {
        Running::start(self.inside(home.command(&[arguments, &["--json"]].concat())))
    }

    #[track_caller]
    pub(super) fn run(&self, line: &str) -> String {
        success(self.inside(words(line)).output().unwrap())
    }

    #[track_caller]
    pub(super) fn nft(&self, rules: &str) {
        success(self.inside(words("nft")).arg(rules).output().unwrap());
    }

    /// Drops this share, above 0, of the packets that arrive here, and counts them.
    pub(super) fn lose_packets(&self, percent: u8) {
        self.nft(&format!(
            "add table ip loss; flush table ip loss; \
             add chain ip loss arriving {{ type filter hook input priority 0; }}; \
             add rule ip loss arriving meta l4proto udp numgen random mod 100 >= {} counter drop",
            100 - percent
        ));
    }

    pub(super) fn has_lost_packets(&self) -> bool {
        !self.run("nft list table ip loss").contains("packets 0 ")
    }

    fn link(&self, name: &str, other: &Host, other_name: &str) {
        self.run(&format!("ip link add {name} type veth peer name {other_name} netns {}", other.namespace));
        self.run(&format!("ip link set {name} up"));
        other.run(&format!("ip link set {other_name} up"));
    }
}

fn words(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}
