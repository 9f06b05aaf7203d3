## Labels

svedum = Svedum
label-warning = warning:
label-error = error:
label-prompt = prompt:
label-adapted = (adapted)
label-reply = reply:
label-action = action:
label-reason = reason:
label-context = for the agent:
label-message = for you:
label-input = new input:
label-failed = failed:

## Numbers

hooks = { $count ->
        [one] { $count } hook
       *[other] { $count } hooks
    }
projects = { $count ->
        [one] { $count } project
       *[other] { $count } projects
    }
more-lines = { $count ->
        [one] … { $count } more line
       *[other] … { $count } more lines
    }
same-for-others = { $count ->
        [one] (and { $count } more hook)
       *[other] (and { $count } more hooks)
    }
count-added = { $count } plain
count-adapted = { $count } adapted
count-present = { $count } already there
count-skipped = { $count } skipped
count-held = { $count } held back
count-running = { $count ->
        [one] { $count } hook will run
       *[other] { $count } hooks will run
    }
count-errors = { $count ->
        [one] { $count } error
       *[other] { $count } errors
    }
count-warnings = { $count ->
        [one] { $count } warning
       *[other] { $count } warnings
    }
count-events = { $count ->
        [one] { $count } event
       *[other] { $count } events
    }
count-surprises = { $count ->
        [one] { $count } surprise
       *[other] { $count } surprises
    }
count-announced = { $count ->
        [one] { $count } announced difference
       *[other] { $count } announced differences
    }
count-target-only = { $count } from hooks that only Svedum has

## Questions

hint-no = [y/N]
hint-yes = [Y/n]
answer-yes-or-no = Answer y or n.
needs-yes = there is no terminal to ask in, so nothing was changed; add --yes to go ahead
declined = Nothing was changed.

## import

ask-add = { $count ->
        [one] Add { $count } hook?
       *[other] Add { $count } hooks?
    }
ask-repair = { $count ->
        [one] Repair { $count } hook?
       *[other] Repair { $count } hooks?
    }
ask-add-and-repair = Add { $added } and repair { $repaired }?
ask-held = Write this hook, with its credential, to .svedum/hooks.json?
ask-updated-input = Should Svedum ask you before such a step? If not, it runs unchanged.
pick-hint = Arrows move, Space ticks, Enter goes on to the diff, Esc cancels.
pick-held = (credential)
pick-needs-terminal = --pick needs a terminal; use --yes to import every hook, or --dry-run to look
project-totals = { $projects }: { $changed } with changes, { $broken } with errors
project-above = The project is { $root }, and the paths below start there.
nothing-to-add = Nothing to add.
no-hooks-found = There are no hooks to import.
dry-run = This is a preview: nothing was written.
check-found-changes = An import would change .svedum/hooks.json; run `svedum-hooks import{ $flags }`.
written = Wrote .svedum/hooks.json.
written-projects = { $count ->
        [one] Wrote .svedum/hooks.json in { $count } project.
       *[other] Wrote .svedum/hooks.json in { $count } projects.
    }
trust-again = Svedum will ask you to trust the folder again, and runs no hooks until then: open Personalization («Персонализация»), then Connections («Подключения»), and press Trust («Доверять»).
next-steps = To see that they behave as before, run `svedum-hooks compare`. To go back, run `svedum-hooks undo`.
next-steps-each = In each project, `svedum-hooks compare` shows that they behave as before, and `svedum-hooks undo` goes back.
progress-searching = { $count ->
        [one] Searching: { $count } project so far
       *[other] Searching: { $count } projects so far
    }
progress-reading = Reading
progress-writing = Writing

## undo

nothing-to-undo = There is no import to undo.
ask-undo-restore = Put back the file from before the last import?
ask-undo-remove = Remove the file that the last import created?
undone-restored = Put back .svedum/hooks.json. Trust does not come back with it: Svedum will ask again.
undone-removed = Removed .svedum/hooks.json.

## trust

ask-trust = Trust these hooks to run programs on this computer?
trust-env = Every hook also gets these variables from “env”:
trust-changes = Changed since you last trusted it:
trust-already = These hooks are already trusted.
trust-granted = Trusted for `svedum-hooks run` and `compare`, until the hooks change. { $agent } keeps its own trust and asks by itself.
trust-revoked = Trust is revoked.
trust-none-to-revoke = There was no trust to revoke.
status-trusted = { $file } is trusted for `svedum-hooks run`.
status-changed = { $file } has changed since you trusted it; look it over with `{ $command }`.
status-untrusted = { $file } is not trusted for `svedum-hooks run`; look it over with `{ $command }`.

## run

by-rules-of = { $agent ->
        [svedum] (by Svedum’s rules)
       *[claude] (by Claude Code’s rules)
    }
no-hooks-for-event = There are no hooks for this event.
hook-ended = { $how ->
        [exited] exit code { $code } in { $time } ms
        [timeout] timed out after { $time } ms
        [cancelled] cancelled after { $time } ms
        [background] runs on in the background
        [answered] the model answered in { $time } ms
       *[failed] gave no answer
    }
why-matcher = not run: the matcher “{ $matcher }” does not match “{ $subject }”
why-condition = not run: the step does not meet “{ $rule }”
why-duplicate = not run: another entry has the same text, and it runs once
why-subagent = not run: this event does not fire for a subagent
action-proceed = { $about ->
        [step] the step goes ahead, as far as the permission mode allows.
        [message] the agent gets the message.
        [turn] the agent ends its turn.
       *[other] the agent carries on.
    }
action-block = { $about ->
        [step] the step is not done, and the agent gets the reason.
        [message] the message is withheld from the agent; only you see the reason.
       *[other] it does not happen.
    }
action-ask = you decide whether the step is done.
action-resume = the agent goes back to work.
action-halt = the turn ends.
action-allow = the step is done without a permission prompt.
action-defer = the step is put off until the run is resumed.
progress-running = { $seconds } s, waiting for { $hooks }: { $command }

## compare

compare-runs-hooks = This really runs your hooks, each twice: by Claude Code’s rules and by Svedum’s. They may format files or send messages. Ctrl-C stops it.
section-surprises = Surprises
section-announced = Announced differences
section-target-only = Hooks that only Svedum has
section-untested = Not compared
untested-hint = A “?” hook met no event, or failed on both sides. Give `compare` an event for it, or see why it fails with `run`.
count-untested = { $count } not compared
no-differences = no differences
compared-hook = hook at { $place }: { $command }
cause-not-imported = it has not been imported; run `svedum-hooks import`
cause-target-only = it has no original in Claude Code’s settings
cause-selection = it ran on one side only; `svedum-hooks run` with this event shows why, in either --dialect
cause-answer = it ran on both sides and answered differently: it may read its environment, or print something that changes from run to run
cause-folder = the event’s cwd is not the project: Claude Code runs hooks there, and Svedum always in the project
cause-rules = the hooks agree, but the two agents treat this event or their answers differently

