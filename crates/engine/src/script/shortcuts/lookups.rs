//! Keeping what Rhai has found out about which function a call means.
//!
//! Left alone, it starts afresh with every call from the engine, and with every call of a closure by `map` and the like.

#[cfg(test)]
mod tests;

use std::cell::RefCell;

use rhai::{Caches, Dynamic, EvalContext, GlobalRuntimeState, Scope};

use crate::script::Fallible;
use crate::script::sandbox::ENGINE;

/// Tables of lookups that a thread keeps, and entries in one.
const TABLES: usize = 128;
const ENTRIES: usize = 2048;

thread_local! {
    /// Those not in use, each after the id of its script's shortcuts. The latest used comes last.
    static IDLE: RefCell<Vec<(i64, Box<Caches>)>> = const { RefCell::new(Vec::new()) };
}

/// The state's tag must be the id of the last script in its `lib`.
pub(in crate::script) fn call(
    state: &mut GlobalRuntimeState,
    function: &str,
    values: &mut [&mut Dynamic],
) -> Fallible<Dynamic> {
    lend(state, &mut Scope::new(), |context| context.call_fn_raw(function, false, false, values))
}

pub(super) fn within<T>(context: &mut EvalContext, work: impl FnOnce(&mut EvalContext) -> T) -> T {
    let mut scope = std::mem::take(context.scope_mut());
    let result = lend(context.global_runtime_state_mut(), &mut scope, work);
    *context.scope_mut() = scope;
    result
}

fn lend<T>(state: &mut GlobalRuntimeState, scope: &mut Scope, work: impl FnOnce(&mut EvalContext) -> T) -> T {
    let script = state.tag.as_int().unwrap_or_default();
    let kept =
        IDLE.with_borrow_mut(|idle| Some(idle.remove(idle.iter().rposition(|(id, _)| *id == script)?).1));
    let mut caches = kept.unwrap_or_default();
    let result = work(&mut EvalContext::new(&ENGINE, state, &mut caches, scope, None));
    if caches.fn_resolution_cache_mut().dict.len() > ENTRIES {
        return result;
    }
    IDLE.with_borrow_mut(|idle| {
        if idle.len() == TABLES {
            idle.remove(0);
        }
        idle.push((script, caches));
    });
    result
}
