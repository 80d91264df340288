//! The moves as they are printed in a book: side lines in brackets, and notes between.

use std::{cell::RefCell, ops::Range, rc::Rc};

use gtk::{glib, prelude::*};
use hoilang_common::{
    games::Position,
    record::{NodeId, Printed, ROOT, Tree},
    rules::Side,
};
use hoilang_engines::review::Mark;
use hoilang_model::{Look, Study};

use super::{
    StudyIntent,
    notation::{self, Notation},
};
use crate::{client::Intents, i18n::tr, ui::widgets::*};

/// A longer note is cut short here. It is whole in its own box.
const LONGEST_NOTE: usize = 140;

/// Where each move stands in the text.
type Places = Vec<(Range<i32>, NodeId)>;

pub struct TreeView {
    pub root: gtk::ScrolledWindow,
    text: gtk::TextView,
    moves: Rc<RefCell<Places>>,
    shown: RefCell<Option<Shown>>,
    current: RefCell<Option<NodeId>>,
}

/// All that the text depends on.
#[derive(PartialEq)]
struct Shown {
    tree: Tree,
    /// Equal trees can number their nodes differently.
    nodes: Vec<NodeId>,
    start: Position,
    marks: Vec<(NodeId, Mark)>,
    seen: (Side, Look),
}

impl TreeView {
    pub fn new(intents: &Intents) -> Self {
        let text = gtk::TextView::builder().editable(false).cursor_visible(false).wrap_mode(gtk::WrapMode::WordChar);
        let text = text
            .focusable(false)
            .pixels_inside_wrap(4)
            .pixels_below_lines(4)
            .build()
            .classes(&["tree"])
            .named(&tr!("moves"));
        text.set_cursor_from_name(Some("default"));
        let tag = |name: &str| gtk::TextTag::builder().name(name);
        let mut tags = vec![
            tag("main").weight(700).build(),
            tag("side").left_margin(18).build(),
            tag("number").weight(400).build(),
            tag("note").style(gtk::pango::Style::Italic).weight(400).build(),
            tag("current").background("rgba(242, 183, 46, 0.55)").build(),
        ];
        let marks = [Mark::Inaccuracy, Mark::Mistake, Mark::Blunder].map(notation::mark);
        tags.extend(marks.map(|(sign, colour, _)| tag(sign).foreground(format!("#{colour:06x}")).build()));
        tags.iter().for_each(|tag| _ = text.buffer().tag_table().add(tag));
        let moves = Rc::<RefCell<Places>>::default();
        let click = gtk::GestureClick::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
        click.connect_pressed(glib::clone!(
            #[weak]
            text,
            #[strong]
            moves,
            #[strong]
            intents,
            move |click, _, x, y| {
                // A click is for going to a move, and never selects.
                click.set_state(gtk::EventSequenceState::Claimed);
                let (x, y) = text.window_to_buffer_coords(gtk::TextWindowType::Widget, x as i32, y as i32);
                let Some(at) = text.iter_at_location(x, y).map(|at| at.offset()) else { return };
                if let Some((_, node)) = moves.borrow().iter().rfind(|(range, _)| range.start <= at) {
                    intents.send(StudyIntent::GoTo(*node));
                }
            }
        ));
        text.add_controller(click);
        let root = scrolled_card(&text);
        root.set_min_content_height(72);
        root.vadjustment().connect_page_size_notify(glib::clone!(
            #[weak]
            text,
            move |_| show_the_cursor(&text)
        ));
        Self { root, text, moves, shown: RefCell::default(), current: RefCell::default() }
    }

    pub fn show(&self, study: &Study, notation: Notation) {
        let found = study.review.iter().flat_map(|review| &review.found);
        let marks =
            study.reviewed_nodes().into_iter().skip(1).zip(found).filter_map(|(node, found)| Some((node, found.mark?)));
        let shown = Shown {
            tree: study.tree().clone(),
            nodes: study.tree().walk(ROOT).collect(),
            start: Position::new(study.game.record.settings.options),
            marks: marks.collect(),
            seen: (notation.near, notation.look),
        };
        if self.shown.borrow().as_ref() != Some(&shown) {
            self.write(&shown, notation);
            self.shown.replace(Some(shown));
            self.current.take();
        }
        if self.current.replace(Some(study.at())) != Some(study.at()) {
            self.highlight(study.at());
        }
    }

