//! Calls by name with JSON, for the window, and the TypeScript that describes them.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::Value;
use ts_rs::{Config, TS, TypeVisitor};

use crate::{Error, Event, Node, Result};

/// Offers methods of [`Node`] to the window, as a constant `COMMANDS`.
///
/// `audit(&card: String) -> Audit;` calls `node.audit(&card)`, which must return `Result<Audit>`.
macro_rules! commands {
    ($($name:ident($($(& $borrowed:ident)? $($owned:ident)?: $input:ty),* $(,)?) -> $output:ty;)*) => {
        pub(crate) const COMMANDS: &[$crate::api::Command] = &[$($crate::api::Command {
            name: stringify!($name),
            run: |node, arguments| {
                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                struct Arguments { $($($borrowed)? $($owned)?: $input),* }
                let Arguments { $($($borrowed)? $($owned)?),* } = serde_json::from_value(arguments)?;
                let output: $output = node.$name($($(&$borrowed)? $($owned)?),*)?;
                Ok(serde_json::to_value(output)?)
            },
            describe: |types| {
                let inputs = [$((stringify!($($borrowed)? $($owned)?), types.name::<$input>())),*];
                $crate::api::signature(&inputs, &types.name::<$output>())
            },
        }),*];
    };
}

pub(crate) struct Command {
    pub(crate) name: &'static str,
    pub(crate) run: fn(&Node, Value) -> Result<Value>,
    pub(crate) describe: fn(&mut Declarations) -> String,
}

fn all_commands() -> impl Iterator<Item = &'static Command> {
    use crate::{decks, designer, home, issuer, matches, online, wallet};
    [
        home::COMMANDS,
        wallet::COMMANDS,
        issuer::COMMANDS,
        decks::COMMANDS,
        online::COMMANDS,
        matches::COMMANDS,
        designer::COMMANDS,
    ]
    .into_iter()
    .flatten()
}

impl Node {
    /// Runs the command `name` on an object of named arguments.
    pub fn call(&self, name: &str, arguments: Value) -> Result<Value> {
        let command = all_commands().find(|command| command.name == name);
        (command.ok_or_else(|| Error::new(format!("There is no command {name:?}.")))?.run)(self, arguments)
    }
}

/// A TypeScript module that declares `Commands`, `NodeEvent`, `ApiError` and every type that they mention.
pub fn typescript_bindings() -> String {
    let mut types = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    types.visit::<Event>();
    types.visit::<Error>();
    let mut module = String::from("// Generated from the Rust types.\n\nexport interface Commands {\n");
    for command in all_commands() {
        let _ = writeln!(module, "  {}: {};", command.name, (command.describe)(&mut types));
    }
    module.push_str("}\n");
    module.extend(types.by_name.into_values());
    module
}

pub(crate) fn signature(inputs: &[(&str, String)], output: &str) -> String {
    let fields: String = inputs.iter().map(|(name, input)| format!("{name}: {input}; ")).collect();
    let arguments =
        if inputs.is_empty() { "Record<string, never>".to_owned() } else { format!("{{ {fields}}}") };
    format!("{{ args: {arguments}; result: {output} }}")
}

/// Collects the declaration of every type that it is shown, and of all that those contain.
pub(crate) struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    pub(crate) fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.by_name.insert(name.clone(), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types are both named {name}"),
            None => T::visit_dependencies(self),
        }
    }
}
