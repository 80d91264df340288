//! The store against a real SQLite file, or against PostgreSQL where `TEST_POSTGRES` names one.

mod concurrent_writers;

use std::{sync::LazyLock, time::Duration};

use hoilang_common::{
    Game, Outcome, Reason, Search, Unranked,
    api::MatchRecord,
    games::race::{Deal, RaceSettings},
};
use hoilang_core::{
    Identity,
    matches::{Ending, Entry, HomeRoom, MatchEnd, MatchStart, Opening, SeatResult, Trace},
    seats::{Entrant, SeatKind},
    sort_key, words_of,
};
use jiff::tz::TimeZone;
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use sea_orm::{ConnectionTrait, Database, EntityTrait, Set, sea_query::Expr};
use tempfile::TempDir;
use uuid::Uuid;

use crate::{
    db::{DAY_MS, begin_write, entities::*, now_ms},
    matches::write_ends,
    *,
};

static THREAD: LazyLock<StoreThread> = LazyLock::new(|| StoreThread::start().unwrap());

async fn open() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = open_in(&new_database(&folder).await, TimeZone::UTC).await;
    (folder, store)
}

async fn new_database(folder: &TempDir) -> Location {
    let Ok(server) = std::env::var("TEST_POSTGRES") else { return Location::Sqlite(folder.path().join("hall.db")) };
    let admin = Database::connect(format!("{server}/postgres")).await.unwrap();
    let name = Uuid::new_v4().simple();
    admin.execute_unprepared(&format!("CREATE DATABASE hall_{name}")).await.unwrap();
    format!("{server}/hall_{name}").parse().unwrap()
}

async fn open_in(location: &Location, time_zone: TimeZone) -> Store {
    Store::open(options(location, time_zone), &THREAD).await.unwrap()
}

fn options(location: &Location, time_zone: TimeZone) -> StoreOptions {
    let meters = StoreMeters::register(&prometheus::Registry::new(), &[1.0]).unwrap();
    StoreOptions { location: location.clone(), time_zone, meters }
}

async fn account(store: &Store, name: &str, password_hash: Option<&str>) -> Identity {
    let new = NewAccount { name: name.parse().unwrap(), password_hash: password_hash.map(Into::into), profile: None };
    store.accounts.create(new, Some(TokenHash::of(name))).await.unwrap().unwrap().identity
}

/// Starts a race, and gives the end in which its winner takes `seconds`.
async fn race(store: &Store, grains: u32, seconds: u64, players: &[(&Identity, Outcome)]) -> MatchEnd {
    let start = MatchStart {
        table: None,
        watching_host: None,
        day: None,
        game: Game::NhatThoc,
        settings: RaceSettings::new(Some(grains), Some(60)).to_map(),
        entrants: players
            .iter()
            .map(|(who, _)| Entrant { name: who.name.clone(), kind: SeatKind::Person(who.id) })
            .collect(),
        opening: Opening::Deal(Deal::random(grains, &mut SmallRng::seed_from_u64(1))),
        resumable_in: None,
    };
    let result = |&(_, outcome): &(_, Outcome)| {
        let time = (outcome == Outcome::Win).then_some(Duration::from_secs(seconds));
        SeatResult {
            outcome,
            points: outcome.points(),
            left: false,
            score: Some(grains as i32),
            time,
            place: None,
            played: None,
        }
    };
    let id = Uuid::now_v7().to_string();
    store.queue.start_match(&id, start, Ranking::default()).await.unwrap();
    MatchEnd {
        id,
        reason: Reason::Finished,
        began: true,
        results: players.iter().map(result).collect(),
        trace: Trace::Sorts(Vec::new()),
    }
}

