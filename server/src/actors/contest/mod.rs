//! A running contest: an actor that seats its tables, times out absentees and starts its rounds.
//!
//! It holds nothing but those timers. Each step reads the stored [`Contest`](hoilang_core::contest::Contest) and does
//! what that still lacks, so it can be killed at any moment, and its successor only begins the waiting afresh.

mod supervisor;

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use actix::{Actor, ActorContext, ActorFutureExt, AsyncContext, Context, Handler, SpawnHandle, WrapFuture};
use hoilang_common::{ContestStatus, Game, Refusal};
use hoilang_core::{AccountId, TableId, contest::Contest, room::RoomSpec};
use hoilang_store::Contests;
pub use supervisor::Supervisor;

use crate::bus::{
    Bus, ContestChanged,
    lobby::{DueRound, DueTable, SeatTables, Seating},
};

/// The waits between steps: while players change rooms, during a round, and between rounds.
const MOVING: Duration = Duration::from_millis(100);
const BUSY: Duration = Duration::from_secs(1);
const IDLE: Duration = Duration::from_secs(15);
/// The time to take in a draw before its replay, and the standings before a round that starts by itself.
const BEFORE_REPLAY: Duration = Duration::from_secs(5);
const BETWEEN_ROUNDS: Duration = Duration::from_secs(15);
/// Whoever is away so soon after the hall was split may have had no way back.
const AFTER_SPLIT: Duration = Duration::from_secs(10);

struct ContestActor {
    /// It is out during a step.
    steps: Option<Steps>,
    next: Option<SpawnHandle>,
}

struct Steps {
    id: i64,
    store: Contests,
    bus: Arc<Bus>,
    /// When each table that has no match may start.
    due: HashMap<TableId, Instant>,
    /// The round that is over, and when the next is to start.
    pause: Option<(usize, Instant)>,
}

impl Actor for ContestActor {
    type Context = Context<Self>;
}

impl Handler<ContestChanged> for ContestActor {
    type Result = ();

    fn handle(&mut self, _: ContestChanged, ctx: &mut Context<Self>) {
        self.step(ctx);
    }
}

impl ContestActor {
    fn new(id: i64, store: Contests, bus: Arc<Bus>) -> Self {
        Self { steps: Some(Steps { id, store, bus, due: HashMap::new(), pause: None }), next: None }
    }

    fn step(&mut self, ctx: &mut Context<Self>) {
        let Some(mut steps) = self.steps.take() else { return };
        if let Some(next) = self.next.take() {
            ctx.cancel_future(next);
        }
        let stepping = async move { (steps.take_one().await.unwrap_or(Some(BUSY)), steps) };
        ctx.wait(stepping.into_actor(self).map(|(wait, steps), actor, ctx| {
            actor.steps = Some(steps);
            match wait {
                Some(wait) => actor.next = Some(ctx.run_later(wait, Self::step)),
                None => ctx.stop(),
            }
        }));
    }
}

impl Steps {
    /// Says how long to wait before the next, or `None` if nothing is left to do here.
    async fn take_one(&mut self) -> Result<Option<Duration>, Refusal> {
        if self.bus.lobby_node() != self.bus.node || !self.bus.registry.is_open() {
            return Ok(None);
        }
        let Some(stored) = self.store.get(self.id).await? else {
            self.bus.ask_lobby(SeatTables { contest: self.id, round: None, unfinished: Default::default() }).await??;
            return Ok(None);
        };
        if stored.has_news {
            self.store.change(self.id, |_| Ok(())).await??;
        }
        let contest = stored.contest;
        let wanted = self.wanted_tables(&contest);
        let seating = self.bus.ask_lobby(wanted).await??;
        let is_moving = seating.is_moving;
        let has_changed = self.time_out(&contest, seating).await? | self.start_round_if_due(&contest).await?;
        Ok(match contest.status() {
            ContestStatus::Open | ContestStatus::Ended => None,
            ContestStatus::Running if is_moving || has_changed => Some(MOVING),
            ContestStatus::Running if self.pause.is_none() && contest.unfinished_tables(self.id).is_empty() => {
                Some(IDLE)
            }
            ContestStatus::Running => Some(BUSY),
        })
    }

    fn wanted_tables(&mut self, contest: &Contest) -> SeatTables {
        let now = Instant::now();
        let unfinished = contest.unfinished_tables(self.id);
        let earlier = std::mem::take(&mut self.due);
        let mut tables = Vec::new();
        for (id, players) in unfinished.iter().filter_map(|(id, players)| Some((*id, players.clone()?))) {
            let due = earlier.get(&id).copied().unwrap_or(if id.attempt > 0 { now + BEFORE_REPLAY } else { now });
            self.due.insert(id, due);
            let grace_left = (due + grace(contest)).saturating_duration_since(now);
            tables.extend((due <= now).then_some(DueTable { id, players, grace_left }));
        }
        SeatTables {
            contest: self.id,
            round: Some(DueRound { name: contest.name.clone(), spec: RoomSpec::for_round(contest), tables }),
            unfinished: unfinished.into_iter().map(|(id, _)| id).collect(),
        }
    }

    /// Says whether anyone's grace time was over.
    async fn time_out(&mut self, contest: &Contest, Seating { mut absent, .. }: Seating) -> Result<bool, Refusal> {
        // A race that nobody has come to is not lost. Its grace time runs from the first racer's coming.
        let is_deserted =
            |(id, racers): (TableId, Option<Vec<AccountId>>)| racers.is_some_and(|all| absent.contains(&(id, all)));
        if contest.game == Game::NhatThoc && contest.unfinished_tables(self.id).into_iter().all(is_deserted) {
            self.due.values_mut().for_each(|due| *due = Instant::now());
        }
        absent.retain(|(table, _)| self.due.get(table).is_some_and(|due| due.elapsed() >= grace(contest)));
        if absent.is_empty() || self.bus.was_split_within(AFTER_SPLIT) {
            return Ok(false);
        }
        let marking = self.store.change(self.id, move |contest| {
            for (table, players) in absent {
                contest.mark_absent(table, &players);
            }
            Ok(true)
        });
        marking.await?
    }

    /// Says whether it was due. One that cannot be paired is left to the organiser, who is told why on trying.
    async fn start_round_if_due(&mut self, contest: &Contest) -> Result<bool, Refusal> {
        let round = contest.round();
        let pause =
            self.pause.take().filter(|&(over, _)| over == round).unwrap_or((round, Instant::now() + BETWEEN_ROUNDS));
        self.pause = contest.is_next_round_due().then_some(pause);
        if self.pause.take_if(|(_, due)| *due <= Instant::now()).is_none() {
            return Ok(false);
        }
        let starting =
            self.store.change(self.id, move |contest| match contest.round() == round && contest.is_next_round_due() {
                true => contest.start_round(rand::random()),
                false => Ok(()),
            });
        Ok(starting.await?.is_ok())
    }
}

fn grace(contest: &Contest) -> Duration {
    Duration::from_secs(contest.grace_seconds.into())
}
