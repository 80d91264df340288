//! A way to PostgreSQL that takes as long as a network would.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use url::Url;

use crate::Outcome;

/// How many milliseconds each answer is held back, which is added to every round trip.
pub type Delay = Arc<AtomicU64>;

/// Gives the URL that leads through it.
pub fn relay(database: &str, delay: Delay) -> Outcome<String> {
    let mut url = Url::parse(database)?;
    let target = url.socket_addrs(|| None)?;
    let listener = TcpListener::bind("127.0.0.1:0")?;
    url.set_port(Some(listener.local_addr()?.port())).map_err(|()| "the database has no port")?;
    thread::spawn(move || -> std::io::Result<()> {
        for near in listener.incoming() {
            let (near, far) = (near?, TcpStream::connect(&target[..])?);
            carry(near.try_clone()?, far.try_clone()?, Delay::default())?;
            carry(far, near, delay.clone())?;
        }
        Ok(())
    });
    Ok(url.into())
}

fn carry(mut from: TcpStream, mut to: TcpStream, delay: Delay) -> std::io::Result<()> {
    to.set_nodelay(true)?;
    let (sender, flying) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let due = Instant::now() + Duration::from_millis(delay.load(Ordering::Relaxed));
            let _ = sender.send((due, buffer[..count].to_vec()));
        }
    });
    thread::spawn(move || {
        for (due, bytes) in flying {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes)?;
        }
        to.shutdown(Shutdown::Both)
    });
    Ok(())
}
