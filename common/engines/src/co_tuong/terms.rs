//! What the evaluation looks at. Each term is a row of weights, and a position counts some of them for each side.

use hoilang_common::games::co_tuong::{Colour, Kind, Layout, Piece, Point, Points, reach};

#[derive(Clone, Copy)]
enum Term {
    /// A piece, by its kind.
    Material,
    /// By its kind, how far it has come, and how near the middle it is.
    Place,
    /// An attacker, by its kind and the advisors and the elephants that it faces.
    Guards,
    /// An attacker, by its kind, whether both advisors face it, and where it is as seen from their general.
    Approach,
    /// A horse, cannon or chariot, by the points that it can go to and that no cheap piece watches.
    Freedom,
    /// A cannon or chariot on the other general's file or rank, by the pieces between and the advisors.
    Aim,
    /// An attack, by whose move it is, both kinds, and whether the victim is protected.
    Threat,
    /// A protected piece, by its kind.
    Protected,
    /// The points of the other palace that one kind attacks, by the advisors.
    Palace,
    /// The force across the river, by the guards that face it.
    Siege,
    /// How much more force a side has on one flank of the other's half.
    Flank,
    /// The points that the other general can flee to, by the force across the river.
    Flight,
    /// Having the move.
    Tempo,
}

const SIZES: [usize; 13] = [
    7,
    7 * 10 * 5,
    4 * 3 * 3,
    4 * 2 * 11 * 6,
    3 * 18,
    2 * 2 * 4 * 3,
    2 * 7 * 7 * 2,
    7,
    4 * 5 * 3,
    16 * 5,
    10,
    5 * 4,
    1,
];

/// Where each term's weights begin, and at the end how many there are.
const STARTS: [usize; SIZES.len() + 1] = {
    let mut starts = [0; SIZES.len() + 1];
    let mut term = 0;
    while term < SIZES.len() {
        starts[term + 1] = starts[term] + SIZES[term];
        term += 1;
    }
    starts
};

pub const COUNT: usize = STARTS[SIZES.len()];

/// The kinds that can cross the river, with what each adds to a side's force.
const ATTACKERS: [(Kind, usize); 4] = [(Kind::Soldier, 1), (Kind::Horse, 2), (Kind::Cannon, 2), (Kind::Chariot, 3)];

/// What one side's pieces bear on.
#[derive(Default)]
struct Army {
    attacks: [Points; 7],
    /// By soldiers, advisors and elephants.
    cheaply_watched: Points,
    advisors: usize,
    elephants: usize,
    /// The force in its own half and in the other, on the left flank, the middle file and the right flank.
    force: [[usize; 3]; 2],
}

impl Army {
    fn watched(&self) -> Points {
        self.attacks.into_iter().collect()
    }
}

/// Calls `count` with each weight that counts, and the side that it counts for.
pub fn each(layout: &Layout, mut count: impl FnMut(Colour, usize)) {
    let mut counter = |colour: Colour, term: Term, at: usize| count(colour, STARTS[term as usize] + at);
    let mut red = home_guard(layout, Colour::Red, &mut |term, at| counter(Colour::Red, term, at));
    let mut black = home_guard(layout, Colour::Black, &mut |term, at| counter(Colour::Black, term, at));
    attackers(layout, Colour::Red, &mut red, &black, &mut |term, at| counter(Colour::Red, term, at));
    attackers(layout, Colour::Black, &mut black, &red, &mut |term, at| counter(Colour::Black, term, at));
    for (colour, own, other) in [(Colour::Red, &red, &black), (Colour::Black, &black, &red)] {
        threats(layout, colour, own, other, &mut |term, at| counter(colour, term, at));
        siege(layout, colour, own, other, &mut |term, at| counter(colour, term, at));
    }
    counter(layout.mover(), Term::Tempo, 0);
}

#[inline]
fn stands(Piece { colour, kind }: Piece, point: Point, count: &mut impl FnMut(Term, usize)) {
    let from_the_edge = point.file().min(8 - point.file());
    count(Term::Material, kind as usize);
    count(Term::Place, kind as usize * 50 + usize::from(5 * colour.advance(point) + from_the_edge));
}

