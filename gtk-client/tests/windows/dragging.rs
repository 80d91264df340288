use crate::support::*;

fn race(grains: u32) -> (Client, Bot, Hall) {
    let hall = Hall::new();
    let rival = hall.bot("Cám");
    let an = Client::guest(hall.data(), &hall.address, "An");
    rival.challenge(&an, "An", grains);
    (an, rival, hall)
}

#[track_caller]
fn hall_counts(rival: &Bot, sorted: usize) {
    rival.take(|event| event["type"] == "progress" && event["players"][0]["sorted"] == sorted);
}

#[test]
fn a_slow_drag_arrives_through_the_drop_target_and_no_flick_is_lost() {
    let _turn = turn_with_a_core();
    let (an, rival, _hall) = race(200);
    let grains = an.grains();
    assert_eq!(grains.len(), 200);
    let on_screen = |Point(x, y): Point| (0..1366).contains(&x) && (0..768).contains(&y);
    assert!(grains.iter().all(|grain| on_screen(grain.at) && on_screen(grain.basket)));

    an.drag_all(&grains[..5]);
    hall_counts(&rival, 5);
    assert_eq!(an.landed_via("drop target"), 5, "{}", an.log());

    an.flick_all(&grains[5..105], 40);
    hall_counts(&rival, 105);

    // Around the moment at which the gesture hands a press over to the `DragSource`.
    for (some, ms) in grains[105..].chunks(19).zip([80, 100, 110, 135, 200]) {
        an.flick_all(some, ms);
    }
    an.sees("200/200");
    hall_counts(&rival, 200);
}

#[test]
fn a_refused_grain_goes_back_and_clicks_and_resizing_are_safe() {
    let _turn = turn();
    let (an, rival, _hall) = race(6);
    let grains = an.grains();
    an.drag(grains[0].at, grains[0].wrong_basket);
    an.drag(grains[1].at, grains[2].at);
    an.drag(grains[2].at, Point(1300, 400));
    an.click_at(grains[3].at);
    an.click_at(grains[3].wrong_basket);
    eventually("the basket refused the click", || an.log().contains("via=\"clicks\" landed=false"));
    assert!(an.grains().iter().map(|grain| grain.at).eq(grains.iter().map(|grain| grain.at)));

    an.click_at(grains[0].at);
    an.click_at(grains[0].basket);
    hall_counts(&rival, 1);

    // The window shrinks with a grain in the hand, which then lands where the basket used to be.
    an.carry(grains[1].at, grains[1].basket);
    an.resize(800, 560);
    an.let_go();
    let grains = an.grains();
    assert_eq!(grains.len(), 5);
    an.drag_all(&grains);
    an.click("Done!");
    an.sees("You win!");

    // A race that ends with a grain in the hand leaves nothing behind to upset the next.
    rival.ask("start", json!({}));
    let grain = an.grains()[0];
    an.carry(grain.at, grain.basket);
    rival.sort(0);
    rival.sort(6);
    rival.finish();
    an.sees("Cám wins");
    an.let_go();
    rival.ask("start", json!({}));
    an.drag_all(&an.grains()[..1]);
    an.sees("1/6");
}

#[test]
fn on_wayland_drags_and_flicks_all_land_and_the_window_moves_by_its_background_and_header() {
    let _turn = turn_with_a_core();
    let hall = Hall::new();
    let rival = hall.bot("Cám");
    let an = Client::on_wayland(hall.data(), &["--server", &hall.address, "--profile", "An"]);
    an.click("Enter as a guest");
    an.sees("Create room");
    for (from, to) in [(Point(60, 300), Point(160, 340)), (Point(500, 60), Point(400, 20))] {
        let before = an.frame().x;
        an.drag(from, to);
        eventually(&format!("a drag from {from:?} moved the window"), || (an.frame().x - before).abs() > 50);
    }
    an.fill_screen();
    rival.challenge(&an, "An", 65);
    let grains = an.grains();
    an.drag_all(&grains[..5]);
    hall_counts(&rival, 5);
    for (some, ms) in grains[5..].chunks(10).zip([40, 80, 100, 110, 135, 200]) {
        an.flick_all(some, ms);
    }
    an.click("Done!");
    an.sees("You win!");
    assert!(an.landed_via("drop target") >= 5);
}

#[test]
fn either_kind_of_renderer_shows_a_light_grain_on_a_dark_tray_until_it_is_sorted() {
    let _turn = turn();
    for renderer in ["cairo", "opengl"] {
        let hall = Hall::new();
        let rival = hall.bot("Cám");
        let an = Client::rendering_with(renderer, hall.data(), &["--server", &hall.address]);
        an.fill("Your name", "An\n");
        an.sees("Create room");
        rival.challenge(&an, "An", 6);
        let grains = an.grains();
        an.photograph(&format!("renderer-{renderer}"));
        eventually("the grain was drawn", || an.grey_at(grains[0].at) > 125);
        an.click_at(grains[0].at);
        an.click_at(grains[0].basket);
        eventually("the tray showed in its place", || an.grey_at(grains[0].at) < 120);
    }
}
