//! Names that a matcher's pattern may select, one for each way through its alternatives.

use std::iter::Peekable;
use std::str::Chars;

const MAX_SAMPLES: usize = 8;
const MAX_DEPTH: usize = 8;

/// Guesses: the caller tests them against the pattern.
pub(super) fn of(pattern: &str) -> Vec<String> {
    alternatives(&mut pattern.chars().peekable(), 0)
}

fn alternatives(pattern: &mut Peekable<Chars>, depth: usize) -> Vec<String> {
    let (mut finished, mut growing) = (Vec::new(), vec![String::new()]);
    while let Some(character) = pattern.next().filter(|&character| character != ')') {
        let endings = match character {
            '|' => {
                finished.append(&mut growing);
                growing.push(String::new());
                continue;
            }
            '^' | '$' | '*' | '+' | '?' => continue,
            '{' => {
                pattern.find(|&closing| closing == '}');
                continue;
            }
            '(' if depth < MAX_DEPTH => {
                let is_lookaround = pattern.next_if_eq(&'?').is_some()
                    && pattern.find(|sign| ":=!>".contains(*sign)).is_some_and(|sign| "=!".contains(sign));
                let inside = alternatives(pattern, depth + 1);
                if is_lookaround { continue } else { inside }
            }
            '[' => {
                let members: String = pattern.by_ref().take_while(|&member| member != ']').collect();
                vec![members.chars().next().filter(|first| first.is_alphanumeric()).unwrap_or('x').to_string()]
            }
            '\\' => match pattern.next() {
                Some('b') | None => continue,
                Some('d') => vec!["1".to_owned()],
                Some(escaped) => vec![if escaped.is_alphabetic() { 'x' } else { escaped }.to_string()],
            },
            _ => vec![if character == '.' { 'x' } else { character }.to_string()],
        };
        growing = growing
            .iter()
            .flat_map(|start| endings.iter().map(move |ending| format!("{start}{ending}")))
            .take(MAX_SAMPLES)
            .collect();
    }
    finished.into_iter().chain(growing).take(MAX_SAMPLES).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_alternative_gives_a_name() {
        assert_eq!(super::of("mcp__(github|gitlab)__.*"), ["mcp__github__x", "mcp__gitlab__x"]);
        assert_eq!(super::of(r"^(?:Exit[A-Z]\w+)$|(?!a)b\.c"), ["ExitAx", "b.c"]);
    }
}
