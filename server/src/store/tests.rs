//! The store against a real SQLite file, or against PostgreSQL where `TEST_POSTGRES` names one.

use std::time::Duration;

use hoilang_common::{
    Game, Outcome, Search,
    protocol::{Event, Reason, Unranked},
    race::{Deal, Settings},
};
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use sea_orm::{ConnectionTrait, Database, EntityTrait, Set, sea_query::Expr};
use tempfile::TempDir;
use uuid::Uuid;

use super::{entities::*, tokens::DAY_MS, *};
use crate::{
    accounts::TokenHash,
    identity::Identity,
    journal::Entry,
    metrics::Metrics,
    paging,
    record::{Entrant, Fate, MatchEnd, MatchStart, Opening, Trace, Who},
};

async fn open() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = open_in(&new_database(&folder).await, TimeZone::UTC).await;
    (folder, store)
}

async fn new_database(folder: &TempDir) -> Location {
    let Ok(server) = std::env::var("TEST_POSTGRES") else { return Location::Sqlite(folder.path().join("hall.db")) };
    let (admin, name) = (Database::connect(format!("{server}/postgres")).await.unwrap(), Uuid::new_v4().simple());
    admin.execute_unprepared(&format!("CREATE DATABASE hall_{name}")).await.unwrap();
    format!("{server}/hall_{name}").parse().unwrap()
}

async fn open_in(location: &Location, time_zone: TimeZone) -> Store {
    Store::open(location, time_zone, Metrics::new().unwrap().store).await.unwrap()
}

async fn account(store: &Store, name: &str, password_hash: Option<&str>) -> Identity {
    let new = NewAccount { name: name.parse().unwrap(), password_hash: password_hash.map(Into::into), profile: None };
    store.create_account(new, Some(&TokenHash::of(name))).await.unwrap().unwrap().identity
}

/// Starts a race, and gives the end in which its winner takes `seconds`.
async fn race(store: &Store, grains: u32, seconds: u64, players: &[(&Identity, Outcome)]) -> MatchEnd {
    let start = MatchStart {
        game: Game::NhatThoc,
        settings: Settings::new(Some(grains), Some(60)).to_map(),
        entrants: players.iter().map(|(who, _)| Entrant { name: who.name.clone(), who: Who::Person(who.id) }).collect(),
        opening: Opening::Deal(Deal::random(grains, &mut SmallRng::seed_from_u64(1))),
    };
    let fate = |&(_, outcome): &(_, Outcome)| {
        let time = (outcome == Outcome::Win).then_some(Duration::from_secs(seconds));
        Fate { outcome, points: outcome.points(), left: false, score: Some(grains as i32), time }
    };
    let id = Uuid::now_v7().to_string();
    store.start_match(&id, start, Ranking::default()).await.unwrap();
    MatchEnd {
        id,
        reason: Reason::Finished,
        began: true,
        fates: players.iter().map(fate).collect(),
        trace: Trace::Sorts(Vec::new()),
    }
}

#[actix::test]
async fn a_result_stored_twice_counts_once() {
    let (_folder, store) = open().await;
    let (an, binh) = (account(&store, "An", None).await, account(&store, "Bình", None).await);
    let end = race(&store, 4, 5, &[(&an, Outcome::Win), (&binh, Outcome::Loss)]).await;
    assert_eq!(store.end_match(end.clone()).await.unwrap(), store.end_match(end.clone()).await.unwrap());
    assert_eq!(store.standing(an.id).await.unwrap().0.points, 5);
    assert_eq!(ledger::Entity::find().all(&store.readers).await.unwrap().len(), 2);
}

