//! A Rhai engine for strangers' code, which stops at the same operation on every machine.

use std::cell::Cell;
use std::sync::LazyLock;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, FnPtr, Map, OptimizationLevel};

use super::{Fallible, api, fail, run};
use crate::limits;

pub(super) static ENGINE: LazyLock<Engine> = LazyLock::new(build);

thread_local! {
    /// Rhai's own count starts again in callbacks such as `map`, so this one is kept instead.
    static FUEL: Cell<u64> = const { Cell::new(0) };
}

pub(super) fn refuel() {
    FUEL.set(limits::OPERATIONS);
}

pub(super) fn fuel() -> u64 {
    FUEL.get()
}

/// Charges for work that Rhai does not count.
pub(super) fn burn(operations: usize) {
    FUEL.set(FUEL.get().saturating_sub(operations as u64));
}

/// Stops the script at its next operation, even if it swallows an error first.
pub(super) fn cut_fuel() {
    FUEL.set(0);
}

fn build() -> Engine {
    // Closures are named by hash. An error means that a seed is set already, which serves as well.
    let _ = rhai::config::hashing::set_hashing_seed(Some([0x66, 0x72, 0x65, 0x65]));
    // A raw engine has no module resolver, and the packages with `sleep` and `exit` are left out.
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    BasicMathPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    MoreStringPackage::new().register_into_engine(&mut engine);
    for keyword in ["eval", "import", "export", "print", "debug", "curry"] {
        engine.disable_symbol(keyword);
    }
    set_limits(&mut engine);
    hide_closure_names(&mut engine);
    engine.on_progress(|_| {
        burn(1);
        (fuel() == 0).then_some(Dynamic::UNIT)
    });
    #[expect(deprecated, reason = "Rhai marks this stable call as volatile")]
    engine.on_var(|name, index, context| run::resolve(name, index, context.scope()));
    api::register(&mut engine);
    engine
}

/// Rhai's defaults differ between debug and release builds, so every one is set.
fn set_limits(engine: &mut Engine) {
    engine
        .set_optimization_level(OptimizationLevel::None)
        .set_fail_on_invalid_map_property(true)
        .set_max_operations(0)
        .set_max_call_levels(limits::CALL_DEPTH)
        .set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH)
        .set_max_variables(limits::VARIABLES)
        .set_max_functions(limits::FUNCTIONS)
        .set_max_modules(0)
        .set_max_string_size(limits::TEXT)
        .set_max_array_size(limits::ITEMS)
        .set_max_map_size(limits::ITEMS);
}

/// Even with a fixed seed, a closure's name may differ from one processor to another.
fn hide_closure_names(engine: &mut Engine) {
    engine.register_fn("to_string", |_: &mut FnPtr| "function");
    engine.register_fn("to_debug", |_: &mut FnPtr| "function");
    engine.register_fn("to_json", |_: &mut Map| -> Fallible<()> { fail("to_json is not available") });
}
