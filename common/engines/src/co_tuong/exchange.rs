//! What comes of a move once both sides have made every capture on its point that pays.

use hoilang_common::games::co_tuong::{Kind, Layout, Move, Piece};

use super::evaluation::worth;

/// Whether the mover of this `kind` comes out at least `margin` ahead. Pins are not seen.
pub fn gains(layout: &Layout, next: Move, kind: Kind, margin: i32) -> bool {
    let mut balance = layout.piece(next.to).map_or(0, |victim| worth(victim.kind)) - margin;
    let mut occupied = (layout.occupied() - next.from) | next.to;
    let mut exposed = worth(kind);
    let mut taker = layout.mover().other();
    loop {
        let is_movers_turn = taker == layout.mover();
        let at_best = if is_movers_turn { balance + exposed } else { balance - exposed };
        // Either side stops where it is content, or where taking would not help it.
        if (balance >= 0) == is_movers_turn || (at_best >= 0) != is_movers_turn {
            return balance >= 0;
        }
        let cheapest = Kind::ALL.into_iter().find_map(|kind| {
            let able = layout.attackers_like(Piece::new(taker, kind), next.to, occupied) & occupied;
            Some((kind, able.lowest()?))
        });
        let Some((kind, from)) = cheapest else { return balance >= 0 };
        balance = at_best;
        exposed = worth(kind);
        occupied = occupied - from;
        taker = taker.other();
    }
}
