//! Measuring in spells, and quoting the median spell.

use std::{cell::RefCell, fmt, rc::Rc, time::Duration};

use futures_util::FutureExt;
use tokio::{task::JoinHandle, time::sleep};

use crate::{
    Outcome,
    hall::{Cpu, Hall},
};

pub const SPELLS: u32 = 3;
pub const SPELL: Duration = Duration::from_secs(8);

/// The waits of one kind since they were last taken.
#[derive(Clone, Default)]
pub struct Waits(Rc<RefCell<Vec<Duration>>>);

impl Waits {
    pub fn add(&self, wait: Duration) {
        self.0.borrow_mut().push(wait);
    }

    pub fn take(&self) -> Summary {
        let mut waits = self.0.take();
        waits.sort_unstable();
        let at =
            |percent: usize| waits.get(waits.len() * percent / 100).map_or(f64::NAN, |wait| wait.as_secs_f64() * 1e3);
        Summary { count: waits.len() as f64, p50: at(50), p99: at(99) }
    }
}

/// The times are in milliseconds.
#[derive(Clone, Copy)]
pub struct Summary {
    pub count: f64,
    pub p50: f64,
    pub p99: f64,
}

pub struct Spell {
    pub replies: Summary,
    pub cpu: Cpu,
    pub seconds: f64,
}

impl Spell {
    pub async fn of(hall: &Hall, replies: &Waits, work: impl Future<Output = Outcome>) -> Outcome<Self> {
        let began = std::time::Instant::now();
        let before = hall.cpu()?;
        replies.take();
        work.await?;
        let after = hall.cpu()?;
        let cpu = Cpu {
            nodes: after.nodes - before.nodes,
            lobby: after.lobby - before.lobby,
            generator: after.generator - before.generator,
            nats: after.nats - before.nats,
            postgres: after.postgres - before.postgres,
        };
        Ok(Self { replies: replies.take(), cpu, seconds: began.elapsed().as_secs_f64() })
    }

    pub async fn plain(hall: &Hall, replies: &Waits) -> Outcome<Self> {
        Self::of(hall, replies, sleep(SPELL).map(Ok)).await
    }

    pub async fn all(hall: &Hall, replies: &Waits) -> Outcome<Vec<Self>> {
        let mut spells = Vec::new();
        for _ in 0..SPELLS {
            spells.push(Self::plain(hall, replies).await?);
        }
        Ok(spells)
    }
}

/// It displays as the median, with the range after it.
pub struct Median(Vec<f64>);

pub fn median<T>(spells: &[T], figure: impl Fn(&T) -> f64) -> Median {
    let mut figures: Vec<f64> = spells.iter().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    Median(figures)
}

impl Median {
    pub fn middle(&self) -> f64 {
        self.0[self.0.len() / 2]
    }
}

impl fmt::Display for Median {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = &self.0;
        let digits = f.precision().unwrap_or(1);
        write!(f, "{:.digits$} ({:.digits$}–{:.digits$})", self.middle(), all[0], all[all.len() - 1])
    }
}

/// What each request cost.
pub fn per_request(spells: &[Spell]) -> String {
    format!(
        "{:.0} a second, {} µs of CPU each, p50 {} ms, p99 {} ms\n  the hall took {:.2} cores, and the generator {:.2}",
        median(spells, |spell| spell.replies.count / spell.seconds),
        median(spells, |spell| spell.cpu.nodes * 1e6 / spell.replies.count),
        median(spells, |spell| spell.replies.p50),
        median(spells, |spell| spell.replies.p99),
        median(spells, |spell| spell.cpu.nodes / spell.seconds),
        median(spells, |spell| spell.cpu.generator / spell.seconds),
    )
}

/// The sum of what the tasks counted, unless one failed.
pub async fn total(tasks: Vec<JoinHandle<Outcome<usize>>>) -> Outcome<usize> {
    let mut sum = 0;
    for task in tasks {
        sum += task.await??;
    }
    Ok(sum)
}
