//! Compiled scripts, and the way back from an error to its file and line.

use std::collections::BTreeMap;

use rhai::{AST, Dynamic, EvalAltResult, FnPtr, Module, Position, Scope, Shared};

use super::sandbox::{self, ENGINE};
use super::{lint, meter, value};
use crate::error::Problem;
use crate::limits;
use crate::ruleset::tidy;

/// The functions that a game may define, and how many parameters each takes.
const HOOKS: [(&str, usize); 16] = [
    ("setup", 0),
    ("actions", 1),
    ("faces", 0),
    ("on_turn_start", 1),
    ("on_turn_end", 1),
    ("after_move", 0),
    ("deck_problems", 1),
    ("stats", 1),
    ("status", 0),
    ("prompt", 1),
    ("team", 1),
    ("card_values", 1),
    ("badges", 1),
    ("hint", 2),
    ("score", 1),
    ("rate_card", 1),
];

/// A game's files compiled as one, or a card's script.
pub(crate) struct Script {
    pub(super) functions: Shared<Module>,
    /// Constants and functions by name.
    pub(super) globals: BTreeMap<String, Dynamic>,
    parameters: BTreeMap<String, Vec<usize>>,
    /// Where each function starts.
    starts: BTreeMap<String, Position>,
    lines: Lines,
}

/// Which file each line of a compiled text came from.
///
/// A card's script is numbered on from the game's last line, so a line alone tells them apart.
#[derive(Clone, Default)]
struct Lines {
    /// Each file, and the number of lines before it.
    files: Vec<(String, usize)>,
    total: usize,
}

impl Lines {
    fn add(&mut self, file: &str, text: &str) {
        self.files.push((file.into(), self.total));
        self.total += text.split('\n').count();
    }

    fn problem(&self, line: Option<usize>, message: String) -> Problem {
        let place = line.and_then(|line| {
            let (file, before) = self.files.iter().rfind(|(_, before)| *before < line)?;
            Some((file.clone(), Some((line - before) as u32)))
        });
        let (file, line) = place.unwrap_or_default();
        Problem { file, line, message }
    }
}

impl Script {
    pub(crate) fn rules<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Self, Problem> {
        let mut lines = Lines::default();
        let (mut texts, mut words) = (Vec::new(), limits::WORDS);
        for (file, text) in files {
            // Alone first, or a brace left open would be blamed on the next file.
            let mut alone = Lines::default();
            alone.add(file, text);
            parse(text, &alone, &mut words)?;
            lines.add(file, text);
            texts.push(text);
        }
        if lines.total > limits::SCRIPT_LINES {
            return Err(Problem::new(
                "",
                format!("the scripts may have at most {} lines", limits::SCRIPT_LINES),
            ));
        }
        let script = Self::compile(&texts.join("\n"), lines, limits::WORDS, 1)?;
        script.check_hooks().map(|()| script)
    }

    pub(crate) fn card(name: &str, source: &str, rules: &Self) -> Result<Self, Problem> {
        let file = format!("the script of {name}");
        if source.len() > limits::TEXT {
            return Err(Problem::new(&file, "a card's script may be at most 16 KB"));
        }
        let script = Self::beside(rules, &file, &tidy(source))?;
        let redefined = script.parameters.iter().find(|(name, counts)| {
            !name.contains('$') && counts.iter().any(|&count| rules.defines(name, count))
        });
        match redefined {
            Some((name, _)) => {
                Err(Problem::new(&file, format!("the game already has a function called {name}")))
            }
            None => Ok(script),
        }
    }

    /// Compiles functions that will run together with the game's own.
    pub(crate) fn beside(rules: &Self, file: &str, source: &str) -> Result<Self, Problem> {
        let mut lines = rules.lines.clone();
        let text = "\n".repeat(lines.total) + source;
        lines.add(file, source);
        Self::compile(&text, lines, limits::CARD_WORDS, limits::CARD_SHARE)
    }