#[tokio::test]
async fn a_result_stored_twice_counts_once() {
    let (_folder, store) = open().await;
    let an = account(&store, "An", None).await;
    let binh = account(&store, "Bình", None).await;
    let end = race(&store, 4, 5, &[(&an, Outcome::Win), (&binh, Outcome::Loss)]).await;
    assert_eq!(store.queue.end_match(end.clone()).await.unwrap(), store.queue.end_match(end.clone()).await.unwrap());
    assert_eq!(store.standings.of(an.id).await.unwrap().0.points, 5);
    assert_eq!(ledger::Entity::find().all(&store.db.readers).await.unwrap().len(), 2);
}

#[tokio::test]
async fn results_that_share_a_commit_and_a_player_each_count_once() {
    let (_folder, store) = open().await;
    let an = account(&store, "An", None).await;
    let binh = account(&store, "Bình", None).await;
    let won = race(&store, 4, 5, &[(&an, Outcome::Win), (&binh, Outcome::Loss)]).await;
    let drawn = race(&store, 4, 5, &[(&binh, Outcome::Draw), (&an, Outcome::Draw)]).await;
    let drawn = MatchEnd { reason: Reason::Timeout, ..drawn };
    let ends = [won.clone(), drawn, won];
    let db = store.db.clone();
    let batch = ends.clone();
    let events = store
        .db
        .write(async move |transaction| {
            write_ends(&db, transaction, &batch.each_ref()).await?.publish(transaction).await
        })
        .await
        .unwrap();
    for (event, end) in events.into_iter().zip(ends) {
        assert_eq!(store.queue.end_match(end.clone()).await.unwrap(), event);
    }
    let an = store.standings.of(an.id).await.unwrap();
    let binh = store.standings.of(binh.id).await.unwrap();
    assert_eq!([(an.0.points, an.1), (binh.0.points, binh.1)], [(6, Some(1)), (1, Some(2))]);
    assert_eq!(store.standings.rebuild().await.unwrap(), 0);
}

#[tokio::test]
async fn a_best_time_comes_from_earlier_races_of_the_same_size() {
    let (_folder, store) = open().await;
    let an = account(&store, "An", None).await;
    let binh = account(&store, "Bình", None).await;
    for (grains, seconds, best_ms) in [(10, 9, None), (4, 2, None), (10, 7, Some(9000)), (10, 8, Some(7000))] {
        let end = race(&store, grains, seconds, &[(&an, Outcome::Win), (&binh, Outcome::Loss)]).await;
        let Ending::Result(result) = store.queue.end_match(end.clone()).await.unwrap() else { panic!() };
        let players = result.seats;
        assert_eq!((players[0].best_ms, players[1].best_ms), (best_ms, None));
    }
}

#[tokio::test]
async fn every_way_to_page_the_leaderboard_agrees_with_the_ledger() {
    let (_folder, store) = open().await;
    let mut rng = SmallRng::seed_from_u64(2);
    let mut players = Vec::new();
    for number in 0..23 {
        players.push(account(&store, &format!("P{number}"), None).await);
    }
    for _ in 0..150 {
        let outcomes = if rng.random_bool(0.6) { [Outcome::Draw; 2] } else { [Outcome::Win, Outcome::Loss] };
        let pair: Vec<_> = players.sample(&mut rng, 2).zip(outcomes).collect();
        store.queue.end_match(race(&store, 4, 5, &pair).await).await.unwrap();
    }

    let ledger = ledger::Entity::find().all(&store.db.readers).await.unwrap();
    let score = |who: &Identity| {
        let rows = ledger.iter().filter(|row| row.account_id == who.id.0);
        rows.map(|row| (row.points, row.wins)).reduce(|sum, row| (sum.0 + row.0, sum.1 + row.1))
    };
    players.retain(|who| score(who).is_some());
    players.sort_by_key(|who| std::cmp::Reverse(score(who)));
    let rank = |who: &Identity| players.iter().filter(|other| score(other) > score(who)).count() as u64 + 1;
    let wanted: Vec<_> = players.iter().map(|who| (rank(who), who.name.clone(), score(who).unwrap())).collect();
    let page = async |start, limit| {
        let page = store.standings.page(Board::default(), start, limit).await.unwrap();
        assert_eq!(page.total, wanted.len() as u64);
        let rows: Vec<_> =
            page.rows.into_iter().map(|row| (row.rank, row.name, (row.totals.points, row.totals.wins))).collect();
        (rows, page.next)
    };

    assert!(wanted.windows(2).any(|pair| pair[0].0 == pair[1].0), "the test needs a tie");
    assert!(wanted[0].2.0 >= 32 && wanted[wanted.len() - 1].2.0 < 32, "the test needs two bands of points");
    assert_eq!(page(PageStart::Top, 1000).await.0, wanted);
    for limit in [1, 4, wanted.len()] {
        let (mut rows, mut next) = page(PageStart::Top, limit).await;
        while let Some(place) = next {
            let more = page(PageStart::After(place), limit).await;
            assert!(!more.0.is_empty());
            rows.extend(more.0);
            next = more.1;
        }
        assert_eq!(rows, wanted);
    }
    for (position, who) in players.iter().enumerate() {
        let first = position.saturating_sub(2).min(wanted.len() - 5);
        assert_eq!(page(PageStart::Around(who.id), 5).await.0, wanted[first..first + 5]);
        assert_eq!(store.standings.of(who.id).await.unwrap().1, Some(wanted[position].0));
    }
}

