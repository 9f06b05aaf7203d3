//! Settings files and targets. A zero byte parts the source from the target.

#![no_main]

use svedum_hooks::runtime::{LOCAL_SETTINGS, TARGET};
use svedum_hooks_fuzz::{import_twice, write};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut files = data.splitn(2, |&byte| byte == 0);
    write(LOCAL_SETTINGS, files.next().unwrap_or_default());
    write(TARGET, files.next().unwrap_or_default());
    import_twice();
});
