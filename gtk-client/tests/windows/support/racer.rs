//! What a player's hand does in a race.

use super::*;

/// A grain on the tray, the basket that takes it, and the one that does not.
#[derive(Clone, Copy)]
pub struct Grain {
    pub at: Point,
    pub basket: Point,
    pub wrong_basket: Point,
}

impl Client {
    /// The grains on the tray, once the countdown has ended.
    #[track_caller]
    pub fn grains(&self) -> Vec<Grain> {
        let is_paddy = |name: &str| name.starts_with("Paddy") || name.contains("thóc");
        let grains = self.places("a grain", |name| name.contains(" grain ") || name.starts_with("Hạt "));
        let baskets = self.places("a basket", |name| name.ends_with(" basket") || name.starts_with("Thúng"));
        let basket = |paddy: bool| baskets.iter().find(|(name, _)| is_paddy(name) == paddy).unwrap().1;
        let grain = |(name, at): &(String, Point)| Grain {
            at: *at,
            basket: basket(is_paddy(name)),
            wrong_basket: basket(!is_paddy(name)),
        };
        grains.iter().map(grain).collect()
    }

    /// Picks a grain up and carries it, at a person's unhurried pace.
    pub fn carry(&self, Point(x, y): Point, Point(to_x, to_y): Point) {
        self.script(&format!(
            "mousemove {x} {y} mousedown 1 sleep 0.12 mousemove {} {} sleep 0.05 mousemove {} {to_y} sleep 0.05 mousemove {to_x} {to_y} sleep 0.05",
            x + 12, y + 12, to_x - 3,
        ));
    }

    pub fn let_go(&self) {
        self.script("mouseup 1 sleep 0.05");
    }

    pub fn drag(&self, from: Point, to: Point) {
        self.carry(from, to);
        self.let_go();
    }

    pub fn drag_all(&self, grains: &[Grain]) {
        let landed = || self.log().matches("landed=true").count();
        for grain in grains {
            let before = landed();
            self.drag(grain.at, grain.basket);
            super::eventually("the grain landed", || landed() > before);
        }
    }

    /// Throws each grain in four strokes, `ms` from press to release, and moves on 30 ms later.
    pub fn flick_all(&self, grains: &[Grain], ms: u32) {
        let flick = |&Grain { at: Point(x, y), basket: Point(to_x, to_y), .. }: &Grain| {
            let stroke = |nth: i32| {
                format!(
                    "sleep {} mousemove {} {} ",
                    f64::from(ms) / 4000.0,
                    x + (to_x - x) * nth / 4,
                    y + (to_y - y) * nth / 4
                )
            };
            format!("mousemove {x} {y} mousedown 1 {} mouseup 1 sleep 0.03 ", (1..=4).map(stroke).collect::<String>())
        };
        self.script(&grains.iter().map(flick).collect::<String>());
    }

    /// How many grains have landed by one of the board's ways of hearing a release.
    pub fn landed_via(&self, way: &str) -> usize {
        self.log().matches(&format!("via=\"{way}\" landed=true")).count()
    }
}
