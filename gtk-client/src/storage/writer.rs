//! The thread that writes a profile's files, so that the window never waits for the disk.

use std::{io, sync::mpsc, thread};

use super::profile_file::ProfileFile;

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

    /// The work is queued at once, behind all earlier work, whether or not its outcome is awaited.
    pub fn run<T, W>(&self, work: W) -> impl Future<Output = Option<T>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce(&ProfileFile) -> T + Send + 'static,
    {
        let (done, outcome) = async_channel::bounded(1);
        let _ = self.0.send(Box::new(move |file| drop(done.try_send(work(file)))));
        async move { outcome.recv().await.ok() }
    }

    /// Waits until all that has been asked for is written.
    pub async fn finish(&self) {
        self.run(|_| ()).await;
    }
}
