//! Racers who each sort two grains a second, whether or not the last has been answered.
//!
//! Each room runs two races. The first are of all lengths, so that results are stored throughout. A racer watches the
//! lists that the desktop client would: both in the lobby, the players in a waiting room, and neither in a race.

use std::{cell::RefCell, collections::VecDeque, pin::pin, rc::Rc, time::Duration};

use futures_util::future::{join_all, try_join_all};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use serde::Deserialize;
use serde_json::json;
use tokio::{
    sync::oneshot,
    task::{JoinHandle, spawn_local},
    time::{Instant, sleep, sleep_until},
};

use crate::{
    Outcome,
    figures::{SPELL, SPELLS, Spell, Waits, median, per_request, total},
    hall::{AT_ONCE, Guest, Hall},
    player::{Glance, PATIENCE, Player},
};

const BETWEEN_SORTS: Duration = Duration::from_millis(500);
/// Once all are seated, the racers set off at this pace, a room at a time.
const BETWEEN_STARTS: Duration = Duration::from_micros(1500);
const COUNTDOWN: Duration = Duration::from_secs(4);

#[derive(Clone, Default)]
pub struct Meters {
    pub replies: Waits,
    /// From a sort to a rival's hearing of it.
    progress: Waits,
}

struct Room {
    /// When each racer sent each sort of this race.
    sent: RefCell<Vec<Vec<Instant>>>,
    meters: Meters,
}

#[derive(Deserialize)]
struct Progress<'a> {
    #[serde(borrow)]
    players: Vec<Count<'a>>,
}

#[derive(Deserialize)]
struct Count<'a> {
    name: &'a str,
    sorted: usize,
}

