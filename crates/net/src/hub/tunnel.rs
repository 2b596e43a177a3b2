//! QUIC inside a relay stream: each message is one packet of a connection that the hub cannot read.

use std::io::{self, IoSliceMut};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use parking_lot::Mutex;
use quinn::udp::{RecvMeta, Transmit};
use serde_bytes::ByteBuf;
use tokio::sync::mpsc;

use crate::rate::{Bucket, Rate};
use crate::{Receiver, Result, Sender, Stream};

/// QUIC wants an address for each end of a tunnel. No packet is ever sent to it.
pub(super) const NOWHERE: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 1);
/// As on any link, packets beyond the queue or the rate are dropped, and the QUIC inside slows down.
const QUEUE: usize = 256;
const PACKETS: Rate = Rate { burst: 4_000, per_second: 2_000 };

/// Joins two streams at the hub until either ends.
pub(super) async fn splice(one: Stream, other: Stream) -> Result<()> {
    let ((to_one, from_one), (to_other, from_other)) = (one.split(), other.split());
    let (forth, back) = (mpsc::channel(QUEUE), mpsc::channel(QUEUE));
    tokio::try_join!(
        async { tokio::join!(take_in(from_one, forth.0), put_out(forth.1, to_other)).0 },
        async { tokio::join!(take_in(from_other, back.0), put_out(back.1, to_one)).0 },
    )
    .map(drop)
}

/// A QUIC endpoint whose whole network is `stream`.
/// The tunnel lasts until the stream breaks, or the endpoint and its connection are dropped.
pub(crate) fn open(stream: Stream, server: Option<quinn::ServerConfig>) -> quinn::Endpoint {
    let (sender, receiver) = stream.split();
    let (inward, outward) = (mpsc::channel(QUEUE), mpsc::channel(QUEUE));
    tokio::spawn(async move {
        tokio::select! {
            _ = take_in(receiver, inward.0) => {}
            _ = put_out(outward.1, sender) => {}
        }
    });
    let socket = Arc::new(Mouth { arriving: Mutex::new(inward.1), leaving: outward.0 });
    let (config, runtime) = (quinn::EndpointConfig::default(), Arc::new(quinn::TokioRuntime));
    let endpoint = quinn::Endpoint::new_with_abstract_socket(config, server, socket, runtime);
    endpoint.expect("a tunnel always has an address")
}

async fn take_in(mut receiver: Receiver, queue: mpsc::Sender<ByteBuf>) -> Result<()> {
    let mut packets = Bucket::default();
    while !queue.is_closed() {
        let packet = receiver.receive().await?;
        if packets.take(PACKETS) && queue.try_send(packet).is_ok() {
            tokio::task::consume_budget().await;
        }
    }
    Err(crate::Error::Ended)
}

async fn put_out(mut queue: mpsc::Receiver<ByteBuf>, mut sender: Sender) -> Result<()> {
    while let Some(packet) = queue.recv().await {
        sender.send(&packet).await?;
    }
    Ok(())
}

#[derive(Debug)]
struct Mouth {
    arriving: Mutex<mpsc::Receiver<ByteBuf>>,
    leaving: mpsc::Sender<ByteBuf>,
}

impl quinn::AsyncUdpSocket for Mouth {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn quinn::UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        let _ = self.leaving.try_send(ByteBuf::from(transmit.contents));
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        // An error here ends the endpoint and with it the connection, which is what a broken tunnel should do.
        let packet = ready!(self.arriving.lock().poll_recv(context)).ok_or(io::ErrorKind::BrokenPipe)?;
        let len = packet.len().min(buffers[0].len());
        buffers[0][..len].copy_from_slice(&packet[..len]);
        metas[0] = RecvMeta { addr: NOWHERE, len, stride: len, ecn: None, dst_ip: None };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(NOWHERE)
    }
}

#[derive(Debug)]
struct AlwaysWritable;

impl quinn::UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
