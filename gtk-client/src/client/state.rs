//! Reading and changing the model and the profile.

use std::time::Instant;

use gtk::glib;
use hoilang_model::{BoardGame, Cue, HallState, Model, Profile, Screen, Study};
use hoilang_sound::Effect;

use super::{Done, intents::Report};
use crate::{client::Client, storage::ProfileFile};

impl Client {
    /// Changes the model and lets the player see and hear it.
    pub fn change<T>(&self, change: impl FnOnce(&mut Model) -> T) -> T {
        let outcome = change(&mut self.model.borrow_mut());
        let pausing = self.model.borrow_mut().pause_request();
        drop(pausing.map(|request| self.ask(request)));
        let watching = self.model.borrow_mut().watch_requests();
        for request in watching {
            drop(self.ask(request));
        }
        let model = self.model.borrow();
        self.shell.show(&model);
        let cues = self.cues.borrow_mut().advance(model.hall.as_ref(), self.shell.is_acting(), Instant::now());
        for cue in cues {
            self.speaker.play(effect_of(cue));
        }
        outcome
    }

    pub fn change_hall<T>(&self, change: impl FnOnce(&mut HallState) -> T) -> Option<T> {
        self.change(|model| model.hall.as_mut().map(change))
    }

    pub fn change_game<T>(&self, change: impl FnOnce(&mut BoardGame) -> T) -> Option<T> {
        self.change_hall(|hall| hall.game.as_mut().map(change)).flatten()
    }

    /// Changes the game that a board shows, whether it is played or studied.
    pub fn change_board<T>(&self, change: impl FnOnce(&mut BoardGame) -> T) -> Option<T> {
        self.change(|model| model.board_mut().map(change))
    }

    pub fn change_study<T>(&self, change: impl FnOnce(&mut Study) -> T) -> Option<T> {
        self.change(|model| model.study.as_mut().map(change))
    }

    pub fn study<T>(&self, read: impl FnOnce(&Study) -> T) -> Option<T> {
        self.model.borrow().study.as_ref().map(read)
    }

    pub fn hall<T>(&self, read: impl FnOnce(&HallState) -> T) -> Option<T> {
        self.model.borrow().hall.as_ref().map(read)
    }

    pub fn game<T>(&self, read: impl FnOnce(&BoardGame) -> T) -> Option<T> {
        self.hall(|hall| hall.game.as_ref().map(read)).flatten()
    }

    pub fn screen(&self) -> Screen {
        self.model.borrow().screen()
    }

    /// Changes the profile here and on disk. If the disk refuses, the change lasts for this run.
    pub fn save(&self, change: impl Fn(&mut Profile) + Send + 'static) {
        self.change(|model| change(&mut model.profile));
        self.write(|file| file.update(change));
    }

    pub fn is_in_a_match(&self) -> bool {
        self.hall(HallState::is_in_a_match) == Some(true)
    }

    /// Changes the profile's files in the background, and tells the player if that fails.
    pub fn write(&self, work: impl FnOnce(&ProfileFile) -> Done + Send + 'static) {
        let written = self.writer.run(work);
        let intents = self.intents.clone();
        glib::spawn_future_local(async move {
            if let Some(Err(failure)) = written.await {
                intents.send(Report(failure));
            }
        });
    }
}

fn effect_of(cue: Cue) -> Effect {
    match cue {
        Cue::Countdown => Effect::Countdown,
        Cue::Go => Effect::Go,
        Cue::Grain => Effect::Grain,
        Cue::Run => Effect::Run,
        Cue::Move => Effect::Move,
        Cue::Capture => Effect::Capture,
        Cue::Check => Effect::Check,
        Cue::Win => Effect::Win,
        Cue::Draw => Effect::Draw,
        Cue::Loss => Effect::Loss,
        Cue::Invite => Effect::Invite,
    }
}
