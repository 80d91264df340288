//! SIGKILL at random moments under play, with a contest running.

use std::{
    sync::Mutex,
    thread::{scope, sleep},
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rustix::process::Signal;

use crate::support::*;

const TABLES: usize = 6;

fn survives(kills: u64) {
    let mut hall = Hall::with_settings("rate_limits = 'off'\ndaily_cap = 0");
    let promises = Mutex::<Promises>::default();
    let names: Vec<[String; 2]> = (0..TABLES).map(|table| ["A", "B"].map(|seat| format!("{seat}{table}"))).collect();
    let tokens: Vec<_> = names.iter().map(|pair| pair.each_ref().map(|name| hall.register(name, None))).collect();
    let mut rng = SmallRng::seed_from_u64(kills);
    let mut league = League::new(&hall);
    for kill in 0..kills {
        league.renew(&hall);
        scope(|threads| {
            let (league, address, promises) = (&mut league, hall.address.clone(), &promises);
            let mut own_rng = SmallRng::from_rng(&mut rng);
            threads.spawn(move || league.play(&address, promises, &mut own_rng));
            for (number, (names, tokens)) in names.iter().zip(&tokens).enumerate() {
                let table = Table::enter([&hall.address; 2].map(String::as_str), tokens, names, promises).unwrap();
                let game = ["caro", "caro", "nhat_thoc"][number % 3];
                let mut rng = SmallRng::from_rng(&mut rng);
                threads.spawn(move || table.play(game, &mut rng, || true).unwrap_err());
            }
            // These waits are the random moments. The long ones fall around the end of a race.
            sleep(Duration::from_millis(if kill % 8 == 0 {
                rng.random_range(3300..4300)
            } else {
                rng.random_range(0..600)
            }));
            hall.stop(Signal::KILL);
        });
        // It is killed as it starts, too.
        hall.process = hall.spawn();
        sleep(Duration::from_millis(rng.random_range(0..60)));
        hall.stop(Signal::KILL);
        hall.start_again();
    }
    league.check(&hall);
    promises.into_inner().unwrap().check(&hall);
}

#[test]
fn what_was_promised_survives_a_few_kills_exactly_once() {
    survives(4);
}

#[test]
#[ignore = "for make soak"]
fn what_was_promised_survives_a_thousand_kills_exactly_once() {
    survives(1000);
}
