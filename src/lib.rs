//! Moves a project's Claude Code hooks to Svedum, and runs hooks by the rules of either.

mod document;
pub mod migrate;
mod parallel;
mod platform;
pub mod runtime;
mod shell;
