//! What an agent will make of a hooks file as it stands. Runs nothing.

use std::collections::HashMap;
use std::sync::Arc;

use super::plan::{Choices, decide};
use super::sources::Sources;
use super::wrap::asks_instead_of_rewriting;
use crate::parallel;
use crate::runtime::scripts::{Inspection, Scripts, Sign};
use crate::runtime::{Code, Config, Dialect, Finding, Hook, MILLISECONDS_FROM, Place, Plugin, Project, TARGET, review};
use crate::shell;

/// A file's hooks, and what is amiss with them.
#[derive(Debug)]
#[non_exhaustive]
pub struct Audit {
    /// In file order.
    pub hooks: Vec<AuditedHook>,
    /// Findings about the files rather than about one hook.
    pub findings: Vec<Finding>,
}

/// One hook in an [`Audit`].
#[derive(Debug)]
#[non_exhaustive]
pub struct AuditedHook {
    /// The hook.
    pub hook: Arc<Hook>,
    /// Whether the agent runs it. If not, the first finding says why.
    pub runs: bool,
    /// What is amiss.
    pub findings: Vec<Finding>,
}

/// Audits a project's hooks. Svedum's are also held against their sources, if those can be read.
pub fn audit(config: &Arc<Config>) -> Audit {
    let env = config.read_files().flat_map(|file| &file.env);
    let scripts = Scripts::new(&config.project, env);
    let hooks = parallel::map(&config.hooks().collect::<Vec<_>>(), |hook| {
        audit_hook(hook, config.why_skipped(hook), &scripts, config.dialect)
    });
    let mut audit = Audit { hooks, findings: config.findings().cloned().collect() };
    if config.dialect == Dialect::Svedum {
        let unknown = |name: &String| match name.as_str() {
            "env" | "disableAllHooks" => Code::FieldIgnored.at(&Place::file(TARGET)).with("field", name),
            _ => Code::UnknownField.at(&Place::file(TARGET)).with("field", name),
        };
        audit.findings.extend(config.files.iter().flat_map(|file| &file.other_keys).map(unknown));
        if let Ok(settings) = Config::load(&config.project, Dialect::Claude) {
            add_drift(&mut audit, &Sources::of(Arc::new(settings), config.clone()));
        }
    }
    if config.files.is_empty() {
        audit.findings.push(config.no_file_note());
    }
    audit
}

/// Audits a plugin's hooks, as they would run in `project`.
pub fn audit_plugin(plugin: &Plugin, project: &Project, dialect: Dialect) -> Audit {
    let scripts = Scripts::new(project, []).with_plugin(plugin.root());
    let hooks: Vec<_> =
        plugin.hooks().map(|hook| audit_hook(hook, hook.skipped().cloned(), &scripts, dialect)).collect();
    let mut findings: Vec<_> = plugin.findings().cloned().collect();
    if dialect == Dialect::Svedum && !hooks.is_empty() {
        findings.push(Code::PluginNotInCatalogue.into());
    }
    Audit { hooks, findings }
}

fn audit_hook(hook: &Arc<Hook>, skipped: Option<Finding>, scripts: &Scripts, dialect: Dialect) -> AuditedHook {
    if let Some(reason) = skipped.or_else(|| hook.refused()) {
        return AuditedHook { hook: hook.clone(), runs: false, findings: vec![reason] };
    }
    let inspection = scripts.inspect(hook);
    let mut findings = review(hook, inspection.as_ref(), dialect);
    if dialect == Dialect::Svedum {
        findings.extend(inspection.iter().flat_map(|inspection| missing_services(hook, inspection)));
        // One that an import has converted is long enough however it is read.
        findings.extend(
            hook.long_timeout()
                .filter(|timeout| *timeout < MILLISECONDS_FROM * 1000.0)
                .map(|timeout| hook.milliseconds_note(timeout)),
        );
    }
    let names = hook
        .fields
        .keys()
        .filter(|name| !dialect.rules().knows(name))
        .chain(hook.group.extra.iter().map(|(name, _)| name));
    findings.extend(names.map(|name| {
        (if hook.depends_on(name) { Code::FieldIgnored } else { Code::UnknownField })
            .at(hook.place())
            .with("field", name)
    }));
    AuditedHook { hook: hook.clone(), runs: true, findings }
}

/// What the hook expects of Claude Code and no wrapper gives it.
fn missing_services(hook: &Hook, inspection: &Inspection) -> impl Iterator<Item = Finding> {
    let command = hook.body();
    let unset = match inspection.sees(&Sign::ProjectDir) {
        _ if shell::assigns_project_dir(command) => None,
        _ if shell::needs_project_dir(command) => Some(Code::ProjectDirUnset.at(hook.place())),
        read => read.map(|place| Code::ScriptNeedsProjectDir.at(place)),
    };
    let rewrite = hook.rewrites_steps(inspection).filter(|_| !asks_instead_of_rewriting(command));
    unset.into_iter().chain(rewrite.map(|place| Code::UpdatedInputIgnored.at(place)))
}

/// Moves what an import would say about the target's hooks onto those hooks.
fn add_drift(audit: &mut Audit, sources: &Sources) {
    let (planned, findings, _) = decide(sources, &Choices::default());
    let positions: HashMap<_, _> =
        audit.hooks.iter().enumerate().map(|(index, audited)| (Arc::as_ptr(&audited.hook), index)).collect();
    for hook in &planned {
        let lost_env = hook.announced.iter().filter(|finding| finding.code == Code::LocalEnvNotCopied);
        for twin in &hook.twins {
            let about_twin = hook.findings.iter().filter(|finding| finding.place.as_ref() == Some(twin.place()));
            if let Some(&index) = positions.get(&Arc::as_ptr(twin)) {
                let findings = &mut audit.hooks[index].findings;
                // These name the repair already.
                let is_told = findings
                    .iter()
                    .any(|own| matches!(own.code, Code::ArgsNotRun | Code::AsyncSkipped | Code::ProjectDirUnset));
                findings.extend(
                    about_twin
                        .filter(|drift| !is_told || drift.code != Code::PlainCopy)
                        .chain(lost_env.clone())
                        .cloned(),
                );
            }
        }
    }
    audit.findings.extend(findings.into_iter().filter(|finding| finding.code == Code::SourceGone));
}
