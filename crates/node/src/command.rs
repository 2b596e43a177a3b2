//! How a part offers its methods to the window: by name, with JSON, and with the TypeScript that describes them.

use std::collections::BTreeMap;

use serde_json::Value;
use ts_rs::{Config, TS, TypeVisitor};

use crate::Result;

/// Implements [`Part`] for each type that it names.
///
/// `Wallet { audit(&card: String) -> Audit; }` calls `wallet.audit(&card)`, which must return `Result<Audit>`.
macro_rules! commands {
    ($($part:ty {
        $($name:ident($($(& $borrowed:ident)? $($owned:ident)?: $input:ty),* $(,)?) -> $output:ty;)*
    })*) => {$(
        impl $crate::command::Part for $part {
            const COMMANDS: &[$crate::command::Command<Self>] = &[$($crate::command::Command {
                name: stringify!($name),
                run: |part, arguments| {
                    use $crate::error::CallError::Json;
                    #[derive(serde::Deserialize)]
                    #[serde(deny_unknown_fields)]
                    struct Arguments { $($($borrowed)? $($owned)?: $input),* }
                    let Arguments { $($($borrowed)? $($owned)?),* } = serde_json::from_value(arguments).map_err(Json)?;
                    let output: $output = part.$name($($(&$borrowed)? $($owned)?),*)?;
                    Ok(serde_json::to_value(output).map_err(Json)?)
                },
                describe: |types| {
                    let inputs = [$((stringify!($($borrowed)? $($owned)?), types.name::<$input>())),*];
                    $crate::command::signature(&inputs, &types.name::<$output>())
                },
            }),*];
        }
    )*};
}

pub(crate) trait Part: Sized + 'static {
    const COMMANDS: &[Command<Self>];
}

pub(crate) struct Command<P> {
    pub(crate) name: &'static str,
    pub(crate) run: fn(&P, Value) -> Result<Value>,
    pub(crate) describe: fn(&mut Declarations) -> String,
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
    pub(crate) fn new() -> Self {
        Self { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() }
    }

    pub(crate) fn into_text(self) -> String {
        self.by_name.into_values().collect()
    }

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
