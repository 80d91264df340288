//! A room with a real store, and stand-ins for the other actors.

use hoilang_common::{Game, SettingsMap, games::race::Deal};
use hoilang_core::{
    matches::{MatchStart, Opening},
    play::{Setup, StartRequest, Table},
    room::RoomSpec,
    seats::SeatKind,
};
use hoilang_store::{Location, NewAccount, Store, StoreOptions, StoreThread};
use jiff::tz::TimeZone;

use super::*;
use crate::{
    bus::{Bus, LobbyAddress, testing},
    runtime::{EnginePool, Metrics, limits::Limits},
};

/// A game that panics once its match has been stored.
#[derive(Debug)]
struct Faulty;

impl Setup for Faulty {
    fn settings(&self) -> SettingsMap {
        SettingsMap::new()
    }

    fn configure(&mut self, _: &SettingsMap) -> Result<(), Refusal> {
        Ok(())
    }

    fn check_seat(&self, _: SeatKind) -> Result<(), Refusal> {
        Ok(())
    }

    fn lets_host_sit_out(&self) -> bool {
        false
    }

    fn is_resumable(&self) -> bool {
        false
    }

    fn opening(&self, _: StartRequest, _: Option<usize>, table: &mut Table<'_>) -> Result<Opening, Refusal> {
        Ok(Opening::Deal(Deal::random(4, table.rng)))
    }

    fn begin(&self, _: String, _: MatchStart, _: &mut Table<'_>) -> Option<Box<dyn Match>> {
        panic!("a faulty game")
    }

    fn bytes_to_store(&self) -> usize {
        0
    }
}

#[actix::test]
async fn a_panic_voids_its_own_rooms_match_and_spares_the_next_room_on_its_thread() {
    let folder = tempfile::tempdir().unwrap();
    let thread = StoreThread::start().unwrap();
    let metrics = Arc::new(Metrics::new().unwrap());
    let location = Location::Sqlite(folder.path().join("hall.db"));
    let options = StoreOptions { location, time_zone: TimeZone::UTC, meters: metrics.store.clone() };
    let store = Store::open(options, &thread).await.unwrap();
    let (follower, mut endings) = testing::inbox();
    let bus = Arc::new(Bus::new(
        LobbyAddress::nowhere(),
        testing::inbox().0,
        testing::inbox().0,
        testing::inbox().0,
        vec![follower],
        None,
    ));
    let parts = Arc::new(RoomParts {
        bus: bus.clone(),
        queue: store.queue.clone(),
        matches: store.matches.clone(),
        standings: store.standings.clone(),
        engines: EnginePool::start().unwrap(),
        limits: Arc::new(Limits::new(Default::default())),
        metrics,
        ranking: Default::default(),
        timeouts: Default::default(),
    });
    let hosted_by = async |name: &str, code: &str| {
        let new = NewAccount { name: name.parse().unwrap(), password_hash: None, profile: None };
        let host = store.accounts.create(new, None).await.unwrap().unwrap().identity;
        let code = code.parse().unwrap();
        let spec = RoomSpec::new(Game::NhatThoc);
        let machine =
            Machine::with_setup(code, spec, Box::new(Faulty), Instant::now(), parts.timeouts, rand::make_rng());
        Room::new(code, machine, parts.clone()).start_on(&Arbiter::current());
        let room = bus.room(RoomAddress { node: bus.node, code });
        let (session, inbox) = testing::session(host.id);
        room.attach(host.id, Action::Join { name: host.name, inviters: Vec::new() }, session).answer().await.unwrap();
        (room, host.id, inbox)
    };
    let (failing, an, mut events) = hosted_by("An", "111111").await;
    let (sound, binh, _) = hosted_by("Bình", "222222").await;

    failing.ask(an, Action::AddComputer { level: 1 }).answer().await.unwrap();
    assert_eq!(failing.ask(an, Action::Start).answer().await, Err(ErrorCode::Internal.into()));
    let voided = events.event(|event| if let Event::Voided(voided) = event { Some(voided) } else { None }).await;
    assert_eq!(voided.reason, Reason::ServerError);
    events.event(|event| matches!(event, Event::Left { .. }).then_some(())).await;
    assert_eq!(endings.next().await.unwrap().match_id, voided.match_id);
    assert_eq!(store.matches.latest(None, 9).await.unwrap()[0].status, "void");

    assert!(sound.ask(binh, Action::SetPrivate(true)).answer().await.is_ok());
    assert_eq!(bus.registry.census().rooms, 1);
}
