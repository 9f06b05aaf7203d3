//! Text as a hook's command, and as scripts that hooks run.

#![no_main]

use serde_json::json;
use svedum_hooks::runtime::{SHARED_SETTINGS, TARGET};
use svedum_hooks_fuzz::{import_twice, write};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let hooks = json!([
        {"type": "command", "command": text},
        {"type": "command", "command": text, "onFailure": "block", "if": "Edit"},
        {"type": "command", "command": "sh a.sh; python3 a.py; node a.js"},
    ]);
    write(SHARED_SETTINGS, json!({"env": {"A": "1"}, "hooks": {"PreToolUse": [{"hooks": hooks}]}}).to_string());
    ["a.sh", "a.py", "a.js"].iter().for_each(|script| write(script, text));
    write(TARGET, "");
    import_twice();
});
