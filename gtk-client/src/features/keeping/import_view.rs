//! A class list as it was given, beside what was understood of it.

use adw::prelude::*;
use gtk::glib::SignalHandlerId;
use hoilang_common::{Name, api::Pupil};
use hoilang_model::{Failure, ImportPage, Model};

use super::import::{ImportIntent, accept_lists};
use crate::{
    client::Intents,
    i18n::{Explain, tr},
    ui::{
        View,
        placeholder::{Lack, Placeholder},
        rows::{Row, Rows},
        widgets::*,
    },
};

/// So many of the rows that were left out are quoted.
const MOST_QUOTED: usize = 4;

pub struct ImportView {
    root: gtk::Widget,
    group: (gtk::Entry, SignalHandlerId),
    file: gtk::Label,
    text: (gtk::TextView, SignalHandlerId),
    title: gtk::Label,
    rows: Rows<ListedRow>,
    note: Placeholder,
    left_out: gtk::Label,
    lacking: gtk::Label,
    make: gtk::Button,
}

impl ImportView {
    pub fn new(intents: &Intents) -> Self {
        let group = entry(&tr!("group-name"));
        let sender = intents.clone();
        let naming = group.connect_changed(move |group| sender.send(ImportIntent::NameGroup(group.text().into())));
        let file = name_label(&["heading"]);
        let text = gtk::TextView::builder().accepts_tab(false).wrap_mode(gtk::WrapMode::WordChar).build();
        let text = text.classes(&["name-box"]).named(&tr!("paste-names"));
        let sender = intents.clone();
        let typing = text.buffer().connect_changed(move |buffer| {
            sender.send(ImportIntent::Text(buffer.text(&buffer.start_iter(), &buffer.end_iter(), false).into()));
        });
        let left = stacked!(Vertical, 8;
            group,
            button(&tr!("choose-list"), &[], intents, ImportIntent::ChooseFile),
            file,
            paragraph(&tr!("paste-names"), &["faint"]),
            scrolled_card(&text),
        );
        let title = name_label(&["title-4"]);
        let rows = Rows::new("rows", intents);
        let note = Placeholder::new();
        let left_out = paragraph("", &["faint", "caption"]);
        let lacking = centred_text("", &["caution"]);
        let make = button("", &["pill", "suggested-action"], intents, ImportIntent::Make);
        let right = stacked!(Vertical, 8; title, scrolled_card(&stacked!(Vertical, 0; rows.root, note.root)), left_out, lacking, make);
        let root = two_columns(&left, &right);
        accept_lists(&root, intents);
        Self { root, group: (group, naming), file, text: (text, typing), title, rows, note, left_out, lacking, make }
    }

    /// A box that is being typed in is ahead of the model, and is left alone.
    fn fill_boxes(&self, page: &ImportPage) {
        let (group, naming) = &self.group;
        if group.text() != page.group && !(group.is_mapped() && group.focus_child().is_some()) {
            group.block_signal(naming);
            group.set_text(&page.group);
            group.unblock_signal(naming);
        }
        let (text, typing) = &self.text;
        let buffer = text.buffer();
        let typed = if page.file.is_some() { "".into() } else { String::from_utf8_lossy(&page.bytes) };
        if buffer.text(&buffer.start_iter(), &buffer.end_iter(), false) != *typed
            && !(text.is_mapped() && text.is_focus())
        {
            buffer.block_signal(typing);
            buffer.set_text(&typed);
            buffer.unblock_signal(typing);
        }
    }
}

impl View for ImportView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(page) = model.hall.as_ref().map(|hall| &hall.keeping.import) else { return };
        self.fill_boxes(page);
        show_text(&self.file, page.file.clone());
        let understood = page.preview.iter().flatten().next();
        let count = understood.map(|(list, _)| tr!("names-understood", count = list.names.len()));
        self.title.set_text(&count.unwrap_or_else(|| tr!("what-is-understood")));
        let listed = understood.into_iter().flat_map(|(list, pupils)| list.names.iter().zip(pupils));
        self.rows.show(listed.zip(1..), ListedRow::show);
        self.note.show(match &page.preview {
            None => Some(Lack::Empty(tr!("drop-a-list"))),
            Some(preview) => preview.as_ref().err().cloned().map(Lack::Failed),
        });
        let left_out = understood.map(|(list, _)| &list.left_out).filter(|rows| !rows.is_empty()).map(|rows| {
            let quoted =
                rows.iter().take(MOST_QUOTED).map(|row| format!("“{}”", String::from_iter(row.chars().take(40))));
            tr!("left-out", count = rows.len(), rows = Vec::from_iter(quoted).join(", "))
        });
        show_text(&self.left_out, left_out);
        let bad_group = page
            .group
            .parse::<Name>()
            .err()
            .map(|error| format!("{} {}", tr!("name-the-group"), Failure::BadName(error).text()));
        self.make.set_sensitive(page.new_accounts() > 0 && bad_group.is_none() && !page.is_busy);
        self.make.set_label(&tr!("make-accounts", count = page.new_accounts()));
        show_text(&self.lacking, bad_group.filter(|_| understood.is_some()));
    }

    /// Not in the group's box, which a file's name would then not fill.
    fn take_focus(&self) {
        self.group.0.next_sibling().map(|chooser| chooser.grab_focus());
    }

    fn news(&self, model: &Model) -> Option<String> {
        Some(match model.hall.as_ref()?.keeping.import.preview.as_ref()? {
            Ok(_) => format!("{}\n{}\n{}", self.title.text(), self.left_out.text(), self.lacking.text()),
            Err(failure) => failure.text(),
        })
    }
}

struct ListedRow {
    root: gtk::Box,
    number: gtk::Label,
    name: gtk::Label,
    note: gtk::Label,
}

impl Row for ListedRow {
    fn new(_: &Intents) -> Self {
        let number = figure(3, &["faint"]);
        let name = paragraph("", &["heading"]);
        let note = paragraph("", &["accent", "caption"]);
        let root = stacked!(Horizontal, 8; number, stacked!(Vertical, 0; name, note).wide().middle());
        Self { root: root.classes(&["slim"]), number, name, note }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl ListedRow {
    fn show(&self, ((listed, pupil), number): ((&Name, &Pupil), usize)) {
        self.number.set_text(&number.to_string());
        self.name.set_text(&pupil.name);
        let is_numbered = listed.as_str() != pupil.name;
        show_text(
            &self.note,
            if pupil.new { is_numbered.then(|| tr!("name-was-taken")) } else { Some(tr!("in-the-group-already")) },
        );
    }
}
