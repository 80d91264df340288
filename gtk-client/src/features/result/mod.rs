//! How a race ended, for everyone and for me. It also tells of a board game that ended out of sight.

mod own;
mod placing_row;
mod view;

use hoilang_model::{Achievement, Ending, HallState};
pub use view::ResultView;

use crate::client::Client;

/// Called as a match ends.
pub fn note_first_win(client: &Client) {
    let beaten = |hall: &HallState| {
        let Some(Ending::Result(result)) = &hall.ending else { return None };
        Achievement::of(result, &hall.me.name)?.speed_beaten()
    };
    let before = client.model.borrow().profile.speed_beaten;
    if let Some(speed) = client.hall(beaten).flatten().filter(|&speed| speed > before) {
        client.change_hall(|hall| hall.is_first_win = true);
        client.save(move |profile| profile.speed_beaten = speed);
    }
}
