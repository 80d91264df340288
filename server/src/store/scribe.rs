//! Commits the rooms' writes in groups. All that arrives while one group goes to the disk makes the next.

use std::{collections::VecDeque, iter, mem, sync::Arc, time::Duration};

use hoilang_common::protocol::{Event, Unranked};
use sea_orm::DatabaseTransaction;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};

use super::{
    ROWS_A_STATEMENT, Result, Store, StoreError, blocks,
    entities::match_event,
    matches::{self, Starting},
};
use crate::{identity::AccountId, record::MatchEnd};

/// A start or an end writes dozens of rows, and a player is waiting for each move behind them.
const MATCHES_A_GROUP: usize = 16;
/// A commit costs about the same however much is in it, so a busy hall lets this long pass between two.
const BETWEEN_GROUPS: Duration = Duration::from_millis(50);
const BETWEEN_MOVES: Duration = Duration::from_millis(4);

pub(super) type Queue = mpsc::UnboundedSender<Asked>;
type Asked = (Job, oneshot::Sender<Result<Done>>);

pub(super) enum Job {
    Start(Box<Starting>),
    End(MatchEnd),
    Event(match_event::Model),
    Told {
        id: String,
        account: AccountId,
    },
    Block(blocks::Change),
    /// Done once every event and `Told` before it is.
    Nothing,
}

#[derive(Default)]
pub struct Done {
    pub unranked: Option<Unranked>,
    pub ending: Option<Event>,
}

impl Store {
    /// The queue has no bound of its own: a room has one job in it at a time, and a socket one for each result.
    pub(super) async fn queue(&self, job: Job) -> Result<Done> {
        let (answer, answered) = oneshot::channel();
        self.scribe.send((job, answer)).map_err(|_| StoreError::NotTried)?;
        answered.await.unwrap_or(Err(StoreError::Silent))
    }
}

#[derive(Default)]
struct Waiting {
    light: VecDeque<Asked>,
    heavy: VecDeque<Asked>,
    /// Whether a player is waiting to hear that a move is stored.
    has_move: bool,
}

impl Waiting {
    fn add(&mut self, asked: Asked) {
        self.has_move |= matches!(asked.0, Job::Event(_));
        if matches!(asked.0, Job::Start(_) | Job::End(_)) { &mut self.heavy } else { &mut self.light }.push_back(asked);
    }

    /// How long after the last group began the next may begin. `None` while there is nothing to do.
    fn patience(&self) -> Option<Duration> {
        match (self.light.len(), self.heavy.len()) {
            (0, 0) => None,
            (ROWS_A_STATEMENT.., _) | (_, MATCHES_A_GROUP..) => Some(Duration::ZERO),
            _ => Some(if self.has_move { BETWEEN_MOVES } else { BETWEEN_GROUPS }),
        }
    }

    fn next_group(&mut self) -> Vec<Asked> {
        let (light, heavy) = (self.light.len().min(ROWS_A_STATEMENT), self.heavy.len().min(MATCHES_A_GROUP));
        self.has_move = light < self.light.len();
        self.light.drain(..light).chain(self.heavy.drain(..heavy)).collect()
    }
}

pub(super) async fn work(store: Store, mut jobs: mpsc::UnboundedReceiver<Asked>) {
    let (mut waiting, mut last) = (Waiting::default(), Instant::now());
    loop {
        iter::from_fn(|| jobs.try_recv().ok()).for_each(|asked| waiting.add(asked));
        let due = waiting.patience().map(|patience| last + patience);
        if due.is_none_or(|due| due > Instant::now()) {
            tokio::select! {
                Some(asked) = jobs.recv() => waiting.add(asked),
                () = sleep_until(due.unwrap_or(last)), if due.is_some() => {}
                else => return,
            }
            continue;
        }
        last = Instant::now();
        if !commit(&store, waiting.next_group()).await {
            // Or each group would wait its turn to meet the same failure.
            let Waiting { light, heavy, .. } = mem::take(&mut waiting);
            for (_, answer) in light.into_iter().chain(heavy).chain(iter::from_fn(|| jobs.try_recv().ok())) {
                let _ = answer.send(Err(StoreError::NotTried));
            }
        }
    }
}

/// Answers every job, and says whether the database is fit for more.
async fn commit(store: &Store, group: Vec<Asked>) -> bool {
    let outcome = store.write(async |transaction| apply(store, transaction, &group).await).await;
    if group.iter().any(|(job, _)| matches!(job, Job::End(_))) {
        store.note_new_standings();
    }
    match outcome {
        Ok(done) => {
            group.into_iter().zip(done).for_each(|((_, answer), done)| drop(answer.send(Ok(done))));
            true
        }
        // One match's fault must not fail the others.
        Err(error) if error.lies_in_the_data() && group.len() > 1 => {
            for asked in group {
                if !Box::pin(commit(store, vec![asked])).await {
                    return false;
                }
            }
            true
        }
        Err(error) => {
            let error = Arc::new(error);
            group.into_iter().for_each(|(_, answer)| drop(answer.send(Err(StoreError::Shared(error.clone())))));
            error.lies_in_the_data()
        }
    }
}

/// Jobs of one kind share their statements. Ends come first, since they count towards the daily cap of a start.
async fn apply(store: &Store, transaction: &DatabaseTransaction, group: &[Asked]) -> Result<Vec<Done>> {
    let mut starts = Vec::new();
    let mut ends = Vec::new();
    let mut events = Vec::new();
    let mut told = Vec::new();
    let mut blocks = Vec::new();
    for (job, _) in group {
        match job {
            Job::Start(starting) => starts.push(&**starting),
            Job::End(end) => ends.push(end),
            Job::Event(event) => events.push(event.clone()),
            Job::Told { id, account } => told.push((id.as_str(), *account)),
            Job::Block(change) => blocks.push(*change),
            Job::Nothing => {}
        }
    }
    let mut endings = store.write_ends(transaction, &ends).await?.into_iter();
    let mut unranked = store.write_starts(transaction, &starts).await?.into_iter();
    matches::add_events(transaction, events).await?;
    matches::write_told(transaction, told).await?;
    blocks::write(transaction, blocks).await?;
    let done = |(job, _): &Asked| match job {
        Job::Start(_) => Done { unranked: unranked.next().flatten(), ending: None },
        Job::End(_) => Done { unranked: None, ending: endings.next() },
        _ => Done::default(),
    };
    Ok(group.iter().map(done).collect())
}
