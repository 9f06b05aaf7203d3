//! Moves a project's Claude Code hooks to Svedum, and runs hooks by the rules of either.
//!
//! | Module | Its job |
//! |---|---|
//! | [`runtime`] | What a hooks file means: projects, events, dialects, findings, trust |
//! | [`migrate`] | Plans an import, applies it, undoes it, and audits a hooks file |
//! | [`engine`] | Runs the hooks of one event and folds their replies into an outcome |
//! | [`compare`] | Runs the original and the imported hooks, and explains where they differ |
//!
//! The library prints nothing and has no words of its own: it reports [`runtime::Finding`]s.
//!
//! # Features
//!
//! - `cli` (default): the command-line program and its terminal crates.
//! - `http` (default): Anthropic and OpenAI-compatible servers for prompt hooks.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod compare;
mod document;
pub mod engine;
pub mod migrate;
mod parallel;
mod platform;
pub mod runtime;
mod shell;
