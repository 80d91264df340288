//! What a player's hand does at a board game.

use super::*;

impl Client {
    /// Chooses a game in the lobby, and then one of the ways to play it.
    pub fn choose(&self, game: &str, way: &str) {
        self.click(game);
        self.click(way);
    }

    /// The centre of a cell on a Caro board of 20 by 20.
    pub fn cell(&self, text: &str) -> Point {
        self.cell_of(20, text)
    }

    /// The same on a board of this size, which has margins of 1 and 0.4 cells.
    pub fn cell_of(&self, size: u8, text: &str) -> Point {
        let width = f64::from(size) + 1.4;
        let is_board = |name: &str| name == "Caro board" || name == "Bàn Caro";
        let Point(middle_x, middle_y) = self.places("the Caro board", is_board)[0].1;
        let side = f64::from(self.width_of(is_board)) / width;
        let (x, y) = text.split_once(',').unwrap();
        let offset = |index: &str| ((index.parse::<f64>().unwrap() + 1.5 - width / 2.0) * side) as i32;
        Point(middle_x + offset(x), middle_y + offset(y))
    }

    /// Marks each cell, and waits for it to reach the list of moves.
    #[track_caller]
    pub fn mark(&self, cells: &str) {
        for text in cells.split(' ') {
            self.click_at(self.cell(text));
            self.sees(&format!(": {}", text.parse::<hoilang_common::games::caro::Cell>().unwrap().name()));
        }
    }

    /// Drags a pit as a move such as `3+` asks, for whoever has the near row.
    pub fn sow(&self, text: &str) {
        let pit: usize = text[..text.len() - 1].parse().unwrap();
        let names = ["en", "vi"].map(|language| named(language, "pit", &(pit % 6).to_string()) + ":");
        let Point(x, y) = self.places(text, |name| names.iter().any(|start| name.starts_with(start)))[0].1;
        let reach = if text.ends_with('+') { 20 } else { -20 };
        self.script(&format!(
            "mousemove {x} {y} mousedown 1 mousemove {} {y} mousemove {} {y} mouseup 1",
            x + reach,
            x + 3 * reach
        ));
    }

    /// Where each point of the Cờ tướng board is, by its name. The board is 9.6 cells wide.
    pub fn points(&self, flipped: bool) -> impl Fn(&str) -> Point + use<> {
        let is_board = |name: &str| name == "Cờ tướng board" || name == "Bàn Cờ tướng";
        let Point(x, y) = self.places("the Cờ tướng board", is_board)[0].1;
        let cell = f64::from(self.width_of(is_board)) / if flipped { -9.6 } else { 9.6 };
        move |name| {
            let (file, rank) = (f64::from(name.as_bytes()[0] - b'a'), f64::from(name.as_bytes()[1] - b'0'));
            Point(x + ((file - 4.0) * cell) as i32, y + ((4.5 - rank) * cell) as i32)
        }
    }

    pub fn drag_piece(&self, points: &impl Fn(&str) -> Point, text: &str) {
        let Point(x, y) = points(&text[..2]);
        let Point(to_x, to_y) = points(&text[2..]);
        self.script(&format!(
            "mousemove {x} {y} mousedown 1 mousemove {} {y} mousemove {to_x} {to_y} mouseup 1",
            x + 15
        ));
    }

    /// Puts a path into the file chooser that is opening, whose button is `accept`, and presses Enter.
    pub fn choose_file(&self, path: &std::path::Path, accept: &str) {
        self.place("Cancel");
        self.focus();
        if accept == "Save" {
            self.keys("ctrl+a");
            self.desktop.screen.type_text(path.to_str().unwrap());
        } else {
            self.keys("ctrl+l");
            // All at once, since the completion of a name that exists races with typing.
            eventually("the box took the path", || {
                self.focused_widget().and_then(|entry| entry.set_text(path.to_str()?)) == Some(true)
            });
        }
        // The chooser ignores Enter while it is still looking the folder up.
        let mut pressed: Option<Instant> = None;
        eventually("the chooser took the path", || {
            let open = self.texts().iter().any(|name| name == "Other Locations");
            if open && pressed.is_none_or(|at| at.elapsed() > Duration::from_secs(3)) {
                self.script("key Return");
                pressed = Some(Instant::now());
            }
            pressed.is_some() && !open
        });
    }
}
