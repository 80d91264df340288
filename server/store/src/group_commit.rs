//! Commits the rooms' writes in groups. All that arrives while one group goes to the disk makes the next.
//!
//! A group takes the same few round trips whatever its size.

use std::{collections::VecDeque, iter, mem, sync::Arc, time::Duration};

use hoilang_common::Unranked;
use hoilang_core::{
    AccountId,
    matches::{Ending, Entry, MatchEnd, MatchStart, Trace},
};
use sea_orm::DatabaseTransaction;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};

use crate::{
    accounts,
    accounts::BlockChange,
    db::{
        Db, Lane, ROWS_A_STATEMENT, Result, StoreError,
        entities::match_event,
        locks::{self, Lock, Purpose},
    },
    matches,
    matches::Starting,
    standings,
    standings::Ranking,
};

/// A start or an end writes dozens of rows, and a player is waiting for each move behind them.
const MATCHES_A_GROUP: usize = 16;
/// In a lane of their own they hold up no move.
const MATCHES_A_LANE: usize = 128;
/// A commit costs about the same however much is in it, so a busy hall lets this long pass between two.
const BETWEEN_GROUPS: Duration = Duration::from_millis(50);
const BETWEEN_MOVES: Duration = Duration::from_millis(4);

/// The writes that rooms and sockets make, many at a time.
///
/// The queue has no bound of its own: a room has one job in it at a time, and a socket one for each result.
#[derive(Clone)]
pub struct WriteQueue {
    light: mpsc::UnboundedSender<Asked>,
    /// The same queue, unless the store has a connection for each [`Lane`].
    heavy: mpsc::UnboundedSender<Asked>,
}

type Asked = (Job, oneshot::Sender<Result<Done>>);

enum Job {
    Start(Box<Starting>),
    End(MatchEnd),
    Event(match_event::Model),
    Told {
        id: String,
        account: AccountId,
    },
    Block(BlockChange),
    /// Done once every event and `Told` before it is.
    Nothing,
}

impl Job {
    fn is_heavy(&self) -> bool {
        matches!(self, Self::Start(_) | Self::End(_))
    }
}

#[derive(Default)]
struct Done {
    unranked: Option<Unranked>,
    ending: Option<Ending>,
}

impl WriteQueue {
    pub(crate) fn start(db: Db) -> Self {
        let serve = |lane, most_heavy| {
            let (queue, jobs) = mpsc::unbounded_channel();
            let db = db.clone();
            db.jobs.clone().spawn(async move || work(db, lane, most_heavy, jobs).await);
            queue
        };
        let light = serve(Lane::General, MATCHES_A_GROUP);
        let heavy = if db.lease().is_some() { serve(Lane::Matches, MATCHES_A_LANE) } else { light.clone() };
        Self { light, heavy }
    }

    /// Stores a match as running. Gives any reason why the hall does not rank it although it is between people.
    pub async fn start_match(&self, id: &str, start: MatchStart, ranking: Ranking) -> Result<Option<Unranked>> {
        Ok(self.queue(Job::Start(Starting { id: id.to_owned(), start, ranking }.into())).await?.unranked)
    }

    /// Stores a match's `number`th entry, in place of any earlier try at it.
    pub async fn add_entry(&self, match_id: &str, number: usize, entry: &Entry) -> Result<()> {
        self.queue(Job::Event(matches::entry_row(match_id, number, entry)?)).await.map(drop)
    }

    /// Stores a result and its points in one transaction. A match that is no longer running is only read back.
    pub async fn end_match(&self, end: MatchEnd) -> Result<Ending> {
        self.queue(Job::End(end)).await?.ending.ok_or(StoreError::Damaged("match"))
    }

    pub async fn mark_told(&self, match_id: &str, account: AccountId) -> Result<()> {
        self.queue(Job::Told { id: match_id.to_owned(), account }).await.map(drop)
    }

    pub async fn set_blocked(&self, account: AccountId, other: AccountId, blocked: bool) -> Result<()> {
        self.queue(Job::Block(BlockChange { account, other, blocked })).await.map(drop)
    }

    pub(crate) async fn flush(&self) -> Result<()> {
        self.queue(Job::Nothing).await.map(drop)
    }

    async fn queue(&self, job: Job) -> Result<Done> {
        let (answer, answered) = oneshot::channel();
        let queue = if job.is_heavy() { &self.heavy } else { &self.light };
        queue.send((job, answer)).map_err(|_| StoreError::NotTried)?;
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
        if asked.0.is_heavy() { &mut self.heavy } else { &mut self.light }.push_back(asked);
    }

