//! A way to PostgreSQL whose connections can go silent without closing, as after a failover.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use super::*;

pub struct Relay {
    pub database: Database,
    /// For each connection so far, whether it is silent.
    connections: Arc<Mutex<Vec<Arc<AtomicBool>>>>,
}

impl Relay {
    pub fn to(database: &Database) -> Self {
        let target = database.url.split_once('@').unwrap().1.split_once('/').unwrap().0.to_owned();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = database.url.replace(&target, &listener.local_addr().unwrap().to_string());
        let connections = Arc::<Mutex<Vec<_>>>::default();
        let known = connections.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect(&target) else { continue };
                let silent = Arc::<AtomicBool>::default();
                known.lock().unwrap().push(silent.clone());
                for (from, to) in [(near.try_clone().unwrap(), far.try_clone().unwrap()), (far, near)] {
                    let silent = silent.clone();
                    thread::spawn(move || carry(from, to, &silent));
                }
            }
        });
        Self { database: Database { url }, connections }
    }

    /// Those that are made later work.
    pub fn silence_open_connections(&self) {
        for silent in self.connections.lock().unwrap().iter() {
            silent.store(true, Ordering::Relaxed);
        }
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, silent: &AtomicBool) {
    to.set_nodelay(true).unwrap();
    let mut buffer = [0; 8192];
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        if !silent.load(Ordering::Relaxed) && to.write_all(&buffer[..count]).is_err() {
            break;
        }
    }
    // The other direction still holds both sockets, so a silent connection stays open at its far end.
    if !silent.load(Ordering::Relaxed) {
        let _ = to.shutdown(Shutdown::Both);
    }
}
