//! Functions on text. Each of Rhai's own costs one operation, however much work it does or memory it takes.

use rhai::{Array, Dynamic, Engine, ImmutableString, NativeCallContext};

use super::Fallible;
use super::meter::{self, charge_text};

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
        .register_fn("to_lower", |text: &str| charge_text(text).map(str::to_lowercase))
        .register_fn("to_upper", |text: &str| charge_text(text).map(str::to_uppercase))
        .register_fn("to_debug", |text: &str| charge_text(text).map(|text| format!("{text:?}")))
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

fn sub_string(text: &str, start: i64, length: i64) -> Fallible<String> {
    let [start, length] = [start, length].map(|number| number.clamp(0, text.len() as i64) as usize);
    Ok(charge_text(text)?.chars().skip(start).take(length).collect())
}

fn split(text: &str, separator: &str) -> Fallible<Array> {
    let parts: Array = charge_text(text)?.split(separator).map(Into::into).collect();
    meter::charge_values(2 * parts.len());
    Ok(parts)
}
