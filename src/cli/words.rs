//! All words that the program says, from one catalogue for each language.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt::Write;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

use crate::runtime::Finding;

/// The files of one catalogue. A message can refer only to those in its own file.
const PARTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Language {
    En,
    Ru,
}

impl Language {
    pub fn of_locale() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale =
            ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable).or_else(crate::platform::system_locale);
        // As in gettext, `LANGUAGE` counts only outside the C locale.
        let locale = locale.filter(|locale| !matches!(locale.split('.').next(), Some("C" | "POSIX")));
        let wanted = locale.map(|locale| variable("LANGUAGE").unwrap_or(locale)).unwrap_or_default();
        if wanted.split(['_', '-', '.', ':']).next() == Some("ru") { Self::Ru } else { Self::En }
    }

    /// The most used part comes first.
    fn catalogue(self) -> (&'static str, [&'static str; PARTS]) {
        match self {
            Self::En => (
                "en",
                [
                    include_str!("locales/en/screens.ftl"),
                    include_str!("locales/en/findings.ftl"),
                    include_str!("locales/en/help.ftl"),
                ],
            ),
            Self::Ru => (
                "ru",
                [
                    include_str!("locales/ru/screens.ftl"),
                    include_str!("locales/ru/findings.ftl"),
                    include_str!("locales/ru/help.ftl"),
                ],
            ),
        }
    }
}

pub(super) struct Words {
    language: Language,
    /// Each is parsed on first use, and most runs need only the first.
    parts: [OnceCell<FluentBundle<FluentResource>>; PARTS],
}

impl Words {
    pub fn new(language: Language) -> Self {
        Self { language, parts: Default::default() }
    }

    pub fn say(&self, key: &str) -> String {
        self.format(key, &FluentArgs::new())
    }

    /// For a message whose form depends on a number.
    pub fn count(&self, key: &str, count: usize) -> String {
        self.format(key, &FluentArgs::from_iter([("count", count)]))
    }

    /// The values may come from anywhere: they are made printable and short.
    pub fn fill<'a>(&self, key: &str, values: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>) -> String {
        self.format(key, &values.into_iter().map(|(name, value)| (name, shortened(value.as_ref()))).collect())
    }

    /// What a finding says, without its place.
    pub fn about(&self, finding: &Finding) -> String {
        self.fill(finding.code.name(), finding.details.iter().map(|(name, value)| (*name, value)))
    }

    pub fn finding(&self, finding: &Finding) -> String {
        match &finding.place {
            Some(place) => format!("{}: {}", printable(&place.to_string()), self.about(finding)),
            None => self.about(finding),
        }
    }

    fn part(&self, index: usize) -> &FluentBundle<FluentResource> {
        self.parts[index].get_or_init(|| {
            let (tag, sources) = self.language.catalogue();
            let mut bundle = FluentBundle::new(tag.parse().into_iter().collect());
            bundle.set_use_isolating(false);
            bundle.add_resource_overriding(
                FluentResource::try_new(sources[index].to_owned()).unwrap_or_else(|(partial, _)| partial),
            );
            bundle
        })
    }

    fn format(&self, key: &str, values: &FluentArgs) -> String {
        let mut errors = Vec::new();
        let text = (0..PARTS).map(|index| self.part(index)).find_map(|bundle| {
            let pattern = bundle.get_message(key)?.value()?;
            Some(bundle.format_pattern(pattern, Some(values), &mut errors).into_owned())
        });
        debug_assert!(text.is_some() && errors.is_empty(), "{key}: {errors:?}");
        text.unwrap_or_else(|| key.to_owned())
    }
}

/// [`printable`], and no longer than a few lines.
pub(super) fn shortened(text: &str) -> String {
    // Room for the list of all events.
    const MAX_CHARACTERS: usize = 600;
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// `text` on one line, with a visible escape for whatever a terminal would act on.
pub(super) fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) || !text.contains(crate::document::is_unprintable) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' => shown.extend(character.escape_default()),
            _ if crate::document::is_unprintable(character) => drop(write!(shown, "\\u{:04x}", u32::from(character))),
            _ => shown.push(character),
        }
    }
    shown.into()
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::runtime::Code;

    /// Each key, with the variables and the named variants that its message uses.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let sources = language.catalogue().1;
        assert!(FluentResource::try_new(sources.concat()).is_ok(), "{language:?} has a syntax error");
        let uses = regex_lite::Regex::new(r"\{ (\$[a-z]+)|^ +\*?\[([a-z-]+)\]").unwrap();
        let (mut messages, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in sources.into_iter().flat_map(str::lines).filter(|line| !line.starts_with('#')) {
            if let Some((name, _)) = line.split_once(" =").filter(|_| !line.starts_with(' ')) {
                key = name;
                assert!(messages.insert(key, BTreeSet::new()).is_none(), "{key} is repeated");
            }
            let used =
                uses.captures_iter(line).filter_map(|found| found.get(1).or(found.get(2))).map(|found| found.as_str());
            messages
                .entry(key)
                .or_default()
                .extend(used.filter(|name| !["one", "few", "many", "other"].contains(name)));
        }
        messages
    }

    #[test]
    fn the_catalogues_have_the_same_keys_and_variables() {
        assert_eq!(messages(Language::En), messages(Language::Ru));
    }

    #[test]
    fn every_code_has_words_and_a_line_in_the_docs() {
        let (messages, docs) = (messages(Language::En), include_str!("../../docs/findings.md"));
        for code in Code::ALL {
            let level = format!("{:?}", code.level()).to_lowercase();
            assert!(messages.contains_key(code.name()), "no message for {}", code.name());
            assert!(
                docs.contains(&format!("| `{}` | {level} |", code.name())),
                "{} is not documented as a {level}",
                code.name()
            );
        }
    }

    #[test]
    fn russian_numbers_take_their_own_forms() {
        let words = Words::new(Language::Ru);
        let asked = [1, 2, 5, 11, 21].map(|count| words.count("ask-add", count));
        assert_eq!(
            asked,
            ["Добавить 1 хук?", "Добавить 2 хука?", "Добавить 5 хуков?", "Добавить 11 хуков?", "Добавить 21 хук?"]
        );
    }
}
