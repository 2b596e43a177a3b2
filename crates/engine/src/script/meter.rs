//! What one call into a script may spend, counted alike on every machine.
//!
//! Rhai's own count of operations starts again in callbacks such as `map`, and its size limits
//! hold for one value at a time and do not see into closures. So two totals are kept here:
//! operations, and bytes that may have been copied. A value can be copied only after it has been
//! read, so every read is weighed.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rhai::{Dynamic, EvalAltResult, FnPtr, Position};

use super::{Fallible, fail, with_deep_stack};
use crate::action::{Action, Claim};
use crate::limits;

/// Upper estimates of the bytes behind one value, and one entry of a map.
const VALUE: usize = 48;
const ENTRY: usize = 96;
/// Text may be split into many small values, so it weighs more than its length.
const TEXT_FACTOR: usize = 8;

pub(super) const LOCKED: &str = "a closure uses the variable whose method it is passed to; give it a copy";

thread_local! {
    static OPERATIONS: Cell<u64> = const { Cell::new(0) };
    static BYTES: Cell<usize> = const { Cell::new(0) };
    /// Why the operations were cut short.
    static REASON: Cell<Option<&'static str>> = const { Cell::new(None) };
    /// Variables that closures have captured.
    static CAPTURED: RefCell<Vec<Dynamic>> = const { RefCell::new(Vec::new()) };
}

/// Does `work` on a full allowance. A panic inside Rhai becomes an error.
pub(super) fn metered<T>(work: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
    OPERATIONS.set(limits::OPERATIONS);
    BYTES.set(limits::COPIED_BYTES);
    REASON.set(None);
    let result = catch_unwind(AssertUnwindSafe(|| with_deep_stack(work)))
        .unwrap_or_else(|_| fail("the script broke its interpreter"));
    // Closures can hold each other in a ring, which would leak, or in a chain too long to drop.
    let mut captured = CAPTURED.take();
    captured
        .iter_mut()
        .filter_map(Dynamic::write_lock::<Dynamic>)
        .for_each(|mut value| *value = Dynamic::UNIT);
    result.and_then(|value| if is_spent() { Err(terminated()) } else { Ok(value) })
}

/// Leaves only one of so many parts of the allowance.
pub(super) fn divide(parts: usize) {
    OPERATIONS.set(OPERATIONS.get() / parts as u64);
    BYTES.set(BYTES.get() / parts);
}

pub(super) fn is_spent() -> bool {
    OPERATIONS.get() == 0
}

pub(super) fn operations_used() -> u64 {
    limits::OPERATIONS - OPERATIONS.get()
}

pub(super) fn charge(operations: usize) {
    OPERATIONS.set(OPERATIONS.get().saturating_sub(operations as u64));
}

/// Stops the script at its next operation.
pub(super) fn cut() {
    OPERATIONS.set(0);
}

pub(super) fn terminated() -> Box<EvalAltResult> {
    EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
}

/// Why the script was terminated.
pub(super) fn reason() -> &'static str {
    REASON.get().unwrap_or("the script ran for too long")
}

/// Charges for making so many small values. If that was too many, the next operation fails.
pub(super) fn charge_values(count: usize) {
    drop(charge_bytes(count * VALUE));
}

/// Charges for so many copies of a value.
pub(super) fn charge_copies(value: &Dynamic, copies: usize) -> Fallible<()> {
    if value.is_shared() {
        // Rhai sleeps before it gives up on a locked variable, so the first time is the last.
        let Some(inner) = value.read_lock::<Dynamic>() else {
            return stop(LOCKED);
        };
        CAPTURED.with_borrow_mut(|captured| captured.push(value.clone()));
        return charge_copies(&inner, copies);
    }
    match weigh(value, limits::VALUE_DEPTH) {
        Some(bytes) => charge_bytes(bytes.saturating_mul(copies)),
        None => stop("the script made a value that is nested too deeply"),
    }
}

fn charge_bytes(bytes: usize) -> Fallible<()> {
    let left = BYTES.get().checked_sub(bytes);
    left.map_or_else(|| stop("the script uses too much memory"), Ok).map(|left| BYTES.set(left))
}

fn stop<T>(reason: &'static str) -> Fallible<T> {
    REASON.set(REASON.get().or(Some(reason)));
    cut();
    Err(terminated())
}

/// `None` if it is nested more deeply than this.
fn weigh(value: &Dynamic, depth: usize) -> Option<usize> {
    if value.is_int() {
        return Some(VALUE);
    }
    let all = |values: &mut dyn Iterator<Item = &Dynamic>| -> Option<usize> {
        values.map(|value| weigh(value, depth.checked_sub(1)?)).sum()
    };
    let inside = if value.is_variant() {
        if let Some(action) = value.read_lock::<Action>() {
            action.bytes() + all(&mut action.values())?
        } else {
            value.read_lock::<Claim>().map_or(0, |claim| claim.bytes())
        }
    } else if let Ok(text) = value.as_immutable_string_ref() {
        text.len() * TEXT_FACTOR
    } else if let Ok(items) = value.as_array_ref() {
        all(&mut items.iter())?
    } else if let Ok(map) = value.as_map_ref() {
        map.keys().map(|key| ENTRY + key.len()).sum::<usize>() + all(&mut map.values())?
    } else {
        value.read_lock::<FnPtr>().map_or(0, |function| function.curry().len() * VALUE)
    };
    Some(VALUE + inside)
}
