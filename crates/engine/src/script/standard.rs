//! Rhai's standard functions, with replacements for those that a stranger could abuse.

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, ImmutableString, Map, NativeCallContext};

use super::value::expect;
use super::{Fallible, fail, meter};
use crate::limits;

/// The packages that hold `sleep`, `exit`, blobs and the names of functions are left out.
pub(super) fn register(engine: &mut Engine) {
    ArithmeticPackage::new().register_into_engine(engine);
    BasicArrayPackage::new().register_into_engine(engine);
    BasicIteratorPackage::new().register_into_engine(engine);
    BasicMapPackage::new().register_into_engine(engine);
    BasicMathPackage::new().register_into_engine(engine);
    BasicStringPackage::new().register_into_engine(engine);
    LogicPackage::new().register_into_engine(engine);
    MoreStringPackage::new().register_into_engine(engine);

    let changing = |name: &str| FuncRegistration::new(name).with_purity(false);
    for name in ["sort", "sort_by"] {
        changing(name).register_into_engine(engine, sort);
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, |context: NativeCallContext, mut items: Array, comparer: FnPtr| {
            sort(context, &mut items, comparer).map(|()| items)
        });
    }
    changing("pad").register_into_engine(engine, pad);
    changing("pad").register_into_engine(engine, pad_text);
    changing("replace").register_into_engine(engine, replace);
    changing("replace").register_into_engine(engine, |text: &mut ImmutableString, from: char, to: &str| {
        replace(text, from.encode_utf8(&mut [0; 4]), to)
    });
    engine.register_fn("dedup", |_: &mut Array, _: FnPtr| unavailable("dedup with a function"));
    // Even with a fixed seed, a closure's name may differ from one processor to another.
    engine.register_fn("to_string", |_: &mut FnPtr| "function");
    engine.register_fn("to_debug", |_: &mut FnPtr| "function");
    engine.register_fn("to_json", |_: &mut Map| unavailable("to_json"));
}

fn unavailable(what: &str) -> Fallible<()> {
    fail(format!("{what} is not available"))
}

/// A stable binary insertion sort. Rhai's swallows its comparer's errors, and how often it calls
/// the comparer depends on the version of Rust that built it.
fn sort(context: NativeCallContext, items: &mut Array, comparer: FnPtr) -> Fallible<()> {
    for next in 1..items.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = low.midpoint(high);
            let order = comparer.call_raw(&context, None, [items[next].clone(), items[middle].clone()])?;
            let goes_before =
                order.as_bool().or_else(|_| expect(order, "a number").map(|order: i64| order < 0))?;
            (low, high) = if goes_before { (low, middle) } else { (middle + 1, high) };
        }
        items[low..=next].rotate_right(1);
    }
    Ok(())
}

fn pad(items: &mut Array, length: i64, item: Dynamic) -> Fallible<()> {
    let length = usize::try_from(length).unwrap_or(0).max(items.len());
    if length > limits::ITEMS {
        return fail("the script made a value that is too large");
    }
    meter::charge_copies(&item, length - items.len())?;
    items.resize(length, item);
    Ok(())
}

/// Rhai's never returns if the padding is empty.
fn pad_text(text: &mut ImmutableString, length: i64, padding: &str) -> Fallible<()> {
    let length = usize::try_from(length).unwrap_or(0);
    if length > limits::TEXT {
        return fail("the script made a value that is too large");
    }
    let missing = length.saturating_sub(text.chars().count());
    *text = text.chars().chain(padding.chars().cycle().take(missing)).collect::<String>().into();
    Ok(())
}

fn replace(text: &mut ImmutableString, from: &str, to: &str) -> Fallible<()> {
    if text.matches(from).count() * to.len() > limits::TEXT {
        return fail("the script made a value that is too large");
    }
    *text = text.as_str().replace(from, to).into();
    Ok(())
}
