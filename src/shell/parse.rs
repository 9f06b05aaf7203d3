//! Lowers the parser's syntax tree to an [`Outline`].

use std::borrow::Cow;
use std::ops::Range;

use shuck_ast as ast;
use shuck_ast::{BourneParameterExpansion as Expansion, Command, CompoundCommand, ConditionalExpr, WordPart};

use super::outline::{Call, Form, Outline, Piece, Scope, Step, Variable, Word};

/// Linux refuses to pass a longer argument to `sh -c`.
pub(crate) const MAX_COMMAND_BYTES: usize = 128 * 1024;
pub(crate) const MAX_NESTING: usize = 64;
/// Each link of an `&&` chain deepens the parser's tree, which it walks by recursion.
const MAX_OPERATORS: usize = 4096;

fn within_limits(text: &str) -> bool {
    let (mut depth, mut operators) = (0_usize, 0);
    text.len() <= MAX_COMMAND_BYTES
        && text.bytes().all(|byte| {
            match byte {
                b'(' | b'{' => depth += 1,
                b')' | b'}' => depth = depth.saturating_sub(1),
                b'&' | b'|' => operators += 1,
                _ => {}
            }
            depth <= MAX_NESTING && operators <= MAX_OPERATORS
        })
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut outline = Self { text, steps: Vec::new(), is_intricate: false, form: Form::Unparsed };
        if !within_limits(text) {
            return Self { form: Form::PastLimits, ..outline };
        }
        // The parser is young: whatever else it cannot take is a command that we do not understand.
        let Ok(parsed) = std::panic::catch_unwind(|| shuck_parser::parser::Parser::new(&as_ascii(text)).parse()) else {
            return outline;
        };
        if parsed.is_err() && parsed.strict_error().to_string().contains("too deep") {
            return Self { form: Form::PastLimits, ..outline };
        }
        if parsed.is_err() || text.trim_end().ends_with('\\') {
            return outline;
        }
        outline.form = match parsed.file.body.as_slice() {
            [] => Form::Foreign,
            [only] if is_plain_call(only, text) => Form::Simple,
            _ => Form::List,
        };
        if text.trim_end().contains('\n') || text.contains('#') {
            outline.needs(Form::Lines);
        }
        if ["$$", "PPID", "&>", "<<<", ";&", "|&", "$'"].iter().any(|sign| text.contains(sign)) {
            outline.needs(Form::Foreign);
        }
        outline.sequence(&parsed.file.body);
        outline
    }

    fn needs(&mut self, form: Form) {
        self.form = self.form.max(form);
    }

    fn source(&self, range: Range<usize>) -> &'a str {
        self.text.get(range).unwrap_or_default()
    }

    fn scoped(&mut self, scope: Scope, inside: impl FnOnce(&mut Self)) {
        self.steps.push(Step::Enter);
        inside(self);
        self.steps.push(Step::Leave(scope));
    }

    fn sequence(&mut self, sequence: &ast::StmtSeq) {
        sequence.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &ast::Stmt) {
        let output_discarded = self.redirections(&statement.redirects);
        match &statement.command {
            Command::Simple(call) => self.call(call, output_discarded),
            Command::Binary(binary) => self.chain(binary),
            Command::Compound(compound) => self.compound(compound),
            Command::Decl(declaration) => {
                for operand in &declaration.operands {
                    match operand {
                        ast::DeclOperand::Assignment(assignment) => self.assignment(assignment),
                        ast::DeclOperand::Dynamic(word) => drop(self.word(word)),
                        _ => {}
                    }
                }
            }
            Command::Function(function) => {
                self.is_intricate = true;
                if function.uses_function_keyword() {
                    self.needs(Form::Foreign);
                }
                for (_, span) in function.static_name_entries() {
                    self.steps.push(Step::Define(self.source(range(span))));
                }
                self.scoped(Scope::Function, |inner| inner.statement(&function.body));
            }
            Command::Builtin(ast::BuiltinCommand::Exit(exit)) => {
                exit.code.iter().for_each(|code| drop(self.word(code)))
            }
            Command::Builtin(_) => {}
            Command::AnonymousFunction(_) => self.needs(Form::Unparsed),
        }
    }

    /// Walks down the left side in a loop, since a chain is as deep as it is long.
    fn chain(&mut self, last: &ast::BinaryCommand) {
        let mut links = vec![last];
        let mut first = &*last.left;
        while let (Command::Binary(link), []) = (&first.command, &*first.redirects) {
            links.push(link);
            first = &link.left;
        }
        let first_operator = links.last().map(|link| link.op);
        let rest = links.iter().rev().map(|link| (Some(link.op), &*link.right));
        for (operator, statement) in [(first_operator, first)].into_iter().chain(rest) {
            // Not a subshell for a whole chain that feeds a pipe: a `cd` in it must not be missed.
            let piped = matches!(operator, Some(ast::BinaryOp::Pipe | ast::BinaryOp::PipeAll));
            if piped && !matches!(statement.command, Command::Binary(_)) {
                self.scoped(Scope::Subshell, |inner| inner.statement(statement));
            } else {
                self.statement(statement);
            }
        }
    }

    fn call(&mut self, call: &ast::SimpleCommand, output_discarded: bool) {
        call.assignments.iter().for_each(|assignment| self.assignment(assignment));
        if range(call.name.span).is_empty() {
            return;
        }
        let words: Vec<_> = [&call.name].into_iter().chain(&call.args).map(|word| self.word(word)).collect();
        let start = range(call.assignments.first().map_or(call.name.span, |first| first.span)).start;
        let end = range(call.args.last().unwrap_or(&call.name).span).end;
        self.steps.push(Step::Call(Call { words, range: start..end, output_discarded }));
    }

    fn assignment(&mut self, assignment: &ast::Assignment) {
        match &assignment.value {
            ast::AssignmentValue::Scalar(value) => {
                let value = self.word(value);
                self.steps.push(Step::Assign(self.source(range(assignment.target.name_span)), value));
            }
            ast::AssignmentValue::Compound(_) => self.needs(Form::Foreign),
        }
    }

    /// Whether they throw standard output away.
    fn redirections(&mut self, redirects: &[ast::Redirect]) -> bool {
        use ast::RedirectKind::{Append, Clobber, Input, Output, OutputBoth, ReadWrite};
        let mut discarded = false;
        for redirect in redirects {
            match &redirect.target {
                ast::RedirectTarget::Word(target) => {
                    let file = self.word(target);
                    match redirect.kind {
                        Input => self.steps.push(Step::Read(file)),
                        Output | Clobber | Append | ReadWrite | OutputBoth => {
                            discarded |= redirect.fd.is_none_or(|fd| fd == 1) && file.literal() == Some("/dev/null");
                            self.steps.push(Step::Write(file));
                        }
                        _ => {}
                    }
                }
                ast::RedirectTarget::Heredoc(document) => {
                    self.is_intricate |= document.delimiter.expands_body;
                    // One that never ends would swallow whatever is written after the command.
                    let rest = self.source(range(document.delimiter.span).end..self.text.len());
                    if !rest
                        .split('\n')
                        .skip(1)
                        .any(|line| *as_ascii(line.trim_start_matches('\t')) == *document.delimiter.cooked)
                    {
                        self.needs(Form::Unparsed);
                    }
                }
            }
        }
        discarded
    }

    fn compound(&mut self, compound: &CompoundCommand) {
        match compound {
            CompoundCommand::Subshell(body) => self.scoped(Scope::Subshell, |inner| inner.sequence(body)),
            CompoundCommand::BraceGroup(body) => {
                self.is_intricate = true;
                self.sequence(body);
            }
            CompoundCommand::If(choice) => {
                let later = choice.elif_branches.iter().flat_map(|(condition, body)| [condition, body]);
                let all = [&choice.condition, &choice.then_branch].into_iter().chain(later).chain(&choice.else_branch);
                all.for_each(|sequence| self.sequence(sequence));
            }
            CompoundCommand::Case(case) => {
                self.is_intricate = true;
                self.word(&case.word);
                case.cases.iter().for_each(|item| self.sequence(&item.body));
            }
            CompoundCommand::For(each) => {
                for item in each.words.iter().flatten() {
                    let item = self.word(item);
                    self.steps.push(Step::Listed(item));
                }
                self.repeat(&[&each.body]);
            }
            CompoundCommand::While(repeated) => self.repeat(&[&repeated.condition, &repeated.body]),
            CompoundCommand::Until(repeated) => self.repeat(&[&repeated.condition, &repeated.body]),
            CompoundCommand::Time(timed) => timed.command.iter().for_each(|statement| self.statement(statement)),
            CompoundCommand::Conditional(test) => {
                self.needs(Form::Foreign);
                self.conditional(&test.expression);
            }
            CompoundCommand::ArithmeticFor(each) => {
                self.needs(Form::Foreign);
                self.repeat(&[&each.body]);
            }
            CompoundCommand::Arithmetic(_) => self.needs(Form::Foreign),
            _ => self.needs(Form::Unparsed),
        }
    }

    fn repeat(&mut self, parts: &[&ast::StmtSeq]) {
        self.scoped(Scope::Loop, |inner| parts.iter().for_each(|part| inner.sequence(part)));
    }

    fn conditional(&mut self, expression: &ConditionalExpr) {
        match expression {
            ConditionalExpr::Binary(binary) => {
                [&binary.left, &binary.right].iter().for_each(|side| self.conditional(side))
            }
            ConditionalExpr::Parenthesized(inner) => self.conditional(&inner.expr),
            ConditionalExpr::Unary(unary) => match &*unary.expr {
                ConditionalExpr::Word(file) if super::operands::is_file_test(unary.op.as_str()) => {
                    let file = self.word(file);
                    self.steps.push(Step::Test(file));
                }
                operand => self.conditional(operand),
            },
            ConditionalExpr::Word(word) => drop(self.word(word)),
            _ => {}
        }
    }

    fn word(&mut self, word: &ast::Word) -> Word<'a> {
        if word.has_active_brace_expansion() {
            self.is_intricate = true;
        }
        let mut pieces = Vec::new();
        self.parts(&word.parts, range(word.span), Quoting::None, &mut pieces);
        Word { range: range(word.span), pieces }
    }

    /// Literal text is taken from between the other parts: the parser drops some escapes.
    fn parts(&mut self, parts: &[ast::WordPartNode], whole: Range<usize>, quoting: Quoting, out: &mut Vec<Piece<'a>>) {
        let mut cursor = whole.start;
        for part in parts.iter().filter(|part| !matches!(part.kind, WordPart::Literal(_))) {
            let at = range(part.span);
            push_text(out, unescape(self.source(cursor..at.start), quoting));
            cursor = at.end;
            let inside = at.start + 1..at.end.saturating_sub(1);
            match &part.kind {
                WordPart::SingleQuoted { dollar: false, .. } => push_text(out, self.source(inside).into()),
                WordPart::DoubleQuoted { parts, dollar: false } => {
                    self.parts(parts, inside.clone(), Quoting::Double, out);
                    if let Some(Piece::Variable(variable)) = out.last_mut()
                        && variable.range == inside
                    {
                        variable.range = at;
                    }
                }
                WordPart::CommandSubstitution { body, .. } => {
                    self.scoped(Scope::Subshell, |inner| inner.sequence(body));
                    out.push(Piece::Output(self.source(at)));
                }
                WordPart::ProcessSubstitution { body, .. } => {
                    self.is_intricate = true;
                    self.needs(Form::Foreign);
                    self.scoped(Scope::Subshell, |inner| inner.sequence(body));
                    out.push(Piece::Computed);
                }
                WordPart::ArithmeticExpansion { .. } => out.push(Piece::Arithmetic),
                other => out.push(self.variable(other, at, quoting).map_or(Piece::Computed, Piece::Variable)),
            }
        }
        push_text(out, unescape(self.source(cursor..whole.end), quoting));
    }

    /// Trusts the parser's span only if the text there spells the expansion.
    fn variable(&mut self, part: &WordPart, at: Range<usize>, quoting: Quoting) -> Option<Variable<'a>> {
        use ast::ParameterOp::{AssignDefault, Error, UseDefault};
        let source = self.source(at.clone());
        let braced = source.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
        let mut fallback = Vec::new();
        let (name, spelled) = match part {
            WordPart::Variable(name) => (name, source.strip_prefix('$').filter(|rest| *rest == name.as_str())?),
            WordPart::Parameter(parameter) => match parameter.bourne()? {
                Expansion::Access { reference } if reference.subscript.is_none() => (&reference.name, braced?),
                Expansion::Operation { reference, operator, operand_word_ast, .. } => {
                    if let Some(operand) = operand_word_ast {
                        self.parts(&operand.parts, range(operand.span), quoting, &mut fallback);
                    }
                    let strips_slash = braced?.strip_prefix(reference.name.as_str()) == Some("%/");
                    let gives_value = strips_slash || matches!(**operator, UseDefault | AssignDefault | Error);
                    (&reference.name, braced.filter(|_| gives_value)?)
                }
                _ => return None,
            },
            _ => return None,
        };
        let name = spelled.get(..name.as_str().len()).filter(|start| *start == name.as_str())?;
        Some(Variable { name, range: at, fallback })
    }
}

