//! The Ô ăn quan board, which acts each move out stone by stone.

mod courtyard;
mod input;
mod reel;
mod tally;
mod telling;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

use courtyard::{CANVAS, Marks, Outlook};
use gtk::{
    glib::{self, clone},
    prelude::*,
};
use hoilang_common::{
    games::{
        Position,
        o_an_quan::{Board, Options, PITS, Sowing, Step, Stones},
    },
    rules::{Rules, Side},
};
use hoilang_model::{BoardGame, Profile, Speed};
use hoilang_sound::Effect;
use input::Aim;
use reel::Reel;
use tally::Tally;
use telling::{name_pit, narrate, sound_of};

use crate::{
    client::{Client, Done, Intent, Intents, PlaySound, Redraw},
    games::{
        drawing::canvas,
        entry::{PlayMove, TurnBoard},
    },
    i18n::tr,
    ui::{widgets::*, words},
};

const SPEEDS: [Speed; 3] = [Speed::Slow, Speed::Steady, Speed::Fast];
const NO_TIME_TO_WATCH: Duration = Duration::from_secs(30);
/// The class of a pit that can be sown now.
const OPEN: &str = "open";
const LIT: u32 = 0xfffef8;
const TAKEN: u32 = 0xf5ad94;

pub struct OAnQuanBoard(Rc<Parts>);

struct Parts {
    root: gtk::Box,
    intents: Intents,
    play: PlayMove,
    overlay: gtk::Overlay,
    area: gtk::DrawingArea,
    pits: Vec<(usize, gtk::Button)>,
    /// Left, and right.
    arrows: [gtk::Button; 2],
    /// The far side's, and the near side's.
    tallies: [Tally; 2],
    caption: gtk::Label,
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
        let frame = gtk::AspectFrame::builder()
            .child(&overlay)
            .ratio((CANVAS.0 / CANVAS.1) as f32)
            .obey_child(false)
            .build()
            .tall();

        let (speed_bar, speeds) = toggles([tr!("speed-slow"), tr!("speed-steady"), tr!("speed-fast")]);
        for (toggle, speed) in speeds.iter().zip(SPEEDS) {
            send_on_click(toggle.upcast_ref(), intents, SetSpeed(speed));
            toggle.add_css_class("compact");
        }
        speed_bar.set_hexpand(false);
        speed_bar.set_tooltip_text(Some(&tr!("sowing-speed")));
        let caption = paragraph("", &["heading", "two-lines"]).wide();
        let skip = gtk::Button::with_label(&tr!("skip")).classes(&["compact"]).middle();
        // GTK would otherwise keep height enough for it at one letter to a line.
        caption.set_width_chars(16);
        let tallies = [Tally::new(), Tally::new()];
        let root = stacked!(Vertical, 6; tallies[0].root, frame, tallies[1].root, stacked!(Horizontal, 8; caption, skip, speed_bar.middle())).wide();

        let parts = Rc::new(Parts {
            root,
            intents: intents.clone(),
            play,
            overlay,
            area,
            pits,
            arrows,
            tallies,
            caption,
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
            }
        ));
        Self(parts)
    }
}

impl TurnBoard for OAnQuanBoard {
    fn root(&self) -> gtk::Widget {
        self.0.root.clone().upcast()
    }

    fn show(&self, game: &BoardGame, profile: &Profile) {
        let parts = &self.0;
        let Position::OAnQuan(board) = &game.position else { return };
        let moves = &game.record.moves[..game.record.ply];
        let mut reel = parts.reel.borrow_mut();
        let was_mapped = parts.area.is_mapped();
        let moved = reel.board != *board;
        reel.follow(board, moves);
        // The clock does not wait for the show, so the show gives way to a player whose clock is running.
        let my_time = game
            .times(Instant::now())
            .1
            .filter(|_| game.live && game.can_move())
            .map(|clocks| clocks[game.mover().index()]);
        let missed = !was_mapped && game.throw.is_none();
        if missed
            || my_time.is_some_and(|left| left < NO_TIME_TO_WATCH)
            || !parts.area.settings().is_gtk_enable_animations()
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

        let outlook = Outlook { near: game.my_side().unwrap_or(Side::First) };
        let table = Table {
            names: Side::BOTH.map(|side| words::player(game, side)),
            ply: moves.len(),
            playable: game.can_move(),
            hint: game.hint.as_ref().and_then(|text| text.parse().ok()),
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
            parts.animate();
        }
    }

