//! The Ô ăn quan board, which acts each move out stone by stone.

mod courtyard;
mod guide;
mod input;
mod narrator;
mod reel;
mod showing;
mod tally;
mod telling;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

use courtyard::{CANVAS, Marks, Outlook};
use gtk::{
    cairo,
    glib::{self, clone},
    prelude::*,
};
use guide::Rule;
use hoilang_common::{
    games::{
        Position,
        o_an_quan::{Board, Options, PITS, Sowing, Stones},
    },
    rules::{Rules, Side},
};
use hoilang_model::{BoardGame, Profile, Speed};
use hoilang_sound::Effect;
use input::Aim;
use narrator::Narrator;
use reel::Reel;
use tally::Tally;

use crate::{
    client::{Client, Done, Intent, Intents, PlaySound},
    games::{
        drawing::{Drawn, canvas, fit},
        entry::{PlayMove, TurnBoard},
    },
    i18n::tr,
    ui::{widgets::*, words},
};

const SPEEDS: [Speed; 3] = [Speed::Slow, Speed::Steady, Speed::Fast];
const NO_TIME_TO_WATCH: Duration = Duration::from_secs(30);
/// The class of a pit that can be sown now.
const OPEN: &str = "open";

pub struct OAnQuanBoard(Rc<Parts>);

struct Parts {
    tools: gtk::Box,
    intents: Intents,
    play: PlayMove,
    overlay: gtk::Overlay,
    area: gtk::DrawingArea,
    pits: Vec<(usize, gtk::Button)>,
    /// Left, and right.
    arrows: [gtk::Button; 2],
    /// The far side's, and the near side's.
    tallies: [Tally; 2],
    narrator: Narrator,
    /// The rules that this guided game has explained.
    explained: RefCell<Vec<Rule>>,
    speeds: [gtk::ToggleButton; 3],
    skip: gtk::Button,

    reel: RefCell<Reel>,
    ticking: Cell<bool>,
    beat: Cell<Duration>,
    outlook: Cell<Outlook>,
    aim: RefCell<Aim>,
    table: RefCell<Table>,
}

/// What the game says, beside the stones.
#[derive(Clone, Default, PartialEq)]
struct Table {
    names: [String; 2],
    ply: usize,
    playable: bool,
    is_guided: bool,
    last: Option<Sowing>,
    pending: Option<Sowing>,
    hint: Option<Sowing>,
}

#[derive(Clone)]
struct SetSpeed(Speed);

impl Intent for SetSpeed {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.save(move |profile| profile.sowing_speed = self.0);
        Ok(())
    }
}

impl OAnQuanBoard {
    pub fn new(intents: &Intents, play: PlayMove) -> Self {
        let area = canvas();
        let overlay = gtk::Overlay::builder().child(&area).build();
        let pits: Vec<_> = (0..PITS).map(|pit| (pit, gtk::Button::new().classes(&["pit"]))).collect();
        let arrows = [("go-previous-symbolic", tr!("sow-left")), ("go-next-symbolic", tr!("sow-right"))]
            .map(|(icon, name)| gtk::Button::from_icon_name(icon).classes(&["suggested-action", "arrow"]).named(&name));
        // From the keyboard, the arrow keys sow.
        for arrow in arrows.iter() {
            arrow.set_focusable(false);
        }
        for button in pits.iter().map(|(_, button)| button).chain(&arrows) {
            overlay.add_overlay(button);
        }
        let (speed_bar, speeds) = toggles([tr!("speed-slow"), tr!("speed-steady"), tr!("speed-fast")]);
        for (toggle, speed) in speeds.iter().zip(SPEEDS) {
            send_on_click(toggle.upcast_ref(), intents, SetSpeed(speed));
            toggle.add_css_class("compact");
        }

        speed_bar.set_tooltip_text(Some(&tr!("sowing-speed")));
        let skip = gtk::Button::with_label(&tr!("skip")).classes(&["compact"]).middle();
        let parts = Rc::new(Parts {
            tools: stacked!(Horizontal, 6; speed_bar, skip),
            intents: intents.clone(),
            play,
            overlay,
            area,
            pits,
            arrows,
            tallies: [Tally::new(), Tally::new()],
            narrator: Narrator::new(),
            explained: RefCell::default(),
            speeds,
            skip,
            reel: Reel::at(Board::start(Options::default()), &[]).into(),
            ticking: false.into(),
            beat: Speed::default().beat().into(),
            outlook: Outlook { near: Side::First }.into(),
            aim: RefCell::default(),
            table: RefCell::default(),
        });
        parts.listen();
        parts.area.set_draw_func(clone!(
            #[weak]
            parts,
            move |_, cr, width, _| {
                cr.scale(f64::from(width) / CANVAS.0, f64::from(width) / CANVAS.0);
                let _ = parts.outlook.get().draw(cr, &parts.reel.borrow().stones(parts.beat.get()), &parts.marks());
            }
        ));
        parts.skip.connect_clicked(clone!(
            #[weak]
            parts,
            move |_| {
                parts.reel.borrow_mut().skip();
                parts.animate();
            }
        ));
        parts.narrator.go_on.connect_clicked(clone!(
            #[weak]
            parts,
            move |_| parts.go_on()
        ));
        Self(parts)
    }
}

