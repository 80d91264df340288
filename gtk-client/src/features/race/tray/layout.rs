//! Where everything on the race board goes, at any size.

use gtk::graphene::{Point, Rect};

/// The tray's rim, in frame widths, as its picture draws it.
const RIM: f32 = 0.02;
/// The shelf of baskets, in frame widths.
const SHELF: f32 = 0.18;
const LEAST_SHELF: f32 = 124.0;
const GAP: f32 = 6.0;
/// A small deal has room for huge grains, which would look absurd.
const LARGEST_GRAIN: f32 = 0.068;

pub struct Layout {
    pub tray: Rect,
    /// The tray's inside, twice as wide as it is high.
    frame: Rect,
    /// For paddy, and for rice.
    pub baskets: [Rect; 2],
    /// Kept free for "Đã xong".
    pub done: Rect,
}

impl Layout {
    pub fn new(width: f32, height: f32) -> Self {
        let tray_height = 0.5 + 2.0 * RIM;
        let unit = (width / (1.0 + 2.0 * RIM))
            .min((height - GAP) / (tray_height + SHELF))
            .min((height - GAP - LEAST_SHELF) / tray_height)
            .max(1.0);
        let tray_width = unit * (1.0 + 2.0 * RIM);
        let tray_height = unit * tray_height;
        let shelf = LEAST_SHELF.max(unit * SHELF);
        let tray =
            Rect::new((width - tray_width) / 2.0, (height - tray_height - GAP - shelf) / 2.0, tray_width, tray_height);
        let on_shelf = |from: f32, to: f32| {
            Rect::new(tray.x() + tray_width * from, tray.y() + tray_height + GAP, tray_width * (to - from), shelf)
        };
        Self {
            frame: tray.inset_r(unit * RIM, unit * RIM),
            baskets: [on_shelf(0.02, 0.37), on_shelf(0.63, 0.98)],
            done: on_shelf(0.38, 0.62),
            tray,
        }
    }

    /// The square of a grain at `place`, in a deal whose grains lie `spacing` apart.
    pub fn grain(&self, place: [f64; 2], spacing: f32) -> Rect {
        let [across, down] = place.map(|part| part.clamp(0.0, 1.0) as f32);
        let centre =
            Point::new(self.frame.x() + self.frame.width() * across, self.frame.y() + self.frame.height() * down);
        square(centre, self.frame.width() * spacing.min(LARGEST_GRAIN))
    }
}

pub fn square(centre: Point, side: f32) -> Rect {
    Rect::new(centre.x() - side / 2.0, centre.y() - side / 2.0, side, side)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_any_size_the_parts_fit_and_do_not_overlap() {
        for (width, height) in [(420.0, 300.0), (1090.0, 660.0), (3500.0, 400.0), (500.0, 2000.0)] {
            let layout = Layout::new(width, height);
            let parts = [layout.tray, layout.baskets[0], layout.done, layout.baskets[1]];
            for (index, part) in parts.iter().enumerate() {
                assert!(Rect::new(-0.1, -0.1, width + 0.2, height + 0.2).contains_rect(part));
                assert!(parts[..index].iter().all(|other| other.intersection(part).is_none()));
            }
            assert!((layout.frame.width() / layout.frame.height() - 2.0).abs() < 0.001);
        }
    }
}
