//! A UDP socket that can be taken away from QUIC.
//!
//! quinn keeps a socket for as long as anyone holds a handle to any of its connections, even one that has ended.
//! Pulling the plug frees the port at once.

use std::io::{self, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use parking_lot::{Mutex, RwLock};
use quinn::udp::{RecvMeta, Transmit, UdpSocketState};
use quinn::{AsyncUdpSocket, Runtime, TokioRuntime, UdpPoller};

use super::plain::Plain;

#[derive(Debug)]
pub(crate) struct Plug {
    socket: RwLock<Option<Arc<dyn AsyncUdpSocket>>>,
    /// The endpoint's driver, which is the one task that receives.
    driver: Mutex<Waker>,
}

impl Plug {
    pub(super) fn new(socket: UdpSocket) -> io::Result<Arc<Self>> {
        let takes_options = UdpSocketState::new((&socket).into()).is_ok();
        let socket = if takes_options { TokioRuntime.wrap_udp_socket(socket)? } else { Plain::new(socket)? };
        let socket = RwLock::new(Some(socket));
        Ok(Arc::new(Self { socket, driver: Mutex::new(Waker::noop().clone()) }))
    }

    /// Closes the socket. The driver's next read fails, which ends it and its connections.
    pub(crate) fn pull(&self) {
        *self.socket.write() = None;
        self.driver.lock().wake_by_ref();
    }

    fn socket(&self) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        self.socket.read().clone().ok_or(io::ErrorKind::NotConnected.into())
    }
}

impl AsyncUdpSocket for Plug {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(Poller { plug: self, waiting: None })
    }

    /// Once the plug is pulled, packets are lost as on any link.
    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        self.socket().map_or(Ok(()), |socket| socket.try_send(transmit))
    }

    fn poll_recv(
        &self,
        context: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        self.driver.lock().clone_from(context.waker());
        self.socket()?.poll_recv(context, buffers, metas)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket()?.local_addr()
    }

    fn max_transmit_segments(&self) -> usize {
        self.socket().map_or(1, |socket| socket.max_transmit_segments())
    }

    fn max_receive_segments(&self) -> usize {
        self.socket().map_or(1, |socket| socket.max_receive_segments())
    }

    fn may_fragment(&self) -> bool {
        self.socket().is_ok_and(|socket| socket.may_fragment())
    }
}

/// Holds the socket only while it waits for it.
#[derive(Debug)]
struct Poller {
    plug: Arc<Plug>,
    waiting: Option<Pin<Box<dyn UdpPoller>>>,
}

impl UdpPoller for Poller {
    fn poll_writable(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let outcome = match self.plug.socket() {
            Ok(socket) => {
                let waiting = self.waiting.get_or_insert_with(|| socket.create_io_poller());
                ready!(waiting.as_mut().poll_writable(context))
            }
            Err(_) => Ok(()),
        };
        self.waiting = None;
        Poll::Ready(outcome)
    }
}