    /// How long after the last group began the next may begin. `None` while there is nothing to do.
    fn patience(&self) -> Option<Duration> {
        match (self.light.len(), self.heavy.len()) {
            (0, 0) => None,
            (ROWS_A_STATEMENT.., _) | (_, MATCHES_A_GROUP..) => Some(Duration::ZERO),
            _ => Some(if self.has_move { BETWEEN_MOVES } else { BETWEEN_GROUPS }),
        }
    }

    fn next_group(&mut self, most_heavy: usize) -> Vec<Asked> {
        let light = self.light.len().min(ROWS_A_STATEMENT);
        let heavy = self.heavy.len().min(most_heavy);
        self.has_move = light < self.light.len();
        self.light.drain(..light).chain(self.heavy.drain(..heavy)).collect()
    }
}

async fn work(db: Db, lane: Lane, most_heavy: usize, mut jobs: mpsc::UnboundedReceiver<Asked>) {
    let mut waiting = Waiting::default();
    let mut last = Instant::now();
    loop {
        for asked in iter::from_fn(|| jobs.try_recv().ok()) {
            waiting.add(asked);
        }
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
        if !commit(&db, lane, waiting.next_group(most_heavy)).await {
            // Or each group would wait its turn to meet the same failure.
            let Waiting { light, heavy, .. } = mem::take(&mut waiting);
            for (_, answer) in light.into_iter().chain(heavy).chain(iter::from_fn(|| jobs.try_recv().ok())) {
                let _ = answer.send(Err(StoreError::NotTried));
            }
        }
    }
}

/// Answers every job, and says whether the database is fit for more.
async fn commit(db: &Db, lane: Lane, mut group: Vec<Asked>) -> bool {
    let outcome = db.write_here(lane, async |transaction| apply(db, transaction, &group).await).await;
    if group.iter().any(|(job, _)| matches!(job, Job::End(_))) {
        standings::note_change(db);
    }
    match outcome {
        Ok(done) => {
            for ((_, answer), done) in group.into_iter().zip(done) {
                let _ = answer.send(Ok(done));
            }
            true
        }
        // One match's fault must not fail the others.
        Err(error) if error.lies_in_the_data() && group.len() > 1 => {
            let later = group.split_off(group.len() / 2);
            Box::pin(commit(db, lane, group)).await && Box::pin(commit(db, lane, later)).await
        }
        Err(error) => {
            let error = Arc::new(error);
            for (_, answer) in group {
                let _ = answer.send(Err(StoreError::Shared(error.clone())));
            }
            error.lies_in_the_data()
        }
    }
}

/// Jobs of one kind share their statements. Ends come first, since they count towards the daily cap of a start.
async fn apply(db: &Db, transaction: &DatabaseTransaction, group: &[Asked]) -> Result<Vec<Done>> {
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
    let mut people = Vec::from_iter(told.iter().map(|&(_, account)| account));
    people.extend(blocks.iter().flat_map(|change| [change.account, change.other]));
    lock(transaction, &starts, &ends, people).await?;

    let ended = matches::write_ends(db, transaction, &ends).await?;
    let mut unranked = matches::write_starts(db, transaction, &starts).await?.into_iter();
    matches::add_events(transaction, events).await?;
    matches::write_told(transaction, told).await?;
    accounts::write_blocks(transaction, blocks).await?;
    let mut endings = ended.publish(transaction).await?.into_iter();
    let done = |(job, _): &Asked| match job {
        Job::Start(_) => Done { unranked: unranked.next().flatten(), ending: None },
        Job::End(_) => Done { unranked: None, ending: endings.next() },
        _ => Done::default(),
    };
    Ok(group.iter().map(done).collect())
}

async fn lock(
    transaction: &DatabaseTransaction,
    starts: &[&Starting],
    ends: &[&MatchEnd],
    mut people: Vec<AccountId>,
) -> Result<()> {
    if starts.is_empty() && ends.is_empty() {
        return locks::accounts(transaction, people, Purpose::Refer).await;
    }
    if ends.iter().any(|end| matches!(end.trace, Trace::Entries(_))) {
        Lock::Ratings.share(transaction).await?;
    }
    people.extend(accounts::named_by(transaction, starts.iter().flat_map(|one| one.everyone())).await?);
    let ending = Vec::from_iter(ends.iter().map(|end| &end.id));
    locks::accounts_and_players(transaction, people, &ending, Purpose::Change).await
}
