//! A host in a few lines: asks a project's hooks whether a shell command may run.
//!
//! `cargo run --no-default-features --example embed -- PROJECT 'git push --force'`

use serde_json::json;
use svedum_hooks::engine::{Action, Engine, Payload};
use svedum_hooks::runtime::{Config, Dialect, Event, Project, User, trust};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let (folder, command) = args.next().zip(args.next()).ok_or("usage: embed PROJECT COMMAND")?;

    let project = Project::find(folder.as_ref(), &User::from_env())?;
    // Fails unless the user has approved these very bytes, with `svedum-hooks trust` or `trust::grant`.
    let trusted = trust::verify(Config::load(&project, Dialect::Svedum)?)?;
    let mut chat = Engine::new(trusted)?.chat();

    let step =
        Payload::new(Event::PreToolUse).with("tool_name", "Bash").with("tool_input", json!({"command": command}));
    let outcome = chat.fire(step);
    match outcome.action {
        Action::Proceed => println!("go ahead"),
        Action::Ask => println!("ask the user: {:?}", outcome.reason.unwrap_or_default()),
        _ => println!("refused: {:?}", outcome.reason.unwrap_or_default()),
    }
    Ok(())
}