/// The parser can cut a text inside a character, and panics then. So it gets a plain sign for each
/// byte outside ASCII, which keeps every offset, and all text is read from the original.
fn as_ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.bytes().map(|byte| if byte.is_ascii() { byte as char } else { '%' }).collect()
    }
}

fn is_plain_call(statement: &ast::Stmt, text: &str) -> bool {
    // These act on the shell that runs them.
    const SPECIAL: [&str; 7] = [".", "command", "eval", "exec", "set", "source", "trap"];
    let Command::Simple(call) = &statement.command else { return false };
    let name = text.get(range(call.name.span)).unwrap_or_default();
    !statement.negated && statement.terminator.is_none() && !name.is_empty() && !SPECIAL.contains(&name)
        // `${X:?}` ends the shell that expands it.
        && !text.contains('?')
}

fn range(span: ast::Span) -> Range<usize> {
    span.start.offset()..span.end.offset()
}

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    None,
    Double,
}

fn unescape(text: &str, quoting: Quoting) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let (mut plain, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        match (character == '\\').then(|| characters.next()).flatten() {
            Some('\n') => {}
            Some(next) if quoting == Quoting::None || "$`\"\\".contains(next) => plain.push(next),
            Some(next) => plain.extend(['\\', next]),
            None => plain.push(character),
        }
    }
    plain.into()
}

fn push_text<'a>(pieces: &mut Vec<Piece<'a>>, text: Cow<'a, str>) {
    match pieces.last_mut() {
        _ if text.is_empty() => {}
        Some(Piece::Text(before)) => before.to_mut().push_str(&text),
        _ => pieces.push(Piece::Text(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_outside_ascii_is_never_cut() {
        let outline = Outline::of("cat \"$Aя\" <<КОНЕЦ\nда\nКОНЕЦ");
        assert_eq!((outline.form, outline.calls().next().unwrap().words[1].tail()), (Form::Lines, "я"));
        assert_eq!(Outline::of(r#"echo "\"`語`":"#).form, Form::Simple);
    }
}