impl Room {
    /// One racer's part in one race. The host finishes it once it has seen everyone's last grain.
    async fn race(&self, player: &mut Player, seat: usize, offset: Duration, is_watching: bool) -> Outcome {
        let deal = player.event("deal").await?;
        let grains: Vec<u8> = serde_json::from_value(deal["grains"].clone())?;
        let start =
            Instant::now() + Duration::from_millis(deal["starts_in_ms"].as_u64().ok_or("no start")? + 20) + offset;
        if is_watching {
            player.ask(json!({"type": "unwatch_players"})).await?;
        }
        let mut sorted = 0;
        let mut awaited = VecDeque::new();
        let mut seen = vec![0; self.sent.borrow().len()];
        let mut timer = pin!(sleep_until(start));
        let mut finishing = None;
        let mut finished = seat != 0;
        let mut ended = false;
        while !(finished && ended) {
            let text = tokio::select! {
                biased;
                text = player.next() => text?,
                () = &mut timer => {
                    let basket = grains.get(sorted).ok_or("a reply, a rival's progress or the result is missing")?;
                    let id = player.send(format_args!(r#""type":"sort","grain":{sorted},"basket":{basket}"#))?;
                    // From when it was due, so that a generator which falls behind hides nothing.
                    awaited.push_back((id, timer.deadline()));
                    self.sent.borrow_mut()[seat].push(Instant::now());
                    sorted += 1;
                    let next = timer.deadline() + if sorted < grains.len() { BETWEEN_SORTS } else { PATIENCE };
                    timer.as_mut().reset(next);
                    continue;
                }
            };
            match serde_json::from_str(&text)? {
                Glance { kind: "ok", id } if id == finishing => finished = true,
                Glance { kind: "ok", id } => match awaited.pop_front() {
                    Some((asked, due)) if Some(asked) == id => self.meters.replies.add(due.elapsed()),
                    _ => return Err(format!("nothing awaited {text}").into()),
                },
                Glance { kind: "progress", .. } => self.note_progress(&text, seat, &mut seen)?,
                Glance { kind: "result", .. } => ended = true,
                Glance { kind: "room" | "players", .. } => {}
                _ => return Err(format!("a racer got {text}").into()),
            }
            if seat == 0 && finishing.is_none() && seen.iter().all(|&count| count == grains.len()) {
                finishing = Some(player.send(format_args!(r#""type":"finish""#))?);
            }
        }
        let whole = awaited.is_empty() && seen.iter().all(|&count| count == grains.len());
        if whole { Ok(()) } else { Err("a result came before a reply or a rival's progress".into()) }
    }

    fn note_progress(&self, text: &str, own: usize, seen: &mut [usize]) -> Outcome {
        for Count { name, sorted } in serde_json::from_str::<Progress>(text)?.players {
            let seat = name.rsplit('-').next().unwrap_or_default().parse::<usize>()?;
            // Two racers time all their rivals, which is plenty.
            if seat != own && own < 2 {
                for sent in self.sent.borrow()[seat][seen[seat]..sorted].iter() {
                    self.meters.progress.add(sent.elapsed());
                }
            }
            seen[seat] = sorted;
        }
        Ok(())
    }
}

/// Plays races of these lengths, and gives how many.
async fn play(mut players: Vec<Player>, lengths: [usize; 2], meters: Meters, mut rng: SmallRng) -> Outcome<usize> {
    let room = Rc::new(Room { sent: RefCell::default(), meters });
    for (grains, is_first) in lengths.into_iter().zip([true, false]) {
        room.sent.replace(vec![Vec::new(); players.len()]);
        // The others stay on the result, while the host goes back to the room to change its terms.
        players[0].ask(json!({"type": "watch_players"})).await?;
        players[0].ask(json!({"type": "configure", "settings": {"grains": grains, "seconds": 600}})).await?;
        players[0].ask(json!({"type": "start"})).await?;
        let racing = players.into_iter().enumerate().map(|(seat, mut player)| {
            let room = room.clone();
            let offset = BETWEEN_SORTS.mul_f64(rng.random());
            spawn_local(
                async move { room.race(&mut player, seat, offset, is_first || seat == 0).await.map(|()| player) },
            )
        });
        players = try_join_all(racing).await?.into_iter().collect::<Outcome<_>>()?;
    }
    Ok(lengths.len())
}

/// Brings these guests through the lobby into a new room, which the first hosts.
async fn gather(guests: &[Guest]) -> Outcome<Vec<Player>> {
    let mut players = Vec::new();
    let mut entering = json!({"type": "create_room", "game": "nhat_thoc"});
    for guest in guests {
        let mut player = guest.connect().await?;
        player.ask(json!({"type": "watch_players"})).await?;
        player.ask(json!({"type": "watch_lobby"})).await?;
        entering = json!({"type": "join_room", "code": player.ask(entering).await?["code"]});
        player.ask(json!({"type": "unwatch_lobby"})).await?;
        players.push(player);
    }
    Ok(players)
}

async fn wait_and_play(
    mut players: Vec<Player>,
    told: oneshot::Receiver<([usize; 2], SmallRng)>,
    meters: Meters,
) -> Outcome<usize> {
    let too_late = Instant::now() + 5 * PATIENCE;
    let (lengths, rng) = tokio::select! {
        told = told => told?,
        idled = try_join_all(players.iter_mut().map(|player| player.idle_until(too_late))) => {
            return idled.and(Err("a room never set off".into()));
        }
    };
    play(players, lengths, meters, rng).await
}

/// Returns once all are racing, which they then go on doing for `length`.
pub async fn set_off(
    hall: &Hall,
    racers: usize,
    seats: usize,
    length: Duration,
    meters: &Meters,
) -> Outcome<Vec<JoinHandle<Outcome<usize>>>> {
    let guests = hall.guests((0..racers).map(|racer| format!("racer {}-{}", racer / seats, racer % seats))).await?;
    let mut waiting = Vec::new();
    for some in guests.chunks(seats * (AT_ONCE / seats).max(1)) {
        let seated = try_join_all(some.chunks(seats).map(gather)).await?;
        waiting.extend(seated.into_iter().map(|players| {
            let (go, told) = oneshot::channel();
            (go, spawn_local(wait_and_play(players, told, meters.clone())))
        }));
    }
    let mut rng = SmallRng::seed_from_u64(1);
    let began = Instant::now();
    let all_racing = began + BETWEEN_STARTS * racers as u32 + COUNTDOWN;
    let mut rooms = Vec::new();
    for (number, (go, room)) in waiting.into_iter().enumerate() {
        sleep_until(began + BETWEEN_STARTS * (number * seats) as u32).await;
        let grains = (all_racing + length - Instant::now()).div_duration_f64(BETWEEN_SORTS) as usize - 8;
        let first = rng.random_range(4..grains - 4);
        // A room that has failed says so when it is counted.
        let _ = go.send(([first, grains - first], SmallRng::from_rng(&mut rng)));
        rooms.push(room);
    }
    sleep_until(all_racing).await;
    Ok(rooms)
}

pub async fn measure(racers: usize, seats: usize) -> Outcome {
    measure_on(&Hall::new()?, racers, seats).await.map(drop)
}

pub async fn measure_growth(few: usize, many: usize) -> Outcome {
    let p99 = async |racers| -> Outcome<f64> {
        Ok(median(&measure_on(&Hall::new()?, racers, 4).await?, |spell| spell.replies.p99).middle())
    };
    let (low, high) = (p99(few).await?, p99(many).await?);
    println!("The p99 of {many} is {:.1} times that of {few}", high / low);
    Ok(())
}

pub async fn measure_on(hall: &Hall, racers: usize, seats: usize) -> Outcome<Vec<Spell>> {
    let meters = Meters::default();
    let rooms = set_off(hall, racers, seats, SPELL * SPELLS, &meters).await?;
    meters.progress.take();
    let spells = Spell::all(hall, &meters.replies).await?;
    let progress = meters.progress.take();
    let results = total(rooms).await?;
    let peak = hall.mebibytes("VmHWM")?;
    hall.check_wins(results).await?;
    println!("{racers} racers in rooms of {seats}: sorts {}", per_request(&spells));
    println!("  progress p99 {:.0} ms, peak {peak:.0} MiB, {results} results stored", progress.p99);
    Ok(spells)
}

/// A calm spell and a rush of sign-ins, in turns.
pub async fn measure_with_sign_ins(racers: usize) -> Outcome {
    const SIGN_INS: usize = 200;
    let hall = Hall::new()?;
    let meters = Meters::default();
    let member = |number: usize| json!({"name": format!("member {number}"), "password": "a long password"});
    for number in 0..SIGN_INS {
        hall.token("accounts", member(number)).await?;
    }
    let rooms = set_off(&hall, racers, 4, Duration::from_secs(80), &meters).await?;
    let mut calm = Vec::new();
    let mut rush = Vec::new();
    for _ in 0..SPELLS {
        calm.push(Spell::plain(&hall, &meters.replies).await?);
        let all = async {
            join_all((0..SIGN_INS).map(|number| hall.token("tokens", member(number))))
                .await
                .into_iter()
                .try_for_each(|token| token.map(drop))
        };
        rush.push(Spell::of(&hall, &meters.replies, all).await?);
        sleep(Duration::from_millis(200)).await;
    }
    if rooms.iter().any(JoinHandle::is_finished) {
        total(rooms).await?;
        return Err("the sign-ins outlasted the races".into());
    }
    hall.check_wins(total(rooms).await?).await?;
    let p99 = |spells: &[Spell]| median(spells, |spell| spell.replies.p99);
    println!("{racers} racers: p99 {} ms, and {} ms during {SIGN_INS} sign-ins", p99(&calm), p99(&rush));
    println!("  all signed in after {} s", median(&rush, |spell| spell.seconds));
    Ok(())
}
