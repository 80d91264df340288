//! A WebSocket's connection: one task that reads it, runs its Session and writes to it. An idle one holds no buffers.

use std::{
    cell::RefCell,
    future::poll_fn,
    io,
    mem::MaybeUninit,
    pin::{Pin, pin},
    rc::Rc,
    sync::atomic::Ordering,
    task::{Context, Poll, ready},
    time::Duration,
};

use actix_codec::Decoder;
use actix_http::ws::{Codec, Frame, ProtocolError};
use actix_web::web::{Buf, Bytes, BytesMut};
use futures_util::{Stream, StreamExt, stream};
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    time::timeout,
};

use super::{Session, transport};

/// How many bytes may wait for a client that is not reading before it is dropped.
const LONGEST_BACKLOG: usize = 512 * 1024;
/// How long the kernel keeps a connection whose peer takes no data.
pub const STALL_TIMEOUT: Duration = Duration::from_secs(30);
/// Closing on bytes that are unread resets the connection, and the client would lose the hall's last words.
const LINGER: Duration = Duration::from_millis(500);
const READ_SIZE: usize = 4096;

pub struct Wire<T> {
    io: Rc<RefCell<T>>,
    unread: BytesMut,
    unsent: BytesMut,
    unflushed: bool,
}

impl<T: AsyncRead + AsyncWrite + Unpin + 'static> Wire<T> {
    pub fn new(io: T, unread: &[u8], unsent: Vec<u8>) -> Self {
        Self { io: Rc::new(io.into()), unread: unread.into(), unsent: Bytes::from(unsent).into(), unflushed: false }
    }

    /// Runs any Session to its end, sends what is left, and closes the connection.
    pub async fn carry(mut self, session: Option<Box<Session>>) {
        if let Some(session) = session
            && !self.run(session).await
        {
            return;
        }
        let _ = Box::pin(timeout(STALL_TIMEOUT, self.close())).await;
    }

    /// Says whether the client was still reading at the end. The Session runs on whether it reads or not.
    async fn run(&mut self, session: Box<Session>) -> bool {
        let parts = session.parts.clone();
        let stopped = session.stopped.clone();
        let mut output = pin!(transport::start(*session, self.frames()));
        poll_fn(|cx| {
            // One poll does all that the Session can do, and gives all that it wrote meanwhile.
            let ended = match output.poll_next_unpin(cx) {
                Poll::Ready(Some(Ok(bytes))) => {
                    self.queue(bytes);
                    stopped.load(Ordering::Relaxed)
                }
                other => other.is_ready(),
            };
            // If the connection has gone, the Session still reads what arrived before it went.
            if let Poll::Ready(Err(_)) = self.poll_send(cx) {
                self.unsent.clear();
            }
            if self.unsent.len() > LONGEST_BACKLOG {
                parts.metrics.dropped("not_reading");
                tracing::info!("dropped a client that stopped reading");
                return Poll::Ready(false);
            }
            if ended { Poll::Ready(true) } else { Poll::Pending }
        })
        .await
    }

    /// Reads only when no whole frame is left, so that a flood waits in the sender's own buffers.
    fn frames(&mut self) -> impl Stream<Item = Result<Frame, ProtocolError>> + use<T> {
        let io = self.io.clone();
        let mut codec = Codec::new();
        let mut bytes = std::mem::take(&mut self.unread);
        stream::poll_fn(move |cx| {
            loop {
                if let Some(frame) = codec.decode(&mut bytes).transpose() {
                    if bytes.is_empty() {
                        bytes = BytesMut::new();
                    }
                    return Poll::Ready(Some(frame));
                } else if !ready!(poll_read(&io, cx, |more| bytes.extend_from_slice(more))) {
                    return Poll::Ready(None);
                }
            }
        })
    }

    fn queue(&mut self, bytes: Bytes) {
        if self.unsent.is_empty() { self.unsent = bytes.into() } else { self.unsent.extend_from_slice(&bytes) }
    }

    fn poll_send(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let io = &mut *self.io.borrow_mut();
        while !self.unsent.is_empty() {
            match ready!(Pin::new(&mut *io).poll_write(cx, &self.unsent))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                written => self.unsent.advance(written),
            }
            self.unflushed = true;
        }
        if self.unflushed {
            ready!(Pin::new(io).poll_flush(cx))?;
            self.unsent = BytesMut::new();
            self.unflushed = false;
        }
        Poll::Ready(Ok(()))
    }

    async fn close(&mut self) -> io::Result<()> {
        poll_fn(|cx| self.poll_send(cx)).await?;
        poll_fn(|cx| Pin::new(&mut *self.io.borrow_mut()).poll_shutdown(cx)).await?;
        Ok(timeout(LINGER, async { while poll_fn(|cx| poll_read(&self.io, cx, |_| ())).await {} }).await?)
    }
}

/// Says whether there were bytes, and not the connection's end.
fn poll_read(io: &RefCell<impl AsyncRead + Unpin>, cx: &mut Context<'_>, take: impl FnOnce(&[u8])) -> Poll<bool> {
    let mut space = [MaybeUninit::uninit(); READ_SIZE];
    let mut read = ReadBuf::uninit(&mut space);
    let open = ready!(Pin::new(&mut *io.borrow_mut()).poll_read(cx, &mut read)).is_ok() && !read.filled().is_empty();
    take(read.filled());
    Poll::Ready(open)
}
