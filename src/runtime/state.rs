//! Records about a project, kept outside it and readable by the user alone.

use std::fmt::Write;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::error::{Error, Result};
use super::file::{self, Access, MAX_FILE_BYTES, Staged, Unreadable};
use super::finding::{Code, Place};
use super::project::Project;
use crate::platform;

const FORMAT_VERSION: u32 = 1;
/// A record holds a file's text, which JSON escapes can make several times longer.
const MAX_RECORD_BYTES: u64 = 4 * MAX_FILE_BYTES;

/// SHA-256, in hexadecimal.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().fold(String::with_capacity(64), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    })
}

#[derive(Clone, Copy)]
pub(crate) enum Shelf {
    Trust,
    /// Trust that has ended. It only serves to show what changed since.
    Lapsed,
    Undo,
    Lock,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// The place of one record about one of a project's files.
#[derive(Clone, Debug)]
pub(crate) struct Record(PathBuf);

impl Record {
    pub fn of(project: &Project, shelf: Shelf, file: &str) -> Result<Self> {
        let key = digest([project.root().as_os_str().as_encoded_bytes(), b"\0", file.as_bytes()].concat());
        let ending = match shelf {
            Shelf::Trust => "trust.json",
            Shelf::Lapsed => "lapsed.json",
            Shelf::Undo => "undo.json",
            Shelf::Lock => "lock",
        };
        Ok(Self(project.user().state()?.join(format!("{}.{ending}", &key[..32]))))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        let damaged = || Error::from(Code::BadRecord.at(&Place::file(self.0.to_string_lossy())));
        match file::read(&self.0, MAX_RECORD_BYTES) {
            Ok((bytes, _)) => match serde_json::from_slice(&bytes) {
                Ok(Versioned { version: FORMAT_VERSION, content }) => Ok(Some(content)),
                _ => Err(damaged()),
            },
            Err(Unreadable::Missing) => Ok(None),
            Err(Unreadable::Io(cause)) => Err(self.unusable(&cause)),
            Err(_) => Err(damaged()),
        }
    }

    /// The caller holds the project's lock.
    pub fn write(&self, content: &impl Serialize) -> Result<()> {
        self.commit(self.stage(content)?)
    }

    /// The first half of [`Self::write`], which changes nothing yet.
    pub fn stage(&self, content: &impl Serialize) -> Result<Staged> {
        let bytes = serde_json::to_vec(&Versioned { version: FORMAT_VERSION, content }).map_err(io::Error::from);
        bytes.and_then(|bytes| Staged::write(&self.0, &bytes, Access::Private)).map_err(|cause| self.unusable(&cause))
    }

    pub fn commit(&self, staged: Staged) -> Result<()> {
        staged.commit().map_err(|cause| self.unusable(&cause))
    }

    /// Whether there was one to move.
    pub fn move_to(&self, other: &Self) -> Result<bool> {
        self.settle(fs::rename(&self.0, &other.0))
    }

    pub fn remove(&self) -> Result<bool> {
        self.settle(fs::remove_file(&self.0))
    }

    fn settle(&self, change: io::Result<()>) -> Result<bool> {
        match change.and_then(|()| platform::sync_folder_of(&self.0)) {
            Ok(()) => Ok(true),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
            Err(cause) => Err(self.unusable(&cause)),
        }
    }

    fn unusable(&self, cause: &io::Error) -> Error {
        Error::io(Code::StateUnusable, self.0.parent().unwrap_or(&self.0).to_string_lossy(), cause)
    }
}

impl Project {
    /// Keeps other writers of this project's files and records waiting until the result is dropped.
    pub(crate) fn lock(&self) -> Result<File> {
        let record = Record::of(self, Shelf::Lock, "")?;
        let folder = self.user().state()?;
        let locked = platform::create_private_folder(folder).and_then(|()| {
            let file =
                platform::make_private(&mut File::options()).create(true).append(true).read(true).open(&record.0)?;
            file.lock().map(|()| file)
        });
        locked.map_err(|cause| record.unusable(&cause))
    }
}
