//! Bounded reads and atomic, durable writes.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{Error, Result};
use super::finding::{Code, Place};
use crate::document::Text;
use crate::platform;

pub(crate) const MAX_FILE_BYTES: u64 = 32 * 1024 * 1024;

pub(crate) enum Unreadable {
    Missing,
    NotAFile,
    TooLarge,
    Io(io::Error),
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Io(error),
        }
    }
}

/// Never waits on a pipe, and never reads past `limit`.
pub(crate) fn read(path: &Path, limit: u64) -> std::result::Result<(Vec<u8>, Metadata), Unreadable> {
    let file = platform::open_without_waiting(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(Unreadable::NotAFile);
    }
    if metadata.len() > limit {
        return Err(Unreadable::TooLarge);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(Unreadable::TooLarge) } else { Ok((bytes, metadata)) }
}

/// `None` if there is no such file. `name` is what errors call it.
pub(crate) fn read_text(path: &Path, name: &str) -> Result<Option<Text>> {
    let place = || Place::file(name);
    match read(path, MAX_FILE_BYTES) {
        Ok((bytes, _)) => Text::decode(&bytes).map(Some).map_err(|lossy| {
            let at = lossy.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            Error::in_text(Code::NotText.into(), &Arc::from(name), &lossy, at..at + 1)
        }),
        Err(Unreadable::Missing) if !path.is_symlink() => Ok(None),
        Err(Unreadable::Missing | Unreadable::NotAFile) => Err(Code::NotAFile.at(&place()).into()),
        Err(Unreadable::TooLarge) => Err(too_large(&place())),
        Err(Unreadable::Io(cause)) => Err(Error::io(Code::CannotRead, name, &cause)),
    }
}

pub(crate) fn too_large(place: &Place) -> Error {
    Code::LimitExceeded.at(place).with("what", "size").with("limit", MAX_FILE_BYTES >> 20).into()
}

#[derive(Clone, Copy)]
pub(crate) enum Access {
    /// As the file that is replaced, or the default for a new one.
    Kept,
    Private,
}

/// New content that is on disk but not yet in place. Dropping it removes it.
///
/// The caller holds the project's lock, so the temporary name can be fixed: what a killed run
/// leaves is then cleared by the next, and no user's file is mistaken for litter.
pub(crate) struct Staged {
    temporary: PathBuf,
    path: PathBuf,
}

impl Staged {
    pub fn write(path: &Path, bytes: &[u8], access: Access) -> io::Result<Self> {
        let staged = Self { temporary: path.with_added_extension("svedum-hooks-tmp"), path: path.to_owned() };
        let _ = fs::remove_file(&staged.temporary);
        let old = fs::metadata(path).ok().filter(|_| matches!(access, Access::Kept));
        let mut options = File::options();
        if old.is_some() || matches!(access, Access::Private) {
            platform::make_private(&mut options);
        }
        let mut file = options.write(true).create_new(true).open(&staged.temporary)?;
        file.write_all(bytes)?;
        if let Some(old) = old {
            platform::copy_owner(&old, &file);
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()?;
        Ok(staged)
    }

    pub fn commit(self) -> io::Result<()> {
        fs::rename(&self.temporary, &self.path)?;
        platform::sync_folder_of(&self.path)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.temporary);
    }
}
