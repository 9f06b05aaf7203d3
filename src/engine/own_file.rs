//! Whether a step would change the hooks file or its trust, which only the user may allow.

use std::path::Path;

use super::payload::Payload;
use crate::runtime::{Project, TARGET};
use crate::shell;

pub(super) fn is_changed_by(payload: &Payload, project: &Project) -> bool {
    let (tool, input) = (payload.text("tool_name"), payload.input());
    let is_target = |path: &str| {
        let path = Path::new(payload.text("cwd")).join(path);
        project.is_target(&path) || project.is_target(&path.join("hooks.json")) || project.is_record(&path)
    };
    match tool {
        "Bash" | "PowerShell" => {
            let (command, (folder, name)) =
                (input["command"].as_str().unwrap_or_default(), TARGET.split_once('/').unwrap_or_default());
            let inside = is_target_folder(payload, folder);
            shell::may_change(
                &if inside { format!("cd {folder}; {command}") } else { command.to_owned() },
                folder,
                name,
            ) || shell::may_change(command, "state/svedum-hooks", ".json")
                || runs_this_program(command)
        }
        "Read" | "Glob" | "Grep" => false,
        _ => {
            let action = tool.rsplit("__").next().unwrap_or(tool).to_lowercase();
            let only_reads = ["read", "get", "list", "search", "view"].iter().any(|verb| action.starts_with(verb));
            let paths = ["file_path", "notebook_path", "path", "source", "destination"]
                .into_iter()
                .filter_map(|field| input[field].as_str());
            !only_reads && paths.into_iter().any(is_target)
        }
    }
}

fn is_target_folder(payload: &Payload, folder: &str) -> bool {
    Path::new(payload.text("cwd")).ends_with(folder)
}

/// An agent must not import, undo or trust on the user's behalf.
fn runs_this_program(command: &str) -> bool {
    let applies_diff = || {
        !shell::calls_of(command, "patch").is_empty()
            || shell::calls_of(command, "git").iter().flatten().any(|word| word == "apply")
    };
    shell::calls_of(command, env!("CARGO_PKG_NAME")).iter().any(|args| {
        let has = |words: &[&str]| args.iter().any(|word| words.contains(&word.as_str()));
        has(&["import", "undo", "trust"])
            && (!has(&["-n", "--dry-run", "--check", "--status", "-h", "--help"]) || applies_diff())
    })
}
