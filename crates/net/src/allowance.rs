//! What strangers may hold of a home's memory. Keys are free, so the count goes by address.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::{Notify, Semaphore};

use crate::{Error, Result};

const JOBS_AT_ONCE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Resource {
    Connections,
    /// The part that has arrived of long messages, long messages that wait to be read, and reservations.
    Bytes,
    /// Invitations that the player has yet to answer.
    Invitations,
    /// Introductions and tunnels that a hub has under way.
    Calls,
    CallsToOneMember,
}

impl Resource {
    /// The most for one address, and for all together.
    const fn limits(self) -> (usize, usize) {
        match self {
            Self::Connections => (64, 2048),
            Self::Bytes => (48 << 20, 192 << 20),
            Self::Invitations => (4, 32),
            Self::Calls => (64, 512),
            Self::CallsToOneMember => (8, 24),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Allowances {
    /// By address, and under `None` in all.
    used: Arc<Mutex<BTreeMap<Account, usize>>>,
    released: Arc<Notify>,
    queues: Arc<Mutex<BTreeMap<IpAddr, Weak<Semaphore>>>>,
}

type Account = (Resource, Option<IpAddr>);

impl Allowances {
    /// A claim on nothing yet.
    pub(crate) fn claim(&self, resource: Resource, address: IpAddr) -> Claim {
        Claim { allowances: self.clone(), resource, source: subscriber(address), amount: 0 }
    }

    /// The queue in which all the connections from `address` wait to have work done.
    pub(crate) fn queue(&self, address: IpAddr) -> Arc<Semaphore> {
        let mut queues = self.queues.lock();
        if let Some(queue) = queues.get(&subscriber(address)).and_then(Weak::upgrade) {
            return queue;
        }
        let queue = Arc::new(Semaphore::new(JOBS_AT_ONCE));
        queues.retain(|_, queue| queue.strong_count() > 0);
        queues.insert(subscriber(address), Arc::downgrade(&queue));
        queue
    }
}

/// One IPv6 subscriber has a whole /64.
pub(crate) fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// A share of a resource, given back when dropped.
pub(crate) struct Claim {
    allowances: Allowances,
    resource: Resource,
    source: IpAddr,
    amount: usize,
}

impl Claim {
    /// Adds to the share, unless that would pass a limit.
    #[must_use]
    pub(crate) fn grow(&mut self, more: usize) -> bool {
        let (each, all) = self.resource.limits();
        let accounts = [((self.resource, Some(self.source)), each), ((self.resource, None), all)];
        let mut used = self.allowances.used.lock();
        if accounts.iter().any(|(account, limit)| used.get(account).unwrap_or(&0) + more > *limit) {
            return false;
        }
        for (account, _) in accounts {
            *used.entry(account).or_default() += more;
        }
        self.amount += more;
        true
    }

    /// Adds to the share once there is room. More than one address may have takes all that it may have.
    pub(crate) async fn grow_when_free(&mut self, more: usize) {
        let (more, released) = (more.min(self.resource.limits().0), self.allowances.released.clone());
        loop {
            let next_release = released.notified();
            if self.grow(more) {
                return;
            }
            next_release.await;
        }
    }

    pub(crate) fn amount(&self) -> usize {
        self.amount
    }

    pub(crate) fn release(&mut self) {
        let amount = std::mem::take(&mut self.amount);
        if amount == 0 {
            return;
        }
        let mut used = self.allowances.used.lock();
        for account in [(self.resource, Some(self.source)), (self.resource, None)] {
            if let Some(rest) = used.remove(&account).filter(|total| *total > amount) {
                used.insert(account, rest - amount);
            }
        }
        self.allowances.released.notify_waiters();
    }
}

/// Something that the caller holds on a peer's behalf. It counts against the peer's address until dropped.
pub struct Reservation(pub(crate) Claim);

impl Reservation {
    pub fn raise_to(&mut self, amount: usize) -> Result<()> {
        let more = amount.saturating_sub(self.0.amount);
        if more == 0 || self.0.grow(more) { Ok(()) } else { Err(Error::Busy) }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.release();
    }
}
