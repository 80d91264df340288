//! The race in a browser, against a desktop's window.

use crate::support::*;

/// Flicks so many, and misses each one's centre by up to ten pixels, as a finger does.
fn flick(browser: &Browser, count: usize) {
    let before = browser.grains();
    for (nth, [(x, y), basket]) in before[..count].iter().enumerate() {
        let (across, down) = (nth as f64).sin_cos();
        browser.drag(&[(x + 10.0 * across, y + 10.0 * down), *basket]);
    }
    let mut left = browser.centres(".grain");
    left.retain(|grain| !before[count..].iter().any(|[other, _]| other == grain));
    assert_eq!((browser.centres(".grain").len(), left), (before.len() - count, Vec::new()));
}

/// Holds the baskets at each quarter of their swell and of their shake, and says whether they stayed on the screen.
const BASKETS_STAY: &str = "
[...document.querySelectorAll('.wicker')].every(basket => ['right', 'wrong'].every(landing => {
    basket.dataset.landing = landing;
    const [motion] = basket.getAnimations();
    const boxes = [1, 2, 3].map(quarter => {
        motion.currentTime = motion.effect.getTiming().duration * quarter / 4;
        return basket.getBoundingClientRect();
    });
    delete basket.dataset.landing;
    return boxes.every(box => box.left >= 0 && box.right <= innerWidth);
}))";

#[test]
fn a_phone_scans_the_projector_and_sorts_sixty_grains_through_a_turn_a_reload_and_a_lost_network() {
    let _turn = turn();
    let hall = Hall::new();
    let cable = Cable::to(&hall);
    let teacher = Client::on_screen((1024, 768), hall.data(), "en", &["--server", &hall.address, "--profile", "Lan"]);
    teacher.click("Enter as a guest");
    teacher.click("Create room");
    teacher.fill("Grains", "60\n");
    teacher.click("Time in seconds: 10:00");
    teacher.click("Projector");
    let link = teacher.scan();
    teacher.photograph("browser-projector");

    let phone = Browser::new(PHONE, "vi");
    phone.go(&link.replace(&hall.address, &cable.address));
    phone.fill("Tên của bạn", "Nguyễn Thị Tấm");
    phone.look("a0-entry");
    phone.press(&message("vi", "enter-as-guest"));
    teacher.sees("Nguyễn Thị Tấm");
    let rival = hall.bot("Cám");
    rival.ask("join_room", json!({"code": link.split_once("room=").unwrap().1}));
    phone.sees("Cám");
    phone.look("a1-room");
    teacher.click("Start");
    phone.sees(&message("vi", "race-instruction"));
    phone.look("a2-countdown");
    rival.sort(12);

    phone.look("a3-tray");
    assert_eq!(phone.read(BASKETS_STAY), true);
    flick(&phone, 20);
    phone.resize(740, 360);
    eventually("the tray lay down", || phone.read("document.querySelector('.tray').clientWidth > 400") == true);
    phone.look("a3-tray");
    flick(&phone, 20);
    teacher.sees("Tấm 40/60");
    phone.reload();
    phone.sees("40/60");
    assert_eq!(phone.read(BASKETS_STAY), true);

    phone.look("a3-reloaded");
    cable.plug(false);
    phone.sees(&message("vi", "link-lost"));
    flick(&phone, 10);
    phone.forgive("WebSocket");
    cable.plug(true);
    teacher.sees("Tấm 50/60");
    phone.read("0");
    phone.tools.complaints.borrow_mut().retain(|complaint| !complaint.contains("WebSocket"));
    phone.resize(360, 740);
    eventually("the tray stood up", || phone.read("document.querySelector('.tray').clientWidth < 400") == true);
    for &[grain, basket] in &phone.grains()[1..] {
        phone.tap(grain);
        phone.tap(basket);
    }
    // The tap that follows a flick is not spent on stopping it.
    flick(&phone, 1);
    phone.look("a4-done");
    phone.press(&message("vi", "done"));
    phone.sees(&message("vi", "race-waiting"));
    phone.look("a5-road");
    rival.ask("leave_room", json!({}));
    phone.sees(&message("vi", "you-win"));
    phone.look("a6-result");
}

#[test]
fn a_desktops_browser_races_by_mouse_and_keys() {
    let _turn = turn();
    let hall = Hall::new();
    let window = Client::guest(hall.data(), &hall.address, "An");
    let browser = Browser::guest(DESKTOP, &hall.address, "Bình");
    window.click("Quick match");
    browser.sees("20 grains");
    browser.look("b0-lobby");
    browser.press("Quick match");
    window.drag_all(&window.grains()[..3]);
    browser.sees("3/20");
    browser.look("a3-tray");

    let [grain, basket] = browser.grains()[0];
    browser.drag(&[grain, (1366.0 - basket.0, basket.1)]);
    flick(&browser, 18);
    browser.key("ArrowLeft");
    for left in [2, 1] {
        eventually("a grain was marked", || browser.centres(".grain[data-chosen]").len() == 1);
        let is_rice = browser.centres(".grain[data-chosen][src$='rice.svg']").len() == 1;
        browser.key(if is_rice { "ArrowRight" } else { "ArrowLeft" });
        eventually("it landed", || browser.centres(".grain").len() == left - 1);
    }
    browser.sees("Done!");
    browser.key("Enter");
    browser.sees("You win!");
    window.sees("Bình wins");
    browser.look("a6-result");
}
