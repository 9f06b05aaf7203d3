//! Moves hooks from Claude Code's settings into `.svedum/hooks.json`.
//!
//! [`Sources::read`] does all the reading, [`plan`] is a pure function of it, and [`apply`] is the
//! one step that writes.
//!
//! ```
//! use svedum_hooks::migrate::{self, Choices, LocalFile, Sources, Status};
//! use svedum_hooks::runtime::{Project, User};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let (folder, user) = (scratch.path().join("project"), User::new(scratch.path(), &scratch.path().join("state")));
//! # std::fs::create_dir_all(folder.join(".claude"))?;
//! # let settings = r#"{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make test"}]}]}}"#;
//! # std::fs::write(folder.join(".claude/settings.json"), settings)?;
//! let project = Project::find(&folder, &user)?;
//! let plan = migrate::plan(&Sources::read(&project, LocalFile::Read)?, &Choices::default())?;
//! assert_eq!(plan.hooks[0].status, Status::Added);
//! if let Some(change) = &plan.change {
//!     print!("{}", change.diff(project.root()));
//!     migrate::apply(change)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod change;
mod discover;
mod gate;
mod identity;
mod patch;
mod plan;
mod sources;
mod translate;
mod twins;
mod wrap;

pub use audit::{Audit, AuditedHook, audit, audit_plugin};
pub use change::{Change, apply, last_import};
pub use discover::discover;
pub(crate) use plan::decide;
pub use plan::{Choices, Existing, Plan, PlannedHook, Status, plan};
pub use sources::{LocalFile, Sources};
pub use translate::UpdatedInput;
#[cfg(feature = "cli")]
pub(crate) use wrap::unwrapped;
