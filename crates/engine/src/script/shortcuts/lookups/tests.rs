use super::*;
use crate::script::meter::metered;

/// Makes a script's table learn of so many functions.
fn look_up(script: i64, functions: usize) {
    let mut state = ENGINE.new_global_runtime_state();
    state.tag = script.into();
    lend(&mut state, &mut Scope::new(), |context| {
        // Rhai keeps what it is asked for a second time, even if there is no such function.
        for number in (0..functions).chain(0..functions) {
            assert!(metered(1, || context.call_native_fn_raw(format!("f{number}"), false, &mut [])).is_err());
        }
    });
}

fn kept() -> Vec<(i64, usize)> {
    let size =
        |(script, caches): &mut (i64, Box<Caches>)| (*script, caches.fn_resolution_cache_mut().dict.len());
    IDLE.with_borrow_mut(|idle| idle.iter_mut().map(size).collect())
}

#[test]
fn a_table_is_kept_up_to_its_last_entry_and_dropped_by_the_call_that_overfills_it() {
    look_up(1, ENTRIES);
    look_up(1, 0);
    assert_eq!(kept(), [(1, ENTRIES)]);
    look_up(1, ENTRIES + 1);
    assert_eq!(kept(), []);
}

#[test]
fn a_thread_keeps_the_tables_of_the_scripts_that_it_used_last() {
    let scripts = TABLES as i64;
    (0..scripts).chain([0, scripts]).for_each(|script| look_up(script, 1));
    assert_eq!(kept(), Vec::from_iter((2..scripts).chain([0, scripts]).map(|script| (script, 1))));
}
