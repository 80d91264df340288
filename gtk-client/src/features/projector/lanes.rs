//! Where each racer's lane lies. A large field has two roads, which lead to the festival from either side.

use gtk::graphene::Rect;

const ON_ONE_ROAD: usize = 14;
const WIDEST_LANE: f32 = 120.0;
const LARGEST_FIGURE: f32 = 110.0;

pub struct Lanes {
    /// The festival's ground, at the end of every lane.
    pub green: Rect,
    width: f32,
    top: f32,
    lane_height: f32,
    on_each_road: usize,
}

/// A racer's name, and their figure ahead of it.
pub struct Spot {
    pub tag: Rect,
    pub figure: Rect,
    pub faces_left: bool,
}

impl Lanes {
    pub fn new(racers: usize, width: f32, height: f32) -> Self {
        let has_two = racers > ON_ONE_ROAD;
        let on_each_road = if has_two { racers.div_ceil(2) } else { racers.max(1) };
        // A figure stands taller than its lane, so half a lane is kept free at each edge.
        let lane_height = (height / (on_each_road as f32 + 0.8)).min(WIDEST_LANE);
        let green = match has_two {
            true => Rect::new(width / 2.0 - 60.0, 0.0, 120.0, height),
            false => Rect::new(width - 190.0, 0.0, 190.0, height),
        };
        Self { green, width, top: (height - lane_height * on_each_road as f32) / 2.0, lane_height, on_each_road }
    }

    /// The style of the names: they are as large as the lanes allow.
    pub fn size_class(racers: usize) -> &'static str {
        match racers {
            ..=7 => "large",
            8..=ON_ONE_ROAD => "medium",
            _ => "dense",
        }
    }

    pub fn lane(&self, nth: usize) -> Rect {
        let left = if nth < self.on_each_road { 0.0 } else { self.width - self.green.x() };
        let top = self.top + self.lane_height * (nth % self.on_each_road) as f32;
        Rect::new(left, top, self.green.x(), self.lane_height)
    }

    /// The grass above and below a single road.
    pub fn verges(&self) -> Vec<Rect> {
        let tops = [0.0, self.green.height() - self.top].into_iter().filter(|_| self.green.x() > self.width / 2.0);
        tops.map(|top| Rect::new(0.0, top, self.green.x(), self.top)).collect()
    }

    /// For a racer who has come this much of the `way`, from 0 to 1.
    pub fn spot(&self, nth: usize, way: f32) -> Spot {
        let lane = self.lane(nth);
        let faces_left = nth >= self.on_each_road;
        let side = (self.lane_height * 1.35).min(LARGEST_FIGURE);
        let tag = lane.width() * if self.green.x() < self.width / 2.0 { 0.4 } else { 0.32 };
        let come = way * (lane.width() - tag - side * 0.6);
        let left_of = |from: f32, length: f32| if faces_left { self.width - from - length } else { from };
        let feet = lane.y() + self.lane_height;
        Spot {
            tag: Rect::new(left_of(come, tag), lane.y(), tag, self.lane_height),
            figure: Rect::new(left_of(come + tag - side * 0.1, side), feet - side, side, side),
            faces_left,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_field_every_racer_is_in_sight_and_no_two_names_overlap() {
        let screen = Rect::new(-0.5, -0.5, 1001.0, 601.0);
        for racers in 1..=40 {
            let lanes = Lanes::new(racers, 1000.0, 600.0);
            for way in [0.0, 1.0] {
                let spots = Vec::from_iter((0..racers).map(|nth| lanes.spot(nth, way)));
                for (nth, spot) in spots.iter().enumerate() {
                    assert!(screen.contains_rect(&spot.tag) && screen.contains_rect(&spot.figure), "{nth} of {racers}");
                    assert!(spot.tag.height() >= 28.0);
                    assert!(
                        spots[..nth].iter().all(|other| other.tag.inset_r(0.5, 0.5).intersection(&spot.tag).is_none())
                    );
                }
            }
        }
    }
}
