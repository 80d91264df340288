//! A keeper's desk: the groups, beside one group's members or else the record.

use adw::prelude::*;
use hoilang_common::api::GroupSummary;
use hoilang_model::Model;

use super::{
    KeeperIntent,
    import::{ImportIntent, accept_lists},
    log::LogRow,
};
use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        View,
        placeholder::{Lack, Placeholder},
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
};

pub struct KeepingView {
    root: gtk::Widget,
    groups: Rows<GroupRow>,
    no_groups: Placeholder,
    title: gtk::Label,
    group_actions: gtk::Box,
    members: Rows<MemberRow>,
    log: Rows<LogRow>,
    note: Placeholder,
}

impl KeepingView {
    pub fn new(intents: &Intents) -> Self {
        let action = |text: String, intent: KeeperIntent| button(&text, &["compact"], intents, intent).wide();
        let groups = Rows::new("rows", intents);
        let no_groups = Placeholder::new();
        let buttons = stacked!(Vertical, 6;
            button(&tr!("import-list"), &["suggested-action"], intents, ImportIntent::Begin),
            stacked!(Horizontal, 6; action(tr!("new-group"), KeeperIntent::NewGroup), action(tr!("find-player"), KeeperIntent::FindPlayer)),
            stacked!(Horizontal, 6; action(tr!("send-notice"), KeeperIntent::SendNotice), action(tr!("record"), KeeperIntent::ShowGroup(None))),
        );
        let left = stacked!(Vertical, 8; label(&tr!("groups"), &["title-4"]), scrolled_card(&stacked!(Vertical, 0; groups.root, no_groups.root)), buttons);
        let title = name_label(&["title-4"]);
        let group_actions = stacked!(Vertical, 6;
            button(&tr!("sign-out-group"), &[], intents, KeeperIntent::SignOutGroup),
            stacked!(Horizontal, 6; action(tr!("add-member"), KeeperIntent::AddMember), action(tr!("more"), KeeperIntent::MoreForGroup)),
        );
        wrap_labels(&buttons);
        wrap_labels(&group_actions);
        let members = Rows::new("rows", intents);
        let log = Rows::new("rows", intents);
        let note = Placeholder::new();
        let right = stacked!(Vertical, 8; title, scrolled_card(&stacked!(Vertical, 0; members.root, log.root, note.root)), group_actions);
        let root = two_columns(&left, &right);
        accept_lists(&root, intents);
        Self { root, groups, no_groups, title, group_actions, members, log, note }
    }
}

impl View for KeepingView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        let group = hall.keeping.group.as_ref();
        self.groups
            .show(&hall.groups, |row, listed| row.show(listed, group.is_some_and(|group| group.name == listed.name)));
        self.no_groups.show(hall.groups.is_empty().then(|| Lack::Empty(tr!("no-groups-yet"))));
        self.title.set_text(&group.map_or_else(|| tr!("record"), |group| group.name.clone()));
        self.group_actions.set_visible(group.is_some());
        self.members.show(group.iter().flat_map(|group| &group.members), |row, name| row.show(name));
        let log = hall.keeping.log.iter().flatten().filter(|_| group.is_none());
        self.log.show(log.flat_map(|log| &log.actions), LogRow::show);
        self.note.show(match group {
            Some(group) => group.members.is_empty().then(|| Lack::Empty(tr!("no-members"))),
            None => Lack::of(&hall.keeping.log, |log| log.actions.is_empty().then(|| tr!("record-empty"))),
        });
    }

    fn news(&self, _: &Model) -> Option<String> {
        Some(self.title.text().into())
    }
}

struct GroupRow {
    root: gtk::Box,
    name: gtk::Label,
    count: gtk::Label,
    open: RowButton,
}

impl Row for GroupRow {
    fn new(intents: &Intents) -> Self {
        let name = name_label(&["heading"]).wide();
        let count = figure(0, &["faint"]);
        let open = gtk::Button::builder().child(&stacked!(Horizontal, 8; name, count)).build();
        let open = RowButton::new(open.classes(&["flat", "bare"]).wide(), intents);
        Self { root: stacked!(Horizontal, 0; open.button), name, count, open }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl GroupRow {
    fn show(&self, group: &GroupSummary, is_shown: bool) {
        self.name.set_text(&group.name);
        self.count.set_text(&tr!("members", count = group.members));
        self.open
            .aim(KeeperIntent::ShowGroup(Some(group.name.clone())), &tr!("open-named", name = group.name.as_str()));
        set_class(&self.root, "mine", is_shown);
    }
}

struct MemberRow {
    root: gtk::Box,
    name: PersonLabel,
    password: RowButton,
    manage: RowButton,
    remove: RowButton,
}

impl Row for MemberRow {
    fn new(intents: &Intents) -> Self {
        let name = PersonLabel::new(&["heading"]).wide();
        let action = |icon: &str, text: String| RowButton::new(icon_button(icon, &text), intents);
        let password = action("dialog-password-symbolic", tr!("reset-password"));
        let manage = action("view-more-symbolic", tr!("manage"));
        let remove = action("list-remove-symbolic", tr!("remove-member"));
        let root = stacked!(Horizontal, 2; name, password.button, manage.button, remove.button);
        Self { root: root.classes(&["slim", "seat"]), name, password, manage, remove }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl MemberRow {
    fn show(&self, name: &str) {
        self.name.set_text(name);
        self.password.aim(KeeperIntent::ResetPassword(name.to_owned()), &tr!("reset-named", name = name));
        self.manage.aim(KeeperIntent::Manage(name.to_owned()), &tr!("manage-named", name = name));
        self.remove.aim(KeeperIntent::RemoveMember(name.to_owned()), &tr!("remove-named", name = name));
    }
}