fn home_guard(layout: &Layout, colour: Colour, count: &mut impl FnMut(Term, usize)) -> Army {
    let mut army = Army::default();
    for kind in [Kind::Soldier, Kind::Advisor, Kind::Elephant, Kind::General] {
        let piece = Piece::new(colour, kind);
        for point in layout.all(colour, kind).iter() {
            stands(piece, point, count);
            army.attacks[kind as usize] |= reach::attacks(piece, point, layout.occupied());
            army.advisors += usize::from(kind == Kind::Advisor);
            army.elephants += usize::from(kind == Kind::Elephant);
        }
    }
    army.cheaply_watched = army.attacks[..=Kind::Elephant as usize].iter().copied().collect();
    army
}

fn attackers(layout: &Layout, colour: Colour, own: &mut Army, other: &Army, count: &mut impl FnMut(Term, usize)) {
    let Some(target) = layout.general(colour.other()) else { return };
    let occupied = layout.occupied();
    for (at, (kind, force)) in ATTACKERS.into_iter().enumerate() {
        let piece = Piece::new(colour, kind);
        for point in layout.all(colour, kind).iter() {
            let has_crossed = colour.has_crossed(point);
            if kind == Kind::Soldier && !has_crossed {
                continue;
            }
            let files = usize::from(point.file().abs_diff(target.file()));
            let ranks = usize::from(colour.advance(target) + 2 - colour.advance(point)).min(10);
            count(Term::Guards, (at * 3 + other.advisors) * 3 + other.elephants);
            count(Term::Approach, ((at * 2 + other.advisors / 2) * 11 + ranks) * 6 + files);
            own.force[usize::from(has_crossed)][(point.file().cmp(&4) as isize + 1) as usize] += force;
            if kind == Kind::Soldier {
                continue;
            }
            stands(piece, point, count);
            let attacks = reach::attacks(piece, point, occupied);
            let moves = if kind == Kind::Cannon { reach::slide(point, occupied) - occupied } else { attacks };
            own.attacks[kind as usize] |= attacks;
            count(Term::Freedom, (at - 1) * 18 + (moves - layout.army(colour) - other.cheaply_watched).len());
            if kind != Kind::Horse && (files == 0 || ranks == 2) {
                let screens = (reach::between(point, target) & occupied).iter().take(3).count();
                count(Term::Aim, (((at - 2) * 2 + usize::from(files == 0)) * 4 + screens) * 3 + other.advisors);
            }
        }
    }
}

fn threats(layout: &Layout, colour: Colour, own: &Army, other: &Army, count: &mut impl FnMut(Term, usize)) {
    let is_moving = usize::from(layout.mover() == colour);
    let (watched, protected) = (own.watched(), other.watched());
    for kind in Kind::ALL {
        for _ in (layout.all(colour, kind) & watched).iter() {
            count(Term::Protected, kind as usize);
        }
        for victim in (layout.all(colour.other(), kind) & watched).iter() {
            let cheapest = own.attacks.iter().position(|attacks| attacks.has(victim)).unwrap_or_default();
            let pair = (is_moving * 7 + cheapest) * 7 + kind as usize;
            count(Term::Threat, pair * 2 + usize::from(protected.has(victim)));
        }
    }
}

fn siege(layout: &Layout, colour: Colour, own: &Army, other: &Army, count: &mut impl FnMut(Term, usize)) {
    let palace = reach::bounds(Piece::new(colour.other(), Kind::General)).unwrap_or_default();
    for (at, (kind, _)) in ATTACKERS.into_iter().enumerate() {
        let points = (own.attacks[kind as usize] & palace).iter().take(4).count();
        if points > 0 {
            count(Term::Palace, (at * 5 + points) * 3 + other.advisors);
        }
    }
    let across = own.force[1].iter().sum::<usize>().min(15);
    count(Term::Siege, across * 5 + other.advisors + other.elephants);
    for flank in [0, 2] {
        count(Term::Flank, (own.force[1][flank] + own.force[1][1] / 2).saturating_sub(other.force[0][flank]).min(9));
    }
    let flights = other.attacks[Kind::General as usize] - layout.army(colour.other()) - own.watched();
    count(Term::Flight, flights.iter().count() * 4 + (across / 3).min(3));
}
