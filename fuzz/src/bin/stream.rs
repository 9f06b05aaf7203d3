//! Stream lines, through matchers, `if` rules and the guard on the hooks file.

#![no_main]

use std::sync::{LazyLock, Mutex};

use serde_json::json;
use svedum_hooks::engine::{Chat, Payload, Request};
use svedum_hooks::runtime::{Dialect, Event};
use svedum_hooks_fuzz::{chat, write};

static CHATS: LazyLock<Mutex<[Chat; 2]>> = LazyLock::new(|| {
    // The engine selects an `http` hook as any other, and starts nothing for it.
    let hooks = ["Bash(git push *)", "Bash(rm*)", "Edit(src/**/*.ts)", "Grep(a*)"]
        .map(|rule| json!({"type": "http", "url": "none", "if": rule}));
    let file = json!({"hooks": {"PreToolUse": [{"matcher": "^(?!Read)(.+)+$|Bash", "hooks": hooks}]}});
    Mutex::new([Dialect::Svedum, Dialect::Claude].map(|dialect| {
        write(dialect.files()[0], file.to_string());
        chat(dialect)
    }))
});

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    for chat in CHATS.lock().unwrap().iter_mut() {
        match Request::parse(line) {
            Ok(Request::Fire(payload)) => drop(chat.fire(payload)),
            Ok(Request::Approve(id)) => _ = chat.approve(&id),
            Ok(Request::Cancel) => {}
            Err(_) => {
                let input = json!({"command": String::from_utf8_lossy(line)});
                chat.fire(Payload::new(Event::PreToolUse).with("tool_name", "Bash").with("tool_input", input));
            }
        }
    }
});
