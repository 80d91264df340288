//! The thread that writes a profile's files, so that the window never waits for the disk.

use std::{io, sync::mpsc, thread};

use super::ProfileFile;

type Job = Box<dyn FnOnce(&ProfileFile) + Send>;

#[derive(Clone)]
pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    pub fn start(file: ProfileFile) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::Builder::new().name("profile".to_owned()).spawn(move || {
            for job in queue {
                job(&file);
            }
        })?;
        Ok(Self(jobs))
    }

    /// The work is done behind all earlier work.
    pub fn run(&self, work: impl FnOnce(&ProfileFile) + Send + 'static) {
        let _ = self.0.send(Box::new(work));
    }

    /// Waits until all that has been asked for is written.
    pub async fn finish(&self) {
        let (done, finished) = async_channel::bounded::<()>(1);
        self.run(|_| drop(done));
        let _ = finished.recv().await;
    }
}