#[actix::test]
async fn results_that_share_a_commit_and_a_player_each_count_once() {
    let (_folder, store) = open().await;
    let (an, binh) = (account(&store, "An", None).await, account(&store, "Bình", None).await);
    let won = race(&store, 4, 5, &[(&an, Outcome::Win), (&binh, Outcome::Loss)]).await;
    let drawn = race(&store, 4, 5, &[(&binh, Outcome::Draw), (&an, Outcome::Draw)]).await;
    let drawn = MatchEnd { reason: Reason::Timeout, ..drawn };
    let ends = [&won, &drawn, &won];
    let events = store.write(async |transaction| store.write_ends(transaction, &ends).await).await.unwrap();
    for (event, end) in events.into_iter().zip(ends) {
        assert_eq!(store.end_match(end.clone()).await.unwrap(), event);
    }
    let (an, binh) = (store.standing(an.id).await.unwrap(), store.standing(binh.id).await.unwrap());
    assert_eq!([(an.0.points, an.1), (binh.0.points, binh.1)], [(6, Some(1)), (1, Some(2))]);
    assert_eq!(store.rebuild_standings().await.unwrap(), 0);
}

#[actix::test]
async fn a_best_time_comes_from_earlier_races_of_the_same_size() {
    let (_folder, store) = open().await;
    let (an, binh) = (account(&store, "An", None).await, account(&store, "Bình", None).await);
    for (grains, seconds, best_ms) in [(10, 9, None), (4, 2, None), (10, 7, Some(9000)), (10, 8, Some(7000))] {
        let end = race(&store, grains, seconds, &[(&an, Outcome::Win), (&binh, Outcome::Loss)]).await;
        let Event::Result(result) = store.end_match(end.clone()).await.unwrap() else { panic!() };
        let players = result.players;
        assert_eq!((players[0].best_ms, players[1].best_ms), (best_ms, None));
    }
}

#[actix::test]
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
        store.end_match(race(&store, 4, 5, &pair).await).await.unwrap();
    }

    let ledger = ledger::Entity::find().all(&store.readers).await.unwrap();
    let score = |who: &Identity| {
        let rows = ledger.iter().filter(|row| row.account_id == who.id.0);
        rows.map(|row| (row.points, row.wins)).reduce(|sum, row| (sum.0 + row.0, sum.1 + row.1))
    };
    players.retain(|who| score(who).is_some());
    players.sort_by_key(|who| std::cmp::Reverse(score(who)));
    let rank = |who: &Identity| players.iter().filter(|other| score(other) > score(who)).count() as u64 + 1;
    let wanted: Vec<_> = players.iter().map(|who| (rank(who), who.name.clone(), score(who).unwrap())).collect();
    let page = async |start, limit| {
        let page = store.leaderboard(Board::default(), start, limit).await.unwrap();
        assert_eq!(page.total, wanted.len() as u64);
        let rows: Vec<_> =
            page.entries.into_iter().map(|row| (row.rank, row.name, (row.totals.points, row.totals.wins))).collect();
        (rows, paging::place(page.next_cursor.as_deref()).unwrap())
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
        assert_eq!(store.standing(who.id).await.unwrap().1, Some(wanted[position].0));
    }
}

#[actix::test]
async fn an_unused_token_expires_unless_it_is_a_guests() {
    let (_folder, store) = open().await;
    account(&store, "Guest", None).await;
    account(&store, "Member", Some("hash")).await;
    let age = async |days: i64| {
        let aged = token::Entity::update_many().col_expr(token::Column::UsedAt, Expr::value(now_ms() - days * DAY_MS));
        aged.exec(&store.writer).await.unwrap();
    };
    let works = async |name| store.account_with_token(&TokenHash::of(name)).await.unwrap().is_some();
    age(179).await;
    assert!(works("Member").await);
    age(181).await;
    assert!(works("Guest").await && !works("Member").await);
}

#[actix::test]
async fn periods_turn_at_the_halls_own_midnight() {
    let folder = tempfile::tempdir().unwrap();
    let store = open_in(&new_database(&folder).await, TimeZone::fixed(jiff::tz::offset(7))).await;
    let day = |moment: &str| store.day_of(moment.parse().unwrap()).to_string();
    assert_eq!([day("2026-12-31T16:59:59Z"), day("2026-12-31T17:00:00Z")], ["2026-12-31", "2027-01-01"]);
}