#[tokio::test]
async fn an_unused_token_expires_unless_it_is_a_guests() {
    let (_folder, store) = open().await;
    account(&store, "Guest", None).await;
    account(&store, "Member", Some("hash")).await;
    let age = async |days: i64| {
        let aged = token::Entity::update_many().col_expr(token::Column::UsedAt, Expr::value(now_ms() - days * DAY_MS));
        aged.exec(&store.db.writer).await.unwrap();
    };
    let works = async |name| store.accounts.with_token(&TokenHash::of(name)).await.unwrap().is_some();
    age(179).await;
    assert!(works("Member").await);
    age(181).await;
    assert!(works("Guest").await && !works("Member").await);
}

#[tokio::test]
async fn periods_turn_at_the_halls_own_midnight() {
    let folder = tempfile::tempdir().unwrap();
    let store = open_in(&new_database(&folder).await, TimeZone::fixed(jiff::tz::offset(7))).await;
    let day = |moment: &str| store.db.day_of(moment.parse().unwrap()).to_string();
    assert_eq!([day("2026-12-31T16:59:59Z"), day("2026-12-31T17:00:00Z")], ["2026-12-31", "2027-01-01"]);
}

#[tokio::test]
async fn a_rebuild_in_another_time_zone_moves_no_points() {
    let folder = tempfile::tempdir().unwrap();
    // These two never have the same date.
    let location = new_database(&folder).await;
    let [east, west] = [14, -12].map(jiff::tz::offset).map(TimeZone::fixed);
    let store = open_in(&location, east).await;
    let an = account(&store, "An", None).await;
    let binh = account(&store, "Bình", None).await;
    store.queue.end_match(race(&store, 4, 5, &[(&an, Outcome::Win), (&binh, Outcome::Loss)]).await).await.unwrap();
    let admin = Store::visit(options(&location, west), &THREAD).await.unwrap();
    assert_eq!(admin.standings.rebuild().await.unwrap(), 0);
}