impl TurnBoard for OAnQuanBoard {
    fn root(&self) -> gtk::Widget {
        self.0.overlay.clone().upcast()
    }

    fn ratio(&self) -> f64 {
        CANVAS.0 / CANVAS.1
    }

    fn tools(&self) -> gtk::Widget {
        self.0.tools.clone().upcast()
    }

    fn captures(&self) -> Option<[gtk::Widget; 2]> {
        Some(self.0.tallies.each_ref().map(|tally| tally.root.clone().upcast()))
    }

    fn footer(&self) -> Option<gtk::Widget> {
        Some(self.0.narrator.root.clone().upcast())
    }

    fn show(&self, game: &BoardGame, profile: &Profile) {
        let parts = &self.0;
        let Position::OAnQuan(board) = &game.position else { return };
        let moves = &game.record.moves[..game.record.ply];
        let mut reel = parts.reel.borrow_mut();
        let was_mapped = parts.area.is_mapped();
        let moved = reel.board != *board;
        reel.follow(board, moves, game.record.clocks.is_none());
        // The clock does not wait for the show, so the show gives way to a player whose clock is running.
        let my_time = game
            .times(Instant::now())
            .1
            .filter(|_| game.live && game.can_move())
            .map(|clocks| clocks[game.mover().index()]);
        let missed = !was_mapped && game.throw.is_none();
        if missed
            || my_time.is_some_and(|left| left < NO_TIME_TO_WATCH)
            || !(parts.area.settings().is_gtk_enable_animations() || game.is_guided)
        {
            if reel.current(parts.beat.get()).filter(|_| was_mapped).is_some() {
                parts.intents.send(PlaySound(Effect::Pebble));
            }
            reel.skip();
        }
        drop(reel);
        let hurried = my_time.is_some();
        parts.beat.set(if hurried { Speed::Fast } else { profile.sowing_speed }.beat());
        for (toggle, speed) in parts.speeds.iter().zip(SPEEDS) {
            toggle.set_active(speed == profile.sowing_speed);
        }

        let outlook = Outlook { near: game.near_side() };
        if !game.is_guided || moves.is_empty() {
            parts.explained.take();
        }
        let table = Table {
            names: Side::BOTH.map(|side| words::player(game, side)),
            ply: moves.len(),
            playable: game.can_move(),
            is_guided: game.is_guided,
            hint: game.suggested(),
            last: moves.last().and_then(|text| text.parse().ok()),
            pending: game.pending.as_ref().and_then(|(_, text)| text.parse().ok()),
        };
        let changed = [
            moved,
            !was_mapped,
            parts.outlook.replace(outlook) != outlook,
            parts.table.replace(table.clone()) != table,
        ];
        if changed.contains(&true) {
            parts.aim.borrow_mut().chosen = None;
            parts.refresh();
            if parts.acting_side().is_some() {
                parts.animate();
            }
        }
    }

    fn acting_side(&self) -> Option<Side> {
        self.0.acting_side()
    }

    fn is_holding(&self) -> bool {
        self.0.aim.borrow().chosen.is_some()
    }

    fn take_focus(&self) {
        self.0.take_focus();
    }
}

pub fn sketch(area: &gtk::DrawingArea, cr: &cairo::Context, stones: &Stones) -> Drawn {
    fit(cr, area, CANVAS);
    Outlook { near: Side::First }.draw(cr, stones, &Marks::default())
}
