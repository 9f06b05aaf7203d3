//! Unified diffs that `git apply` and `patch` accept.

use std::fmt::Write;
use std::time::{Duration, Instant};

use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, DiffTag};

use super::write::is_unprintable;

const CONTEXT_LINES: usize = 3;
/// After this long the diff is still right, but no longer the shortest.
const PATIENCE: Duration = Duration::from_millis(500);

/// The change of the file at `path`. `None` stands for a file that does not exist.
///
/// The lines are exact, control characters and all, so escape them for a terminal.
pub fn unified_diff(path: &str, old: Option<&str>, new: Option<&str>) -> String {
    // Only a line feed ends a line for the programs that read this.
    let [before, after] = [old, new].map(|text| text.unwrap_or_default().split_inclusive('\n').collect::<Vec<_>>());
    let operations =
        similar::capture_diff_slices_deadline(Algorithm::Myers, &before, &after, Some(Instant::now() + PATIENCE));
    let mut diff = format!("--- {}\n+++ {}\n", header(old.map(|_| "a"), path), header(new.map(|_| "b"), path));
    for hunk in similar::group_diff_ops(operations, CONTEXT_LINES) {
        let _ = writeln!(diff, "{}", UnifiedHunkHeader::new(&hunk));
        for (tag, old_lines, new_lines) in hunk.iter().map(|operation| operation.as_tag_tuple()) {
            if tag == DiffTag::Equal {
                push_lines(&mut diff, ' ', &before[old_lines]);
            } else {
                push_lines(&mut diff, '-', &before[old_lines]);
                push_lines(&mut diff, '+', &after[new_lines]);
            }
        }
    }
    diff
}

fn push_lines(diff: &mut String, sign: char, lines: &[&str]) {
    for line in lines {
        diff.push(sign);
        diff.push_str(line);
        if !line.ends_with('\n') {
            diff.push_str("\n\\ No newline at end of file\n");
        }
    }
}

/// A name as git writes it: a tab after one with spaces, and C escapes for anything stranger.
fn header(side: Option<&str>, path: &str) -> String {
    let Some(side) = side else { return "/dev/null".to_owned() };
    let is_strange = |character| is_unprintable(character) || matches!(character, '"' | '\\');
    if !path.contains(is_strange) {
        return format!("{side}/{path}{}", if path.contains(' ') { "\t" } else { "" });
    }
    let escaped = path.chars().map(|character| match is_strange(character) {
        true => character.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
        false => character.to_string(),
    });
    format!("\"{side}/{}\"", escaped.collect::<String>())
}