    /// Its constants get one of `parts` parts of the usual allowances.
    fn compile(text: &str, lines: Lines, mut words: usize, parts: usize) -> Result<Self, Problem> {
        let ast = parse(text, &lines, &mut words)?;
        if let Some((at, fault)) = lint::fault(&ast) {
            return Err(lines.problem(at.line(), fault));
        }
        let mut script = Self {
            functions: ast.shared_lib().clone(),
            globals: BTreeMap::new(),
            parameters: BTreeMap::new(),
            starts: BTreeMap::new(),
            lines,
        };
        for function in ast.iter_fn_def() {
            let name = function.name.as_str();
            script.starts.insert(name.into(), function.body.start_position());
            script.parameters.entry(name.into()).or_default().push(function.params.len());
            if let Ok(pointer) = FnPtr::new(name) {
                script.globals.insert(name.into(), pointer.into());
            }
        }
        script.add_constants(&ast, parts).map(|()| script)
    }

    fn add_constants(&mut self, ast: &AST, parts: usize) -> Result<(), Problem> {
        let mut scope = Scope::new();
        let variables = meter::metered(parts, || {
            ENGINE.run_ast_with_scope(&mut scope, ast)?;
            Ok(scope
                .iter()
                .map(|(name, is_constant, value)| (name.to_owned(), is_constant, value))
                .collect::<Vec<_>>())
        });
        let mut room = limits::CONSTANT_ITEMS / parts;
        for (name, is_constant, value) in variables.map_err(|error| self.problem(&error))? {
            let flaw = match value::measure(&value) {
                _ if !is_constant => "must be a const; keep what changes in `game`",
                Err(_) => "must be plain data, with no function in it",
                Ok(items) if items > room => "makes the script's constants too large",
                Ok(items) => {
                    room -= items;
                    self.globals.insert(name, value);
                    continue;
                }
            };
            return Err(self.lines.problem(None, format!("{name}, outside any function, {flaw}")));
        }
        Ok(())
    }

    fn check_hooks(&self) -> Result<(), Problem> {
        for (name, count) in HOOKS {
            let required = matches!(name, "setup" | "actions");
            if !self.defines(name, count) && (required || self.parameters.contains_key(name)) {
                let file = self.lines.files.first().map_or("", |(file, _)| file);
                let file = if self.lines.files.len() == 1 { file } else { "" };
                let plural = if count == 1 { "" } else { "s" };
                return Err(Problem::new(
                    file,
                    format!("the game needs a function {name} with {count} parameter{plural}"),
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn defines(&self, function: &str, parameters: usize) -> bool {
        self.parameters.get(function).is_some_and(|counts| counts.contains(&parameters))
    }

    pub(super) fn has(&self, function: &str) -> bool {
        self.parameters.contains_key(function)
    }

    pub(super) fn start_of(&self, function: &str) -> Option<Position> {
        self.starts.get(function).copied()
    }

    pub(super) fn problem(&self, error: &EvalAltResult) -> Problem {
        let mut line = error.position().line();
        let mut cause = error;
        while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = cause {
            cause = inner;
            line = cause.position().line().or(line);
        }
        self.lines.problem(line, describe(cause))
    }
}

fn parse(text: &str, lines: &Lines, words: &mut usize) -> Result<AST, Problem> {
    let parsed = meter::metered(1, || Ok(sandbox::parse(text, words)));
    parsed.map_err(|panic| lines.problem(None, describe(&panic)))?.map_err(|error| {
        lines
            .problem(error.position().line(), value::clip(&error.err_type().to_string(), limits::LINE).into())
    })
}

fn describe(error: &EvalAltResult) -> String {
    let message = match error {
        EvalAltResult::ErrorRuntime(thrown, _) => Some(value::text(thrown))
            .filter(|text| !text.is_empty())
            .unwrap_or("the script threw a value".into()),
        EvalAltResult::ErrorTerminated(..) => meter::reason().into(),
        EvalAltResult::ErrorStackOverflow(_) => "the script's calls go too deep".into(),
        EvalAltResult::ErrorDataRace(..) => meter::LOCKED.into(),
        EvalAltResult::ErrorDataTooLarge(..) => meter::TOO_LARGE.into(),
        EvalAltResult::ErrorFunctionNotFound(name, _) if name.starts_with("anon$") => {
            "a closure was called with the wrong number of values, or outside its script".into()
        }
        EvalAltResult::ErrorDotExpr(message, _)
            if message.contains("writable") || message.contains("setter") =>
        {
            "that property cannot be changed here".into()
        }
        other => other.to_string().replace(&format!(" ({})", other.position()), ""),
    };
    value::clip(&message, limits::LINE).into()
}
