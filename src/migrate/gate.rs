//! Turns an `if` rule into a pipeline that reads the event and succeeds if the hook should run.
//!
//! It tests JSON text, without a shell parser, so it cannot always be exact. It then lets the hook run.

use crate::runtime::{Base, Glob, PathRule, Test, Token};
use crate::shell::{WRAPPERS, quote};

/// Any part of a JSON string.
const ANY: &str = r#"([^"]|\\")*"#;
/// A path separator, on Windows too.
const SLASH: &str = r"[/\\]+";

/// Leaves a command's words without quotes, and with `;` for a line break. A quoted
/// here-document, in which commit messages come, becomes `\h`: no expansion counts after it.
const UNQUOTE: &str = r#"s/(\$\(cat )?<<'/\\h/g;s/\\\\|\\"|'//g;s/\$HOME/~/g;s/\\n/;/g;s/\\t/ /g"#;
/// Turns the project's own path into `.`, so that a rule can be anchored there.
const FROM_PROJECT: &str = r#"sed "s|\"$(pwd | sed 's/[^[:alnum:]/]/./g')/|\"./|g""#;

/// The rule can only match text inside quotes, so it did not fire on what its author meant.
pub(super) struct NeverMatches;

/// `None` if the matcher alone is enough.
pub(super) fn pipeline(test: &Test) -> Result<Option<String>, NeverMatches> {
    Ok(Some(match test {
        Test::Always => return Ok(None),
        Test::Command(globs) => format!("sed -E {} | grep -Eq {}", quote(UNQUOTE), quote(&command_pattern(globs)?)),
        Test::Search(globs) => {
            let each: Vec<_> = globs.iter().map(|glob| expression(&glob.0, ANY, "/")).collect();
            format!("grep -Eq {}", quote(&format!(r#""pattern": *"({})""#, each.join("|"))))
        }
        Test::Path(rule) => {
            let grep = format!("grep -Eiq {}", quote(&path_pattern(rule)));
            if rule.base == Base::Project && rule.loose.is_none() { format!("{FROM_PROJECT} | {grep}") } else { grep }
        }
    }))
}

fn command_pattern(globs: &[Glob]) -> Result<String, NeverMatches> {
    let (glob, end) = match globs {
        [_, bare] => (bare, r#"[ ;&|)<>`"]"#),
        _ => (&globs[0], r#" *([#;&|)<>`"]|[0-9]>)"#),
    };
    if ["|", "&&", "<", ">"].iter().any(|operator| glob.example().contains(operator)) {
        return Err(NeverMatches);
    }
    let mut tokens = glob.0.clone();
    tokens.retain(|token| !matches!(token, Token::Literal('"' | '\'' | '\\')));
    let open_ended = tokens.pop_if(|last| *last == Token::Anything).is_some();
    let words = expression(&tokens, r#"[^"]*"#, "/").replace(r"\$HOME", "~");
    let rest = |words: &str| format!("{}{}", words.replace(' ', "[ ;]+"), if open_ended { "" } else { end });
    // Claude Code runs the hook for a command with an expansion that it cannot see through.
    let (doubt, call) = match (globs[0].sole_program(), words.split_once(' ')) {
        (Some(_), _) => (r"\$[{A-Za-z_]|cd \$|<[<(]", format!(r"({}|\$[(@0-9])", rest(&words))),
        (None, Some((program, args))) if !program.contains('*') => {
            (r"\$[({A-Za-z_]|`|<[<(]", format!("{program}[ ;]+({}|[{{$])", rest(args)))
        }
        (None, _) => (r"\$[({A-Za-z_]|`|<[<(]", rest(&words)),
    };
    let wrappers: Vec<_> = WRAPPERS.iter().map(|wrapper| wrapper.name).collect();
    let before = match tokens.first() {
        Some(Token::Anything) => String::new(),
        _ => format!(
            r#"([^"]*[;&|(){{!`])?( |if|then|elif|else|do|while|until)*(([^ "]*([=<>][^ "]*|/env)|watch|{}) ([^"]* )?)?"#,
            wrappers.join("|")
        ),
    };
    Ok(format!(r#""command": *"([^"\\]*({doubt})|{before}{call})"#))
}

fn path_pattern(rule: &PathRule) -> String {
    let below = rule.glob.0.strip_prefix(&[Token::Folders]).unwrap_or(&rule.glob.0);
    let start = match rule.base {
        _ if rule.loose.is_some() && below.first() == Some(&Token::Name) => String::new(),
        // If the event spells the project's path in another way, any folder may be the project.
        Base::Project if rule.is_anchored() => format!(r"(\.|[^.]{ANY}){SLASH}"),
        Base::FileSystem if rule.is_anchored() => format!(r#"[^/\\"]*{SLASH}"#),
        _ => format!("{ANY}{SLASH}"),
    };
    let name = if rule.loose.is_some() { ANY } else { r#"([^/"]|\\")*"# };
    let open_ended = below.strip_suffix(&[Token::Name]).filter(|_| !rule.folders_only);
    let end = match open_ended {
        Some(_) => "",
        None if rule.folders_only => SLASH,
        None => r#"[/\\"]"#,
    };
    format!(r#""{}": *"{start}{}{end}"#, rule.field, expression(open_ended.unwrap_or(below), name, SLASH))
}

/// An extended regular expression for the tokens as JSON text, with `star` for `*`.
fn expression(tokens: &[Token], star: &str, slash: &str) -> String {
    const ONE: &str = r#"([^/"]|[^ -~]+|\\u....|\\.)"#;
    let each = tokens.iter().map(|token| match token {
        Token::Anything | Token::Name => star.to_owned(),
        Token::Folders => format!("({ANY}{slash})?"),
        Token::Class(ranges)
            if ranges.iter().all(|(low, high)| low.is_ascii_alphanumeric() && high.is_ascii_alphanumeric()) =>
        {
            let members = ranges.iter().flat_map(|&(low, high)| low..=high).filter(char::is_ascii_alphanumeric);
            format!("[{}]", members.collect::<String>())
        }
        Token::One | Token::Class(_) => ONE.to_owned(),
        Token::Literal('/') => slash.to_owned(),
        Token::Literal('"') => r#"\\""#.to_owned(),
        Token::Literal('\\') => r"\\\\".to_owned(),
        Token::Literal(special @ ('.' | '[' | '(' | ')' | '*' | '+' | '?' | '{' | '|' | '^' | '$')) => {
            format!(r"\{special}")
        }
        Token::Literal(control) if control.is_control() => r"\\(.|u....)".to_owned(),
        Token::Literal(plain) if plain.is_ascii() => plain.to_string(),
        // JSON may escape it, and `grep -i` knows its capital only in some locales.
        Token::Literal(other) => {
            format!(r"({other}|{}|{})", other.to_uppercase(), r"\\u....".repeat(other.len_utf16()))
        }
    });
    each.collect()
}
