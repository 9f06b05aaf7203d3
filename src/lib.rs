//! Moves a project's Claude Code hooks to Svedum, and runs hooks by the rules of either.

pub mod compare;
mod document;
pub mod engine;
pub mod migrate;
mod parallel;
mod platform;
pub mod runtime;
mod shell;
