//! A socket for systems that refuse the options which quinn sets, as Wine does. It sends and reads one packet at a time.

use std::io::{self, ErrorKind, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use tokio::io::ReadBuf;
use tokio::net::UdpSocket;

#[derive(Debug)]
pub(super) struct Plain(UdpSocket);

impl Plain {
    pub(super) fn new(socket: std::net::UdpSocket) -> io::Result<Arc<Self>> {
        socket.set_nonblocking(true)?;
        Ok(Arc::new(Self(UdpSocket::from_std(socket)?)))
    }
}

impl AsyncUdpSocket for Plain {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(Poller { socket: self, waiting: None })
    }

    /// A packet that the system refuses is lost, as on any link.
    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        match self.0.try_send_to(transmit.contents, transmit.destination) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(error),
            _ => Ok(()),
        }
    }

    fn poll_recv(
        &self,
        context: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        loop {
            let mut buffer = ReadBuf::new(&mut buffers[0]);
            ready!(self.0.poll_recv_ready(context))?;
            // Windows reports a packet that is too long, or was not delivered, as an error here. It would end the endpoint.
            if let Ok(addr) = ready!(self.0.poll_recv_from(context, &mut buffer)) {
                let len = buffer.filled().len();
                metas[0] = RecvMeta { addr, len, stride: len, ..RecvMeta::default() };
                return Poll::Ready(Ok(1));
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

/// Many connections wait for one socket, and `poll_send_ready` would wake only the last of them.
struct Poller {
    socket: Arc<Plain>,
    waiting: Option<Pin<Box<dyn Future<Output = io::Result<()>> + Send + Sync>>>,
}

impl UdpPoller for Poller {
    fn poll_writable(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let socket = self.socket.clone();
        let waiting = self.waiting.get_or_insert_with(|| Box::pin(async move { socket.0.writable().await }));
        let outcome = ready!(waiting.as_mut().poll(context));
        self.waiting = None;
        Poll::Ready(outcome)
    }
}

impl std::fmt::Debug for Poller {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.socket.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use super::*;

    fn bound() -> Arc<Plain> {
        Plain::new(std::net::UdpSocket::bind("127.0.0.1:0").unwrap()).unwrap()
    }

    async fn send(from: &Arc<Plain>, destination: SocketAddr, contents: &[u8]) {
        let mut poller = from.clone().create_io_poller();
        poll_fn(|context| poller.as_mut().poll_writable(context)).await.unwrap();
        from.try_send(&Transmit { destination, contents, ecn: None, segment_size: None, src_ip: None })
            .unwrap();
    }

    #[tokio::test]
    async fn a_packet_arrives_with_its_sender_after_others_that_could_not_be_delivered() {
        let (ann, ben, gone) = (bound(), bound(), bound().local_addr().unwrap());
        send(&ben, gone, b"to a closed port").await;
        send(&ann, ben.local_addr().unwrap(), &vec![0; 70_000]).await;
        send(&ann, ben.local_addr().unwrap(), b"hello").await;

        let (mut bytes, mut metas) = ([0; 100], [RecvMeta::default()]);
        let read = poll_fn(|context| ben.poll_recv(context, &mut [IoSliceMut::new(&mut bytes)], &mut metas));
        assert_eq!(read.await.unwrap(), 1);
        assert_eq!((metas[0].addr, &bytes[..metas[0].len]), (ann.local_addr().unwrap(), &b"hello"[..]));
    }
}
