//! The flags that say how a process is to be reached.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Result;
use freehold_node::Node;
use freehold_node::online::{PublicAddress, Reachability, Ticket};

use crate::output;

#[derive(clap::Args)]
pub(crate) struct Reach {
    /// The address and UDP port to listen on, such as 0.0.0.0:7878; port 0 is any free one
    #[arg(long, value_name = "ADDR", value_parser = parse_address)]
    listen: SocketAddr,
    /// An address or host name, with a port, to put in the ticket besides, such as that of a router which forwards it
    #[arg(long, value_name = "ADDR", value_parser = parse_public_address)]
    public_address: Option<PublicAddress>,
    /// Sit in this hub's lobby, and take calls through it
    #[arg(long, value_name = "HUB_TICKET")]
    via: Option<String>,
    /// Be seen on the local network, and see the others there
    #[arg(long)]
    announce: bool,
    /// Ask the router to forward the port
    #[arg(long)]
    map_port: bool,
}

impl Reach {
    /// Returns the ticket once it works. Whatever fails beyond listening is a warning.
    pub(crate) fn go_online(&self, node: &Node) -> Result<Ticket> {
        let ticket = node.peers().presence().become_reachable(&Reachability {
            listen: self.listen,
            public_address: self.public_address.clone(),
            local_discovery: self.announce,
            hub: self.via.as_deref().map(str::parse).transpose()?,
            port_mapping: self.map_port,
            run_hub: false,
        })?;
        while node.peers().presence().is_entering_lobby() {
            std::thread::sleep(Duration::from_millis(20));
        }
        node.peers().online_status()?.problems.iter().for_each(output::warn);
        Ok(ticket)
    }
}

/// How the user was last told that the process can be reached.
pub(super) struct Told {
    ticket: Ticket,
    problems: Vec<String>,
}

impl Told {
    pub(super) fn new(node: &Node, ticket: Ticket) -> Self {
        Self { ticket, problems: node.peers().presence().problems() }
    }

    pub(super) fn warn_of_changes(&mut self, node: &Node) {
        let Some(ticket) = node.peers().presence().current_ticket() else { return };
        let before = std::mem::replace(self, Self::new(node, ticket));
        self.problems.iter().filter(|problem| !before.problems.contains(problem)).for_each(output::warn);
        if self.ticket.addresses().iter().any(|address| !before.ticket.addresses().contains(address)) {
            output::warn(format_args!("Your address has changed. Your new ticket: {}", self.ticket));
        }
    }
}

fn parse_public_address(text: &str) -> Result<PublicAddress, String> {
    Reachability::parse_public_address(text).map_err(|error| error.to_string())
}

fn parse_address(text: &str) -> Result<SocketAddr, String> {
    Reachability::parse_address(text).map_err(|error| error.to_string())
}
