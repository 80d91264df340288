//! A long answer, written to a nameless file and sent from there. So a slow download holds neither memory nor a
//! connection to the database.

use std::{fs::File, io, os::unix::fs::FileExt, sync::Arc};

use actix_web::{
    body::{MessageBody, SizedStream},
    web::Bytes,
};
use futures_util::stream;
use hoilang_common::ErrorCode;

use super::problem::Problem;

const CHUNK: u64 = 32 * 1024;

#[derive(Clone)]
pub struct Spooled {
    file: Arc<File>,
    length: u64,
}

impl Spooled {
    pub fn new(written: File) -> io::Result<Self> {
        Ok(Self { length: written.metadata()?.len(), file: Arc::new(written) })
    }

    pub fn into_body(self) -> impl MessageBody {
        let length = self.length;
        let read = move |offset: u64| {
            let mut chunk = vec![0; CHUNK.min(length - offset) as usize];
            self.file.read_exact_at(&mut chunk, offset).map(|()| Bytes::from(chunk))
        };
        SizedStream::new(length, stream::iter((0..length).step_by(CHUNK as usize).map(read)))
    }
}

pub fn unwritable(error: io::Error) -> Problem {
    tracing::error!(%error, "a download could not be written to a temporary file");
    ErrorCode::Internal.into()
}
