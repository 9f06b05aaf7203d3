//! What hooks print. The first byte picks the dialect, the event and the exit code.

#![no_main]

use std::sync::{Arc, LazyLock};

use serde_json::{Map, json};
use svedum_hooks::engine::fuzzed_outcome;
use svedum_hooks::runtime::{Config, Dialect, Hook};
use svedum_hooks_fuzz::{PROJECT, write};

static HOOKS: LazyLock<Vec<Arc<Hook>>> = LazyLock::new(|| {
    let hooks = json!([{"type": "command", "command": "a"}, {"type": "command", "command": "b", "onFailure": "block"}, {"type": "prompt", "prompt": "c"}]);
    let events = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "PermissionRequest"];
    let file = json!({"hooks": Map::from_iter(events.map(|event| (event.to_owned(), json!([{"hooks": hooks}]))))});
    let load = |dialect: Dialect| {
        write(dialect.files()[0], file.to_string());
        Config::load(&PROJECT, dialect).unwrap().hooks().cloned().collect::<Vec<_>>()
    };
    [load(Dialect::Svedum), load(Dialect::Claude)].concat()
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [choice, output @ ..] = data {
        let choice = usize::from(*choice);
        fuzzed_outcome(
            &HOOKS[choice % HOOKS.len()],
            (choice / HOOKS.len() % 3) as i32,
            &String::from_utf8_lossy(output),
        );
    }
});
