//! What a hooks file means. Shared by the migrator and the engine.
//!
//! A [`Project`] knows where the files are, a [`Config`] holds their hooks as one [`Dialect`]
//! reads them, and [`trust`] decides whether they may run. Whatever there is to tell the user is
//! a [`Finding`]: a code and data, to which the caller adds words.

mod condition;
mod config;
mod dialect;
mod error;
mod event;
pub(crate) mod file;
mod finding;
mod hook;
mod load;
mod matcher;
mod pattern;
mod plugin;
mod project;
mod review;
pub(crate) mod scripts;
mod secrets;
mod state;
pub mod trust;
mod wildcard;

pub(crate) use condition::{Base, PathRule, Test};
pub use config::Config;
pub use dialect::Dialect;
pub(crate) use dialect::{Effect, MILLISECONDS_FROM, Rules, tool_name};
pub use error::{Error, Excerpt, Result};
pub use event::Event;
pub use finding::{Code, Finding, Level, Place};
pub use hook::{Hook, Kind};
pub(crate) use matcher::Matcher;
pub use plugin::Plugin;
pub(crate) use project::folder;
pub use project::{LOCAL_SETTINGS, Project, SHARED_SETTINGS, TARGET, User};
pub(crate) use review::{is_no_tool, review};
pub(crate) use secrets::{hide_keys, mask_credentials};
pub(crate) use state::{Record, Shelf, digest};
pub(crate) use wildcard::{Glob, Token};
