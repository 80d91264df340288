//! Racers in turns alone and beside a crowd that reads the stream of results.

use std::{thread, time::Duration};

use futures_util::future::try_join_all;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    runtime::Builder,
    time::{Instant, sleep, timeout_at},
};

use crate::{
    Outcome,
    figures::{SPELL, Spell, median, total},
    hall::Hall,
    racers::{Meters, set_off},
};

const RACERS: usize = 2000;
/// More would outlast the longest race.
const PAIRS: u32 = 3;
/// For the readers to come, and for the hall to find them gone.
const SETTLING: Duration = Duration::from_secs(2);

/// Gives how many bytes came.
async fn read_until(address: &str, end: Instant) -> std::io::Result<usize> {
    let mut stream = TcpStream::connect(address).await?;
    stream.write_all(b"GET /api/v1/events HTTP/1.1\r\nHost: hall\r\n\r\n").await?;
    let mut buffer = vec![0; 16 << 10];
    let mut bytes = 0;
    while let Ok(read) = timeout_at(end, stream.read(&mut buffer)).await {
        bytes += Some(read?).filter(|&count| count > 0).ok_or(std::io::ErrorKind::UnexpectedEof)?;
    }
    Ok(bytes)
}

pub async fn measure(readers: usize) -> Outcome {
    let hall = Hall::new()?;
    let meters = Meters::default();
    let rooms = set_off(&hall, RACERS, 4, (SPELL + SETTLING) * (2 * PAIRS + 1), &meters).await?;
    let mut pairs = Vec::new();
    for _ in 0..PAIRS {
        sleep(SETTLING).await;
        let alone = Spell::plain(&hall, &meters.replies).await?;
        let address = hall.address.clone();
        let end = Instant::now() + SETTLING + SPELL;
        // On a thread of their own, so that the racers' clock does not wait for them.
        let crowd = thread::spawn(move || {
            let all = try_join_all((0..readers).map(|_| read_until(&address, end)));
            Builder::new_current_thread().enable_all().build()?.block_on(all)
        });
        sleep(SETTLING - Duration::from_millis(100)).await;
        let beside = Spell::plain(&hall, &meters.replies).await?;
        while !crowd.is_finished() {
            sleep(Duration::from_millis(20)).await;
        }
        let least = crowd.join().map_err(|_| "the readers panicked")??.into_iter().min().unwrap_or(0);
        pairs.push((alone.replies.p99, beside.replies.p99, least as f64 / 1000.0));
    }
    hall.check_wins(total(rooms).await?).await?;
    let [alone, beside] = [median(&pairs, |pair| pair.0), median(&pairs, |pair| pair.1)];
    println!("{RACERS} racers: p99 {alone} ms, and {beside} ms beside {readers} readers");
    println!(
        "  pair by pair {}%, and each reader got {} kB or more",
        median(&pairs, |pair| 100.0 * pair.1 / pair.0),
        median(&pairs, |pair| pair.2)
    );
    Ok(())
}
