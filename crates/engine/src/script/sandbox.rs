//! A Rhai engine for strangers' code, which stops at the same operation on every machine.

use std::sync::LazyLock;

use rhai::{Dynamic, Engine, OptimizationLevel};

use super::{api, meter, run, standard};
use crate::limits;

pub(super) static ENGINE: LazyLock<Engine> = LazyLock::new(build);

/// `try` could swallow a limit, and `this` and `curry` copy values without their being weighed.
const DISABLED: [&str; 8] = ["eval", "import", "export", "print", "debug", "try", "this", "curry"];

fn build() -> Engine {
    // Closures are named by hash. An error means that a seed is set already, which serves as well.
    let _ = rhai::config::hashing::set_hashing_seed(Some([0x66, 0x72, 0x65, 0x65]));
    // A raw engine has no functions, and no way to find a module.
    let mut engine = Engine::new_raw();
    for keyword in DISABLED {
        engine.disable_symbol(keyword);
    }
    set_limits(&mut engine);
    engine.on_progress(|_| {
        meter::charge(1);
        meter::is_spent().then_some(Dynamic::UNIT)
    });
    #[expect(deprecated, reason = "this is how Rhai marks a call that it may yet change")]
    engine.on_var(|name, _, context| match context.scope().get(name) {
        Some(local) => meter::charge_copies(local, 1).map(|()| None),
        None => run::global(name),
    });
    standard::register(&mut engine);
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

/// Does `work` on a stack that holds the deepest script, which takes about 4 MB.
///
/// Loops over many script calls use it too, so that the stack is made only once.
pub(crate) fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(6 << 20, 16 << 20, work)
}
