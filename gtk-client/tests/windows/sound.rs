//! What reaches a real sound server.

use std::{f32::consts::TAU, fs};

use crate::support::*;

fn is_loud(samples: &[f32]) -> bool {
    samples.iter().any(|sample| sample.abs() > 0.02)
}

fn is_silent(samples: &[f32]) -> bool {
    samples.iter().all(|&sample| sample == 0.0)
}

/// Ten seconds of 1 kHz, as a WAV file of 8,000 samples a second.
fn whistle() -> Vec<u8> {
    let header =
        b"RIFF\xa4\x38\x01\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x80\x38\x01\0";
    header
        .iter()
        .copied()
        .chain((0..80_000).map(|nth| (128.0 + 120.0 * (TAU * (nth % 8) as f32 / 8.0).sin()) as u8))
        .collect()
}

fn is_whistle(samples: &[f32]) -> bool {
    is_loud(samples) && (248..=252).contains(&samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count())
}

#[test]
fn music_plays_from_launch_obeys_the_player_and_outlives_its_device() {
    let _turn = turn();
    let data = tempfile::tempdir().unwrap();
    let mut speakers = Speakers::new();
    speakers.plug(true);
    let mut client = speakers.client(data.path());
    speakers.come_to("music played", is_loud);
    client.choose_from_menu("Stop music");
    speakers.come_to("it stopped", is_silent);
    let mut next = speakers.record();
    let Point(x, y) = client.place("About");
    next();
    client.script(&format!("mousemove {x} {y}"));
    eventually("the item ticked", || is_loud(&next()));

    client.click("Settings");
    let bad = data.path().join("<b>bad.mp3");
    let good = data.path().join("good.wav");
    fs::write(&bad, "not music").and_then(|()| fs::write(&good, whistle())).unwrap();
    client.click("My music");
    client.choose_file(&bad, "Open");
    client.hears("“<b>bad.mp3” cannot be played.");
    speakers.come_to("the game's own music took over", is_loud);
    client.click("Choose files…");
    client.choose_file(&good, "Open");
    speakers.come_to("the file played", is_whistle);

    speakers.plug(false);
    client.sees("No sound device was found");
    speakers.plug(true);
    speakers.come_to("the file played again", is_whistle);
    client.loses_sight_of("No sound device was found");

    client.focus();
    client.reach("Tab", "Music and countryside");
    client.keys("Tab Home Tab Home");
    speakers.come_to("both volumes were down", is_silent);
    client.reach("Tab", "Music and countryside");
    client.keys("Tab End Escape");
    client.sees("Play on this computer");
    client.click("Sound");
    speakers.come_to("the switch was off", is_silent);
    client.quit();
    client.exits();

    let client = speakers.client(data.path());
    client.click("About");
    client.sees("Đông Hồ");
    speakers.come_to("it was still off", is_silent);
    assert!(!client.log().contains("played"));
    client.keys("ctrl+m");
    speakers.come_to("the file was remembered, at full volume", |samples| {
        is_whistle(samples) && samples.iter().any(|&sample| sample > 0.35)
    });
}

#[test]
fn a_race_and_the_boards_are_heard() {
    let _turn = turn();
    let hall = Hall::new();
    let mut speakers = Speakers::new();
    speakers.plug(true);
    let rival = hall.bot("Cám");
    let an = speakers.client(hall.data());
    an.click("Join a hall");
    an.fill("The hall’s address", &format!("{}\n", hall.address));
    an.click("Enter as a guest");
    an.sees("Create room");
    rival.challenge(&an, "An", 4);
    let grains = an.grains();
    an.drag(grains[0].at, grains[0].wrong_basket);
    an.drag_all(&an.grains());
    an.click("Done!");
    for (effect, times) in [("Invite", 1), ("Countdown", 3), ("Go", 1), ("Refusal", 1), ("Grain", 4), ("Win", 1)] {
        an.has_played(effect, times);
    }

    an.click("Lobby");
    an.choose("Cờ tướng", "Two at one screen");
    an.click("Start");
    let points = an.points(false);
    for (text, effect, times) in [
        ("h2g3", "Illegal", 1),
        ("h2e2", "Move", 1),
        ("a6a5", "Move", 2),
        ("e2e6", "Capture", 1),
        ("a5a4", "Move", 3),
        ("b2b4", "Move", 4),
        ("i6i5", "Move", 5),
        ("b4e4", "Check", 1),
    ] {
        an.drag_piece(&points, text);
        an.has_played(effect, times);
    }
    an.click("Lobby");
    an.choose("Ô ăn quan", "Two at one screen");
    an.click("Start");
    for (hand, then) in [("Paper", "An (2), choose"), ("Rock", "An starts")] {
        an.click(hand);
        an.hears(then);
    }
    an.sow("2+");
    an.has_played("Pebble", 5);
}