#[actix::test]
async fn a_rebuild_in_another_time_zone_moves_no_points() {
    let folder = tempfile::tempdir().unwrap();
    // These two never have the same date.
    let (location, [east, west]) = (new_database(&folder).await, [14, -12].map(jiff::tz::offset).map(TimeZone::fixed));
    let store = open_in(&location, east).await;
    let (an, binh) = (account(&store, "An", None).await, account(&store, "Bình", None).await);
    store.end_match(race(&store, 4, 5, &[(&an, Outcome::Win), (&binh, Outcome::Loss)]).await).await.unwrap();
    let admin = Store::visit(&location, west, store.meters.clone()).await.unwrap();
    assert_eq!(admin.rebuild_standings().await.unwrap(), 0);
}

#[actix::test]
async fn names_are_listed_and_found_alike_in_every_database() {
    let (_folder, store) = open().await;
    for name in ["An Bình", "Ana", "An", "a-z", "Đức", "Dung", "Zoë", "9x", "Ứng"] {
        account(&store, name, None).await;
    }
    let found = async |query| {
        let accounts = store.accounts_found_by(&Search::new(query), "", 50).await.unwrap();
        accounts.into_iter().map(|found| found.account.identity.name).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(found("").await, "9x, a-z, An, An Bình, Ana, Đức, Dung, Ứng, Zoë");
    assert_eq!([found("du").await, found("z").await, found("a\0").await], ["Đức, Dung", "a-z, Zoë", ""]);
}

#[actix::test]
async fn the_daily_cap_counts_each_pair_in_any_company_and_no_void_match() {
    let (_folder, store) = open().await;
    let [an, binh, chi] =
        [account(&store, "An", None).await, account(&store, "Bình", None).await, account(&store, "Chi", None).await];
    let ranking = Ranking { daily_cap: 2.try_into().ok(), ..Ranking::default() };
    let mut last = String::new();
    for players in [&[&an, &binh][..], &[&an, &binh, &chi]] {
        let end = race(&store, 4, 5, &players.iter().map(|&who| (who, Outcome::Draw)).collect::<Vec<_>>()).await;
        store.end_match(end.clone()).await.unwrap();
        last = end.id;
    }
    assert_eq!(store.unranked(ranking, &[binh.id, an.id]).await.unwrap(), Some(Unranked::DailyCap));
    assert_eq!(store.unranked(ranking, &[an.id, binh.id, chi.id]).await.unwrap(), None);
    let all_have_met = Ranking { daily_cap: 1.try_into().ok(), ..ranking };
    assert_eq!(store.unranked(all_have_met, &[chi.id, binh.id, an.id]).await.unwrap(), Some(Unranked::DailyCap));
    assert_eq!(store.unranked(ranking, &[an.id, chi.id]).await.unwrap(), None);
    assert_eq!(store.annul(&last).await.unwrap(), Annulled::Done);
    assert_eq!(store.unranked(ranking, &[an.id, binh.id]).await.unwrap(), None);
}

async fn caro(store: &Store, players: [&Identity; 2]) -> Result<String> {
    let position = Some(Entry::Position { first: 0, kept: 0, moves: Vec::new(), clocks_ms: None, elapsed_ms: 0 });
    let start = MatchStart {
        game: Game::Caro,
        settings: Default::default(),
        entrants: players.map(|who| Entrant { name: who.name.clone(), who: Who::Person(who.id) }).into(),
        opening: Opening::Board { code: "123456".parse().unwrap(), listed: true, position },
    };
    let id = Uuid::now_v7().to_string();
    store.start_match(&id, start, Ranking::default()).await.map(|_| id)
}

#[actix::test]
async fn a_move_that_was_stored_but_refused_is_not_in_the_record() {
    let (_folder, store) = open().await;
    let id = caro(&store, [&account(&store, "An", None).await, &account(&store, "Bình", None).await]).await.unwrap();
    for (number, text) in [(2, "1,1"), (3, "2,2")] {
        store.add_entry(&id, number, &Entry::Move { text: text.into(), clocks_ms: None, elapsed_ms: 0 }).await.unwrap();
    }
    let fates = vec![Fate { outcome: Outcome::Draw, points: 1, left: false, score: None, time: None }; 2];
    store
        .end_match(MatchEnd { id: id.clone(), began: true, reason: Reason::Agreed, fates, trace: Trace::Entries(2) })
        .await
        .unwrap();
    assert_eq!(store.match_record(&id, None).await.unwrap().unwrap().moves.len(), 1);
}

#[actix::test]
async fn a_game_whose_player_was_deleted_while_the_hall_was_down_is_not_reopened() {
    let (_folder, store) = open().await;
    let (an, binh) = (account(&store, "An", None).await, account(&store, "Bình", None).await);
    caro(&store, [&an, &binh]).await.unwrap();
    assert_eq!(store.adopt_orphans(&[]).await.unwrap().len(), 1);
    store.delete_account(&binh, Asker::Admin).await.unwrap();
    assert!(store.adopt_orphans(&[]).await.unwrap().is_empty());
    assert!(matches!(store.untold_ending(an.id).await.unwrap(), Some(Event::Voided(_))));
}

#[actix::test]
async fn a_password_that_was_reset_while_it_was_being_checked_is_good_for_nothing() {
    let (_folder, store) = open().await;
    let an = account(&store, "An", Some("old hash")).await;
    let checked = store.account_named("An").await.unwrap().unwrap();
    store.set_password(an.id, "new hash".into(), Asker::Admin).await.unwrap();
    assert!(!store.add_token(&checked, &TokenHash::of("late")).await.unwrap());
    let owner = Asker::Owner(&checked, &TokenHash::of("An"));
    assert!(!store.set_password(an.id, "old hash".into(), owner).await.unwrap());
    assert!(!store.delete_account(&an, owner).await.unwrap());
}

#[actix::test]
async fn no_match_starts_with_a_player_who_has_just_been_renamed_and_that_fails_no_other() {
    let (_folder, store) = open().await;
    let [an, binh, rude] =
        [account(&store, "An", None).await, account(&store, "Bình", None).await, account(&store, "Rude", None).await];
    assert_eq!(store.rename(&rude, &"Chi".parse().unwrap()).await.unwrap(), Renamed::Done);
    let (stale, sound) = tokio::join!(caro(&store, [&an, &rude]), caro(&store, [&an, &binh]));
    assert!(stale.is_err() && sound.is_ok());
}

#[actix::test]
async fn a_search_of_a_large_hall_finds_what_reading_every_name_would() {
    let ((_folder, store), mut rng) = (open().await, SmallRng::seed_from_u64(3));
    let words = ["Nguyễn", "Nguyễn", "Nguyễn", "Văn", "Vân", "Trần", "Trang", "An", "abcdefghijklm1", "abcdefghijklm2"];
    let names = (0..3000).filter_map(|number| {
        format!("{} {number}", Vec::from_iter(words.sample(&mut rng, 2).copied()).join(" ")).parse().ok()
    });
    let mut keys: Vec<String> = names.map(|name| crate::identity::sort_key(&name)).collect();
    keys.sort();
    let transaction = begin_write(&store.writer.without_deadline()).await.unwrap();
    for key in &keys {
        let [name, name_key, sort_key] = [key; 3].map(|key| Set(key.clone()));
        let row = account::ActiveModel { name, name_key, sort_key, created_at: Set(0), ..Default::default() };
        account::Entity::insert(row).exec(&transaction).await.unwrap();
        search::add(&transaction, key).await.unwrap();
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
        let wanted = Vec::from_iter(keys.iter().filter(|key| search.finds(&crate::identity::words_of(key))).cloned());
        let mut found: Vec<String> = Vec::new();
        while let page = store.accounts_found_by(&search, found.last().map_or("", |key| key), 200).await.unwrap()
            && !page.is_empty()
        {
            found.extend(page.into_iter().map(|found| found.account.identity.sort_key));
        }
        assert_eq!(found, wanted, "{query}");
    }
}