    fn write(&self, Shown { tree, start, marks, .. }: &Shown, notation: Notation) {
        let buffer = self.text.buffer();
        let add = |text: &str, tags: &[&str]| buffer.insert_with_tags_by_name(&mut buffer.end_iter(), text, tags);
        let add_note = |node: NodeId, line: &str| {
            let note = Vec::from_iter(tree[node].comment.split_whitespace()).join(" ");
            let more = if note.chars().count() > LONGEST_NOTE { "…" } else { "" };
            if !note.is_empty() {
                add(&format!("{}{more}  ", String::from_iter(note.chars().take(LONGEST_NOTE))), &[line, "note"]);
            }
        };
        let names = names(tree, start, notation);
        let mut moves = vec![(0..0, ROOT)];
        let mut depth = 0;
        let mut follows_on = false;
        buffer.set_text("");
        add_note(ROOT, "main");
        for part in tree.printed(ROOT) {
            let line = if depth == 0 { "main" } else { "side" };
            match part {
                Printed::Open if depth == 0 && !buffer.end_iter().starts_line() => add("\n", &[]),
                Printed::Open if depth > 0 => add("(", &[line]),
                Printed::Open => {}
                Printed::Close => add(if depth == 1 { "\n" } else { ")  " }, &[line]),
                Printed::Move(node) => {
                    let sign =
                        marks.iter().find(|(marked, _)| *marked == node).map(|(_, mark)| notation::mark(*mark).0);
                    let number = notation.number(tree[node].ply - 1, !follows_on);
                    if notation.ui.has_long_moves()
                        && depth == 0
                        && !number.is_empty()
                        && !buffer.end_iter().starts_line()
                    {
                        add("\n", &[]);
                    }
                    let from = buffer.char_count();
                    add(&number, &[line, "number"]);
                    let written = tree[node].marks.split(' ').next();
                    add(
                        &format!("{}{}", names[node], sign.or(written).unwrap_or_default()),
                        &Vec::from_iter([line].into_iter().chain(sign)),
                    );
                    moves.push((from..buffer.char_count(), node));
                    add("  ", &[line]);
                    add_note(node, line);
                }
            }
            depth += i32::from(part == Printed::Open) - i32::from(part == Printed::Close);
            follows_on = matches!(part, Printed::Move(node) if tree[node].comment.is_empty());
        }
        self.moves.replace(moves);
    }

    fn highlight(&self, node: NodeId) {
        let buffer = self.text.buffer();
        buffer.remove_tag_by_name("current", &buffer.start_iter(), &buffer.end_iter());
        let range = self.moves.borrow().iter().find(|(_, listed)| *listed == node).map(|(range, _)| range.clone());
        let [from, to] =
            range.map_or([0, 0], |range| [range.start, range.end]).map(|offset| buffer.iter_at_offset(offset));
        buffer.apply_tag_by_name("current", &from, &to);
        buffer.place_cursor(&from);
        show_the_cursor(&self.text);
    }
}

/// It is unseen, and stands at the move in sight.
fn show_the_cursor(text: &gtk::TextView) {
    text.scroll_to_mark(&text.buffer().get_insert(), 0.25, false, 0.0, 0.0);
}

/// Each node's move, by its id. A hyphen in one does not break the line.
fn names(tree: &Tree, start: &Position, notation: Notation) -> Vec<String> {
    let mut names = vec![String::new(); tree.walk(ROOT).max().unwrap_or(ROOT) + 1];
    let mut due = vec![(ROOT, start.clone())];
    while let Some((node, position)) = due.pop() {
        for &child in &tree[node].children {
            names[child] = notation.name(&position, &tree[child].text).replace('-', "\u{2011}");
            let mut after = position.clone();
            due.extend(after.replay(&tree[child].text).ok().map(|_| (child, after)));
        }
    }
    names
}
