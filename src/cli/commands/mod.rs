//! One module for each command, and what `run` and `compare` share.

pub(super) mod check;
pub(super) mod compare;
mod events;
pub(super) mod import;
pub(super) mod run;
mod stream;
pub(super) mod trust;
pub(super) mod undo;