#[tokio::test]
async fn names_are_listed_and_found_alike_in_every_database() {
    let (_folder, store) = open().await;
    for name in ["An Bình", "Ana", "An", "a-z", "Đức", "Dung", "Zoë", "9x", "Ứng"] {
        account(&store, name, None).await;
    }
    let found = async |query| {
        let accounts = store.accounts.found_by(&Search::new(query), "", 50).await.unwrap();
        accounts.into_iter().map(|found| found.account.identity.name).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(found("").await, "9x, a-z, An, An Bình, Ana, Đức, Dung, Ứng, Zoë");
    assert_eq!([found("du").await, found("z").await, found("a\0").await], ["Đức, Dung", "a-z, Zoë", ""]);
}

#[tokio::test]
async fn the_daily_cap_counts_each_pair_in_any_company_and_no_void_match() {
    let (_folder, store) = open().await;
    let [an, binh, chi] =
        [account(&store, "An", None).await, account(&store, "Bình", None).await, account(&store, "Chi", None).await];
    let ranking = Ranking { daily_cap: 2.try_into().ok(), ..Ranking::default() };
    let mut last = String::new();
    for players in [&[&an, &binh][..], &[&an, &binh, &chi]] {
        let end = race(&store, 4, 5, &players.iter().map(|&who| (who, Outcome::Draw)).collect::<Vec<_>>()).await;
        store.queue.end_match(end.clone()).await.unwrap();
        last = end.id;
    }
    assert_eq!(store.standings.unranked(ranking, &[binh.id, an.id]).await.unwrap(), Some(Unranked::DailyCap));
    assert_eq!(store.standings.unranked(ranking, &[an.id, binh.id, chi.id]).await.unwrap(), None);
    let all_have_met = Ranking { daily_cap: 1.try_into().ok(), ..ranking };
    assert_eq!(
        store.standings.unranked(all_have_met, &[chi.id, binh.id, an.id]).await.unwrap(),
        Some(Unranked::DailyCap)
    );
    assert_eq!(store.standings.unranked(ranking, &[an.id, chi.id]).await.unwrap(), None);
    assert_eq!(store.matches.annul(last).await.unwrap(), Annulled::Done);
    assert_eq!(store.standings.unranked(ranking, &[an.id, binh.id]).await.unwrap(), None);
}

async fn caro(store: &Store, players: [&Identity; 2]) -> Result<String> {
    let position = Some(Entry::Position { first: 0, kept: 0, moves: Vec::new(), clocks_ms: None, elapsed_ms: 0 });
    let start = MatchStart {
        table: None,
        watching_host: None,
        day: None,
        game: Game::Caro,
        settings: Default::default(),
        entrants: players.map(|who| Entrant { name: who.name.clone(), kind: SeatKind::Person(who.id) }).into(),
        opening: Opening::Board(position),
        resumable_in: Some(HomeRoom { code: "123456".parse().unwrap(), listed: true }),
    };
    let id = Uuid::now_v7().to_string();
    store.queue.start_match(&id, start, Ranking::default()).await.map(|_| id)
}

#[tokio::test]
async fn a_move_that_was_stored_but_refused_is_not_in_the_record() {
    let (_folder, store) = open().await;
    let id = caro(&store, [&account(&store, "An", None).await, &account(&store, "Bình", None).await]).await.unwrap();
    for (number, text) in [(2, "1,1"), (3, "2,2")] {
        store
            .queue
            .add_entry(&id, number, &Entry::Move { text: text.into(), clocks_ms: None, elapsed_ms: 0 })
            .await
            .unwrap();
    }
    let results = vec![
        SeatResult {
            outcome: Outcome::Draw,
            points: 1,
            left: false,
            score: None,
            time: None,
            place: None,
            played: None
        };
        2
    ];
    store
        .queue
        .end_match(MatchEnd { id: id.clone(), began: true, reason: Reason::Agreed, results, trace: Trace::Entries(2) })
        .await
        .unwrap();
    assert_eq!(MatchRecord::from(store.matches.whole(&id, None).await.unwrap().unwrap()).moves.len(), 1);
}

#[tokio::test]
async fn a_game_whose_player_was_deleted_while_the_hall_was_down_is_not_reopened() {
    let (_folder, store) = open().await;
    let an = account(&store, "An", None).await;
    let binh = account(&store, "Bình", None).await;
    caro(&store, [&an, &binh]).await.unwrap();
    assert_eq!(store.matches.adopt_orphans(&[]).await.unwrap().len(), 1);
    store.accounts.delete(binh.id, Asker::Admin).await.unwrap();
    assert!(store.matches.adopt_orphans(&[]).await.unwrap().is_empty());
    assert!(matches!(store.untold_ending(an.id).await.unwrap(), Some(Ending::Void { .. })));
}

#[tokio::test]
async fn a_password_that_was_reset_while_it_was_being_checked_is_good_for_nothing() {
    let (_folder, store) = open().await;
    let an = account(&store, "An", Some("old hash")).await;
    let checked = store.accounts.named("An").await.unwrap().unwrap();
    store.accounts.set_password(an.id, "new hash".into(), Asker::Admin).await.unwrap();
    assert!(!store.accounts.add_token(checked.clone(), TokenHash::of("late")).await.unwrap());
    let owner = Asker::Owner(Box::new(checked), TokenHash::of("An"));
    assert!(!store.accounts.set_password(an.id, "old hash".into(), owner.clone()).await.unwrap());
    assert!(!store.accounts.delete(an.id, owner).await.unwrap());
}

#[tokio::test]
async fn no_match_starts_with_a_player_who_has_just_been_renamed_and_that_fails_no_other() {
    let (_folder, store) = open().await;
    let [an, binh, rude] =
        [account(&store, "An", None).await, account(&store, "Bình", None).await, account(&store, "Rude", None).await];
    assert_eq!(store.accounts.rename(rude.id, "Chi".parse().unwrap()).await.unwrap(), Renamed::Done);
    let (stale, sound) = tokio::join!(caro(&store, [&an, &rude]), caro(&store, [&an, &binh]));
    assert!(stale.is_err() && sound.is_ok());
}

#[tokio::test]
async fn a_search_of_a_large_hall_finds_what_reading_every_name_would() {
    let (_folder, store) = open().await;
    let mut rng = SmallRng::seed_from_u64(3);
    let words = ["Nguyễn", "Nguyễn", "Nguyễn", "Văn", "Vân", "Trần", "Trang", "An", "abcdefghijklm1", "abcdefghijklm2"];
    let names = (0..3000).filter_map(|number| {
        format!("{} {number}", Vec::from_iter(words.sample(&mut rng, 2).copied()).join(" ")).parse().ok()
    });
    let mut keys: Vec<String> = names.map(|name| sort_key(&name)).collect();
    keys.sort();
    let transaction = begin_write(&store.db.writer.without_deadline()).await.unwrap();
    for key in &keys {
        let [name, name_key, sort_key] = [key; 3].map(|key| Set(key.clone()));
        let row = account::ActiveModel { name, name_key, sort_key, created_at: Set(0), ..Default::default() };
        account::Entity::insert(row).exec(&transaction).await.unwrap();
        crate::accounts::add_to_search(&transaction, key).await.unwrap();
    }
    transaction.commit().await.unwrap();

    for query in [
        "",
        "n",
        "van ng",
        "tran van 1",
        "nguyen 2999",
        "van van",
        "abcdefghijklm2",
        "a 7",
        "ng%",
        "an zzz",
        "v va van n ng ngu 1",
        "nguyen trang 299",
        "an\\ n",
        "n t v a 1 2 3",
    ] {
        let search = Search::new(query);
        let wanted = Vec::from_iter(keys.iter().filter(|key| search.finds(&words_of(key))).cloned());
        let mut found: Vec<String> = Vec::new();
        while let page = store.accounts.found_by(&search, found.last().map_or("", |key| key), 200).await.unwrap()
            && !page.is_empty()
        {
            found.extend(page.into_iter().map(|found| found.account.identity.sort_key));
        }
        assert_eq!(found, wanted, "{query}");
    }
}

#[tokio::test]
async fn a_closed_file_can_be_opened_again_while_its_last_store_is_still_held() {
    let folder = tempfile::tempdir().unwrap();
    let location = Location::Sqlite(folder.path().join("hall.db"));
    let first = open_in(&location, TimeZone::UTC).await;
    assert!(matches!(Store::open(options(&location, TimeZone::UTC), &THREAD).await, Err(OpenError::InUse)));
    first.close().await.unwrap();
    assert_eq!(open_in(&location, TimeZone::UTC).await.hall_id(), first.hall_id());
}
