//! A slow, lossy link: a UDP relay with a rate, a queue, a delay and seeded loss in each direction.

mod bottleneck;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use bottleneck::Bottleneck;
pub use bottleneck::Conditions;

/// How soon the threads notice that the link was dropped.
const WAKE: Duration = Duration::from_millis(100);

/// Carries packets between its own address and a target, until it is dropped.
pub struct Link {
    address: SocketAddr,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    dropped: AtomicBool,
    offered_bytes: AtomicU64,
}

impl Link {
    /// All who call `listen` share the link. The target sees each of them at a port of its own.
    pub fn start(listen: SocketAddr, target: SocketAddr, conditions: Conditions) -> io::Result<Self> {
        let (front, shared) = (bind(listen)?, Arc::<Shared>::default());
        let link = Self { address: front.local_addr()?, shared: shared.clone() };
        let forth = Lane::open(conditions);
        let back = Lane::open(Conditions { seed: !conditions.seed, ..conditions });
        let mut callers = BTreeMap::new();
        shared.clone().read(front.clone(), move |packet, caller| {
            let behind = match callers.entry(caller) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let Ok(behind) = bind((target.ip(), 0).into()) else { return };
                    let (back, front) = (back.clone(), front.clone());
                    shared.clone().read(behind.clone(), move |packet, _| back.carry(packet, &front, caller));
                    new.insert(behind)
                }
            };
            forth.carry(packet, behind, target);
        });
        Ok(link)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// All that was sent to it from both sides, whether it arrived or not.
    pub fn offered_bytes(&self) -> u64 {
        self.shared.offered_bytes.load(Ordering::Relaxed)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.shared.dropped.store(true, Ordering::Relaxed);
    }
}

fn bind(address: SocketAddr) -> io::Result<Arc<UdpSocket>> {
    let socket = UdpSocket::bind(address)?;
    socket.set_read_timeout(Some(WAKE))?;
    Ok(Arc::new(socket))
}

impl Shared {
    fn read(
        self: Arc<Self>,
        socket: Arc<UdpSocket>,
        mut take: impl FnMut(&[u8], SocketAddr) + Send + 'static,
    ) {
        thread::spawn(move || {
            let mut buffer = [0; 2048];
            while !self.dropped.load(Ordering::Relaxed) {
                if let Ok((length, sender)) = socket.recv_from(&mut buffer) {
                    self.offered_bytes.fetch_add(length as u64, Ordering::Relaxed);
                    take(&buffer[..length], sender);
                }
            }
        });
    }
}

struct Packet {
    bytes: Vec<u8>,
    due: Instant,
    from: Arc<UdpSocket>,
    to: SocketAddr,
}

/// One direction.
#[derive(Clone)]
struct Lane {
    bottleneck: Arc<Mutex<Bottleneck>>,
    under_way: mpsc::Sender<Packet>,
}

impl Lane {
    fn open(conditions: Conditions) -> Self {
        let (under_way, arriving) = mpsc::channel();
        thread::spawn(move || {
            for Packet { bytes, due, from, to } in arriving {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                // One more lost packet does no harm.
                let _ = from.send_to(&bytes, to);
            }
        });
        Self { bottleneck: Arc::new(Mutex::new(Bottleneck::new(conditions))), under_way }
    }

    fn carry(&self, bytes: &[u8], from: &Arc<UdpSocket>, to: SocketAddr) {
        let mut bottleneck = self.bottleneck.lock().expect("nothing panics under this lock");
        if let Some(due) = bottleneck.arrival(Instant::now(), bytes.len()) {
            // The lane's thread lasts as long as this sender.
            let _ = self.under_way.send(Packet { bytes: bytes.to_vec(), due, from: from.clone(), to });
        }
    }
}
