//! `user import`: the accounts of a class list.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Read, Write},
    os::unix::fs::OpenOptionsExt,
    path::PathBuf,
};

use clap::Args;
use hoilang_class_list::{ClassList, LARGEST_FILE};
use hoilang_common::{Name, Password};
use hoilang_store::{Listed, Store};

use super::Outcome;
use crate::{
    accounts::{childs_password, hash_now, pupils},
    http::{self, Language},
};

#[derive(Args)]
pub struct Import {
    /// An .xlsx, .xls or .ods file, CSV, or a name on each line
    file: PathBuf,
    /// The group that they join, which is made if there is none
    #[arg(long, value_name = "NAME")]
    group: Name,
    /// Makes nothing, and lists the accounts that would be made
    #[arg(long)]
    dry_run: bool,
    /// Also writes the passwords as a page of slips to print, to a file that must not exist yet
    #[arg(long, value_name = "FILE", conflicts_with = "dry_run")]
    slips: Option<PathBuf>,
}

impl Import {
    pub async fn run(self, store: &Store, out: &mut impl Write) -> Outcome {
        let list = self.read().map_err(|error| format!("cannot import {}: {error}", self.file.display()))?;
        let plan = store.groups.plan_import(&self.group, &list.names).await?;
        let new = plan.iter().filter(|one| one.is_new).count();
        let asks = !self.dry_run && new > 0 && io::stdin().is_terminal() && io::stderr().is_terminal();
        self.describe(&list, &plan, asks)?;
        if asks && !agrees(new)? {
            return Err("nothing was made".into());
        }
        let pupils = if self.dry_run {
            pupils(plan, Vec::new())
        } else {
            // Before anything is made, since the passwords cannot be shown again.
            let slips = self.slips.as_ref().filter(|_| new > 0).map(create).transpose()?;
            let passwords = Vec::from_iter((0..new).map(|_| childs_password()));
            let hashes =
                passwords.iter().map(|password| hash_now(&Password::new(password))).collect::<Result<_, _>>()?;
            let made = pupils(store.groups.import(self.group.clone(), list.names, hashes).await??, passwords);
            if let Some(mut file) = slips {
                file.write_all(http::slips("Hội Làng", self.group.as_str(), &made, Language::Vi)?.as_bytes())?;
            }
            store.audit.record(None, "import", None, format!("{}: {new}", self.group)).await?;
            made
        };
        // Without the byte order mark, Excel reads Vietnamese as Latin-1.
        let mark = if io::stdout().is_terminal() { "" } else { "\u{feff}" };
        writeln!(out, "{mark}name,password")?;
        let mut csv = csv::Writer::from_writer(out);
        for pupil in pupils.into_iter().filter(|pupil| pupil.new) {
            csv.serialize((pupil.name, pupil.password))?;
        }
        Ok(csv.flush()?)
    }

    fn read(&self) -> Outcome<ClassList> {
        let mut bytes = Vec::new();
        File::open(&self.file)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
        Ok(hoilang_class_list::read(&bytes, self.group.as_str())?)
    }

    /// Says what was understood.
    fn describe(&self, list: &ClassList, plan: &[Listed], lists_all: bool) -> io::Result<()> {
        let mut notes = io::stderr();
        for text in &list.left_out {
            writeln!(notes, "Not a pupil: {text:?}")?;
        }
        for (listed, planned) in list.names.iter().zip(plan).filter(|(_, planned)| planned.is_new) {
            if listed.as_str() != planned.name.as_str() {
                writeln!(notes, "{listed} is taken, so the account is {}", planned.name)?;
            } else if lists_all {
                writeln!(notes, "{listed}")?;
            }
        }
        let known = plan.iter().filter(|one| !one.is_new).count();
        writeln!(notes, "Names in the list: {}. In {} already: {known}.", plan.len(), self.group)
    }
}

fn agrees(new: usize) -> io::Result<bool> {
    write!(io::stderr(), "Make {new} accounts? [y/N] ")?;
    Ok(io::stdin().lines().next().transpose()?.is_some_and(|answer| answer.trim().to_lowercase().starts_with('y')))
}

fn create(path: &PathBuf) -> Outcome<File> {
    let file = fs::OpenOptions::new().write(true).create_new(true).mode(0o600).open(path);
    Ok(file.map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}