    fn is_busy(&self) -> bool {
        self.0.is_busy()
    }

    fn take_focus(&self) {
        if let Some(middle) = Stones::row(self.0.outlook.get().near).nth(2) {
            self.0.focus_pit(middle);
        }
    }
}

impl Parts {
    fn is_busy(&self) -> bool {
        self.reel.borrow().current(self.beat.get()).is_some()
    }

    /// Runs the reel for as long as it has frames.
    fn animate(self: &Rc<Self>) {
        if !self.is_busy() || self.ticking.replace(true) {
            return;
        }
        let last = Cell::new(Instant::now());
        self.area.add_tick_callback(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            glib::ControlFlow::Break,
            move |_, _| {
                // A move that is made behind the throw waits until the board is in sight.
                let passed = last.replace(Instant::now()).elapsed().min(board.beat.get());
                if board.area.is_mapped() {
                    let landed = board.reel.borrow_mut().advance(passed, board.beat.get());
                    if let Some(effect) = landed.and_then(sound_of) {
                        board.intents.send(PlaySound(effect));
                    }
                }
                board.refresh();
                board.ticking.set(board.is_busy());
                if !board.is_busy() {
                    board.intents.send(Redraw);
                }
                board.is_busy().into()
            }
        ));
    }

    /// Brings every widget in line with the reel, the table and the aim.
    fn refresh(&self) {
        let reel = self.reel.borrow();
        let table = self.table.borrow();
        let beat = self.beat.get();
        let stones = reel.stones(beat);
        let current = reel.current(beat);
        let chosen = self.aim.borrow().chosen;
        let playable = table.playable && current.is_none();
        let near = self.outlook.get().near;
        for (tally, side) in self.tallies.iter().zip([near.other(), near]) {
            let over = reel.board.end().is_some() && current.is_none();
            tally.show(&table.names[side.index()], stones.holding(side), reel.board.options(), over);
        }
        for (pit, button) in &self.pits {
            // It stays sensitive, so that the keyboard can reach it and hear what it holds.
            let open = playable && Stones::row(reel.board.mover()).contains(pit) && stones.citizens(*pit) > 0;
            set_class(button, OPEN, open);
            button.update_state(&[gtk::accessible::State::Disabled(!open)]);
            if current.is_none() {
                set_name(button, &name_pit(*pit, &stones));
            }
        }
        for arrow in &self.arrows {
            arrow.set_visible(playable && chosen.is_some());
        }
        self.skip.set_sensitive(current.is_some());
        self.caption.set_text(&match current {
            Some((frame, _)) => narrate(frame.step, &reel.previous.1, &table.names),
            None if playable && chosen.is_some() => tr!("choose-direction"),
            None if playable => tr!("choose-pit"),
            None => String::new(),
        });
        self.overlay.queue_allocate();
        self.area.queue_draw();
    }

    fn marks(&self) -> Marks {
        let reel = self.reel.borrow();
        let table = self.table.borrow();
        let aim = self.aim.borrow();
        let outlook = self.outlook.get();
        if let Some((frame, passed)) = reel.current(self.beat.get()) {
            let sowing = matches!(frame.step, Step::PickUp { .. } | Step::Drop { .. });
            let from =
                reel.previous.0.filter(|previous| matches!(previous.step, Step::PickUp { .. } | Step::Drop { .. }));
            let hand = frame
                .pit()
                .filter(|_| sowing)
                .map(|pit| (from.and_then(|from| from.pit()).unwrap_or(pit), pit, (passed * 2.0).min(1.0)));
            let colour = if matches!(frame.step, Step::Capture { .. } | Step::Gather { .. }) { TAKEN } else { LIT };
            return Marks { lit: frame.pit().map(|pit| (pit, colour)), hand, ..Marks::default() };
        }
        let aimed = aim.hovered.or(aim.chosen.map(|pit| (pit, None))).filter(|_| table.playable);
        let previews = aimed.into_iter().flat_map(|(pit, only)| {
            [false, true]
                .into_iter()
                .filter(move |&way| only.is_none_or(|only| only == way))
                .map(move |way| outlook.sowing(pit, way))
        });
        let lit = aim.chosen.or(aimed.map(|(pit, _)| pit)).or(table.pending.or(table.hint).map(|sowing| sowing.pit));
        Marks {
            lit: lit.map(|pit| (pit, LIT)),
            last: table.last,
            pending: table.pending.or(table.hint),
            previews: previews.collect(),
            hand: None,
        }
    }
}
