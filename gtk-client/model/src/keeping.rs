//! What a keeper has before them: a group, the record, a class list, and passwords that have just been made.

use hoilang_class_list::ClassList;
use hoilang_common::api::{AdminLog, Enrolment, Group, Pupil};

use crate::failure::Failure;

#[derive(Default)]
pub struct KeeperPages {
    pub group: Option<Group>,
    pub log: Option<Result<AdminLog, Failure>>,
    pub import: ImportPage,
    pub slips: Option<Slips>,
}

#[derive(Default)]
pub struct ImportPage {
    pub group: String,
    /// The file's name, unless the list was typed or pasted.
    pub file: Option<String>,
    pub bytes: Vec<u8>,
    /// What was understood, and the account that each name would have.
    pub preview: Option<Result<(ClassList, Vec<Pupil>), Failure>>,
    /// It rises with each change, so that an answer about an earlier list is dropped.
    pub edition: u32,
    pub is_busy: bool,
}

pub struct Slips {
    pub group: String,
    pub enrolment: Enrolment,
    pub is_saved: bool,
}

impl ImportPage {
    /// How many accounts it would make.
    pub fn new_accounts(&self) -> usize {
        self.preview.iter().flatten().flat_map(|(_, pupils)| pupils).filter(|pupil| pupil.new).count()
    }
}
