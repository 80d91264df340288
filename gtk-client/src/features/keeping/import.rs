//! Taking in a class list, showing what was understood, and then making its accounts.

use std::{fs::File, io::Read, path::PathBuf, rc::Rc, time::Duration};

use gtk::{FileChooserAction, gdk, gio, glib, prelude::*};
use hoilang_class_list::{ClassList, LARGEST_FILE};
use hoilang_common::{
    Name,
    api::{Group, Import},
};
use hoilang_model::{Aside, Failure, ImportPage, Screen};

use super::show_slips;
use crate::{
    client::{Client, Done, Intent, Intents, file_filter},
    i18n::{language_code, tr},
    net,
    storage::files,
};

/// So that the hall is not asked at every key.
const TYPING: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub enum ImportIntent {
    Begin,
    ChooseFile,
    File(PathBuf),
    Text(String),
    NameGroup(String),
    Make,
}

impl Intent for ImportIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        if client.screen() != Screen::Import {
            client.change_hall(|hall| hall.keeping.import = ImportPage::default());
            client.change(|model| model.aside = Some(Aside::Import));
        }
        match self {
            Self::Begin => Ok(()),
            Self::ChooseFile => match choose_file(client).await {
                Some(path) => read_file(client, path).await,
                None => Ok(()),
            },
            Self::File(path) => read_file(client, path).await,
            Self::Text(text) => change(client, |page| (page.file, page.bytes) = (None, text.into())).await,
            Self::NameGroup(name) => change(client, |page| page.group = name).await,
            Self::Make => make(client).await,
        }
    }
}

/// Takes a file or text that is dropped on the widget.
pub fn accept_lists(widget: &gtk::Widget, intents: &Intents) {
    let target = gtk::DropTarget::new(glib::Type::INVALID, gdk::DragAction::COPY);
    target.set_types(&[gio::File::static_type(), String::static_type()]);
    target.set_propagation_phase(gtk::PropagationPhase::Capture);
    let intents = intents.clone();
    target.connect_drop(move |_, value, _, _| {
        let file = value.get::<gio::File>().ok().and_then(|file| file.path()).map(ImportIntent::File);
        file.or_else(|| value.get().ok().map(ImportIntent::Text)).map(|intent| intents.send(intent)).is_some()
    });
    widget.add_controller(target);
}

async fn choose_file(client: &Client) -> Option<PathBuf> {
    let chooser = client.dialogs.chooser(&tr!("import-title"), FileChooserAction::Open, &tr!("open-button"));
    chooser.add_filter(&file_filter(&tr!("class-lists"), ["xlsx", "xls", "ods", "csv", "tsv", "txt"]));
    client.dialogs.chosen(chooser).await
}

/// Until it has a name, the group is named after the file.
async fn read_file(client: &Client, path: PathBuf) -> Done {
    let file = files::name_of(&path);
    let stem = path.file_stem().and_then(|stem| stem.to_str()?.parse::<Name>().ok());
    let reading = net::in_background(move || {
        let mut bytes = Vec::new();
        let read = File::open(&path).and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| files::FileError::from(error).in_file(files::name_of(&path)))
    });
    let bytes = reading.await?;
    change(client, |page| {
        page.file = Some(file);
        page.bytes = bytes;
        if let Some(stem) = stem.filter(|_| page.group.trim().is_empty()) {
            page.group = stem.to_string();
        }
    })
    .await
}

fn request(group: &str, list: &ClassList, preview: bool) -> Import {
    Import { group: group.to_owned(), names: list.names.iter().map(Name::to_string).collect(), preview }
}

async fn change(client: &Client, change: impl FnOnce(&mut ImportPage)) -> Done {
    let changed = client.change_hall(|hall| {
        let page = &mut hall.keeping.import;
        change(page);
        page.edition = page.edition.wrapping_add(1);
        page.is_busy = true;
        (page.edition, page.group.clone(), page.bytes.clone())
    });
    let Some((edition, group, bytes)) = changed else { return Ok(()) };
    let is_current = || client.hall(|hall| hall.keeping.import.edition) == Some(edition);
    glib::timeout_future(TYPING).await;
    if !is_current() {
        return Ok(());
    }
    let has_list = !bytes.trim_ascii().is_empty();
    let previewing = client.call(move |api, token| {
        let list = hoilang_class_list::read(&bytes, &group).map_err(Failure::ClassList)?;
        // What a new group would get, until this one has a name.
        let group = group.parse::<Name>().map_or_else(|_| uuid::Uuid::new_v4().to_string(), |name| name.to_string());
        let pupils = api.import(token, &request(&group, &list, true), &language_code())?.pupils;
        Ok((list, pupils))
    });
    let preview = if has_list { Some(previewing.await) } else { None };
    if is_current() {
        client.change_hall(|hall| (hall.keeping.import.preview, hall.keeping.import.is_busy) = (preview, false));
    }
    Ok(())
}

async fn make(client: &Client) -> Done {
    let asking = client.change_hall(|hall| {
        let page = &mut hall.keeping.import;
        let (list, _) = page.preview.as_ref()?.as_ref().ok()?;
        (!std::mem::replace(&mut page.is_busy, true)).then(|| request(&page.group, list, false))
    });
    let Some(import) = asking.flatten() else { return Ok(()) };
    let group = import.group.trim().to_owned();
    let made = client.call(move |api, token| api.import(token, &import, &language_code())).await;
    client.change_hall(|hall| hall.keeping.import.is_busy = false);
    let enrolment = made?;
    client.change_hall(|hall| hall.keeping.group = Some(Group { name: group.clone(), members: Vec::new() }));
    show_slips(client, group, enrolment);
    Ok(())
}
