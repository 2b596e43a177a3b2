//! Functions on text. Each of Rhai's own costs one operation, however much work it does or memory it takes.

use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext};

use super::meter::{self, charge_text};
use super::{Fallible, unicode};

pub(super) fn register(engine: &mut Engine) {
    property(engine, "len", |text| (text.chars().count() as i64).into());
    property(engine, "is_empty", |text| text.is_empty().into());
    engine
        .register_fn("+", |context: NativeCallContext, text: &str, value: Dynamic| {
            written(&context, value).map(|value| format!("{text}{value}"))
        })
        .register_fn("+", |context: NativeCallContext, value: Dynamic, text: &str| {
            written(&context, value).map(|value| format!("{value}{text}"))
        })
        .register_fn("contains", |text: &str, part: &str| charge_text(text).map(|text| text.contains(part)))
        .register_fn("starts_with", |text: &str, part: &str| text.starts_with(part))
        .register_fn("ends_with", |text: &str, part: &str| text.ends_with(part))
        .register_fn("to_lower", |text: &str| charge_text(text).map(unicode::to_lower))
        .register_fn("to_upper", |text: &str| charge_text(text).map(unicode::to_upper))
        .register_fn("to_debug", |text: &str| charge_text(text).map(unicode::quoted))
        .register_fn("to_string", written_map)
        .register_fn("to_debug", written_map)
        .register_fn("sub_string", sub_string)
        .register_fn("split", split);
}

fn property(engine: &mut Engine, name: &str, read: fn(&str) -> Dynamic) {
    engine.register_get(name, move |text: &mut ImmutableString| read(text));
    engine.register_fn(name, move |text: &str| read(text));
}

fn written(context: &NativeCallContext, value: Dynamic) -> Fallible<ImmutableString> {
    context.call_native_fn("to_string", (value,))
}

/// As Rhai's, which quotes the keys by the compiler's tables.
fn written_map(context: NativeCallContext, map: &mut Map) -> Fallible<String> {
    let entry = |(key, value): (&rhai::Identifier, &mut Dynamic)| {
        let value = context.call_native_fn_raw("to_debug", true, &mut [value])?;
        Ok(format!("{}: {value}", unicode::quoted(key)))
    };
    Ok(format!("#{{{}}}", map.iter_mut().map(entry).collect::<Fallible<Vec<_>>>()?.join(", ")))
}

fn sub_string(text: &str, start: i64, length: i64) -> Fallible<String> {
    let [start, length] = [start, length].map(|number| number.clamp(0, text.len() as i64) as usize);
    Ok(charge_text(text)?.chars().skip(start).take(length).collect())
}

fn split(text: &str, separator: &str) -> Fallible<Array> {
    let parts: Array = charge_text(text)?.split(separator).map(Into::into).collect();
    meter::charge_values(2 * parts.len());
    Ok(parts)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;

    /// What a script gives, and its count of operations.
    fn run(mut engine: Engine, script: &str) -> (String, u64) {
        let operations = Arc::new(AtomicU64::new(0));
        let counter = operations.clone();
        engine.on_progress(move |_| {
            counter.fetch_add(1, Ordering::Relaxed);
            None
        });
        (engine.eval(script).unwrap(), operations.load(Ordering::Relaxed))
    }

    #[test]
    fn a_map_is_written_as_rhai_writes_it_in_as_many_operations() {
        let script = r#"const M = #{ "é\u0301\n": [1, "a", #{ b: () }], c: 'd', e: #{} }; `${M} ${[M]}` + M.to_debug()"#;
        let mut own = Engine::new();
        own.register_fn("to_string", written_map).register_fn("to_debug", written_map);
        assert_eq!(run(own, script), run(Engine::new(), script));
    }
}
