//! Which pieces one move chases.
//!
//! Referees differ on the fine points. These are the rulings of pyffish 0.0.90, quirks included.

use super::{Colour, Kind, Layout, Move, Piece, Point, Points, board::Step, reach};

/// The board just after the hunter's move.
struct Hunt {
    layout: Layout,
    hunter: Colour,
    prey: Colour,
    /// What may not be chased: all of the prey's but the general and soldiers that have not crossed.
    game: Points,
    /// The pieces that cannot leave their line, and so neither protect nor strike back.
    pinned: Points,
}

pub fn victims(&Step { before, made }: &Step) -> Points {
    let hunt = Hunt::new(before.after(made));
    let mut victims = Points::NONE;
    for (from, piece) in hunt.pieces(hunt.layout.army(hunt.hunter)) {
        victims |= hunt.new_attacks(&before, made, piece, from).filter(|target| hunt.chases(piece, from, target));
    }
    for (point, piece) in hunt.pieces(shields(&hunt.layout, hunt.prey) - shields(&before, hunt.prey)) {
        victims |= if piece.colour == hunt.prey { hunt.unguarded(piece, point) } else { hunt.raided(piece, point) };
    }
    victims
}

impl Hunt {
    fn new(layout: Layout) -> Self {
        let prey = layout.mover;
        let hunter = layout.mover.other();
        let recruits = layout.all(prey, Kind::Soldier).filter(|point| !prey.has_crossed(point));
        let general = layout.all(prey, Kind::General);
        // The only piece on the file that both generals share keeps them from facing.
        let file = layout.general(hunter).map(Point::file);
        let on_the_file = layout.army(prey).filter(|point| Some(point.file()) == file);
        let veil = if on_the_file.len() == 2 { on_the_file - general } else { Points::NONE };
        let pinned = shields(&layout, prey) | if veil.len() == 1 { veil } else { Points::NONE };
        Self { layout, hunter, prey, game: layout.army(prey) - general - recruits, pinned }
    }

    fn pieces(&self, points: Points) -> impl Iterator<Item = (Point, Piece)> {
        points.iter().filter_map(|point| Some((point, self.layout.piece(point)?)))
    }

    /// What a piece attacks because it has moved, or because the move cleared its way or gave it a screen.
    fn new_attacks(&self, before: &Layout, made: Move, piece: Piece, from: Point) -> Points {
        let occupied = self.layout.occupied();
        let opened = reach::unbounded(piece, from, occupied) - reach::unbounded(piece, from, before.occupied());
        let along_the_move = |point: Point| match made.offset() {
            (0, _) => point.file() == from.file(),
            _ => point.rank() == from.rank(),
        };
        let direct = match piece.kind {
            _ if from != made.to => Points::NONE,
            Kind::General | Kind::Soldier => Points::NONE,
            Kind::Chariot | Kind::Cannon => reach::attacks(piece, from, occupied).filter(|to| !along_the_move(to)),
            _ => reach::attacks(piece, from, occupied),
        };
        (opened | direct) & self.game
    }

    /// An attack chases a piece that is worth more, or one that is unprotected and is not just offered a trade.
    fn chases(&self, attacker: Piece, from: Point, target: Point) -> bool {
        let Some(victim) = self.layout.piece(target) else { return false };
        let occupied = self.layout.occupied();
        match (attacker.kind, victim.kind) {
            (Kind::Horse | Kind::Cannon, Kind::Chariot) => true,
            (Kind::Advisor | Kind::Elephant, Kind::Chariot | Kind::Cannon | Kind::Horse) => true,
            (Kind::Horse, Kind::Horse) if !(reach::diagonal_neighbours(from) & occupied).is_empty() => {
                !reach::attacks(victim, target, occupied).has(from) && !self.is_protected(target, occupied - from)
            }
            (one, other) if one == other && !self.pinned.has(target) => false,
            _ => !self.is_protected(target, occupied - from),
        }
    }

    /// A general does not protect a point on which it would face the other.
    fn is_protected(&self, point: Point, occupied: Points) -> bool {
        let guards = self.layout.attackers(self.prey, point, occupied) - self.pinned;
        let faced = self.layout.general(self.hunter).is_some_and(|general| reach::slide(general, occupied).has(point));
        !(if faced { guards - self.layout.all(self.prey, Kind::General) } else { guards }).is_empty()
    }

    /// The attacked pieces that a newly pinned piece used to protect.
    fn unguarded(&self, guard: Piece, point: Point) -> Points {
        let occupied = self.layout.occupied();
        let tied = shields(&self.layout, self.hunter);
        let wards = reach::unbounded(guard, point, occupied) & self.game;
        wards.filter(|ward| !(self.layout.attackers(self.hunter, ward, occupied) - tied).is_empty())
    }

    /// What a piece could now take with a discovered check, unless the general could take it back.
    fn raided(&self, raider: Piece, point: Point) -> Points {
        let Some(general) = self.layout.general(self.prey) else { return Points::NONE };
        let occupied = self.layout.occupied();
        let beside = reach::attacks(Piece::new(self.prey, Kind::General), general, occupied);
        let backed =
            |to: Point| !(self.layout.attackers(self.hunter, to, occupied - point - general) - point).is_empty();
        (reach::attacks(raider, point, occupied) & self.layout.army(self.prey))
            .filter(|to| !beside.has(to) || backed(to))
    }
}

/// The pieces, of either colour, whose leaving would uncover an attack on this colour's general.
fn shields(layout: &Layout, colour: Colour) -> Points {
    let Some(general) = layout.general(colour) else { return Points::NONE };
    let occupied = layout.occupied();
    let enemy = |kind: Kind| layout.all(colour.other(), kind);
    let behind = |attackers: Points, occupied: Points, count: usize| -> Points {
        let screens = attackers.iter().map(|attacker| reach::between(general, attacker) & occupied);
        screens.filter(|screens| screens.len() == count).collect()
    };
    let chariots = enemy(Kind::Chariot) & (reach::lines(general) - reach::slide(general, occupied));
    let frees_a_horse = |leg: Point| {
        let freed = reach::horses_to(general, occupied - leg) - reach::horses_to(general, occupied);
        !(freed & enemy(Kind::Horse)).is_empty()
    };
    behind(chariots, occupied - chariots, 1)
        | behind(enemy(Kind::Cannon), occupied, 2)
        | reach::diagonal_neighbours(general).filter(frees_a_horse)
}
