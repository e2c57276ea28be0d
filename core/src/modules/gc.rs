//! `gc`. The collector runs only when the heap needs it, so `disable` and `threshold` just remember their settings.

use crate::prelude::*;

pub static GC: NativeModule = NativeModule::new("gc").functions(&[&GC_FUNCTIONS]);

struct Gc;

#[functions(GC)]
impl Gc {
    /// Returns how many bytes were freed, since the collector never visits dead objects to count them.
    fn collect(#[keyword] _generation: Option<isize>, vm: &mut Vm) -> Result<usize> {
        let before = vm.used_bytes();
        vm.collect();
        let freed = before.saturating_sub(vm.used_bytes());
        vm.poll().map(|()| freed)
    }

    fn enable(vm: &mut Vm) {
        vm.notes.gc_is_disabled = false;
    }

    fn disable(vm: &mut Vm) {
        vm.notes.gc_is_disabled = true;
    }

    fn isenabled(vm: &mut Vm) -> bool {
        !vm.notes.gc_is_disabled
    }

    fn threshold(amount: Option<isize>, vm: &mut Vm) -> Option<isize> {
        vm.notes.gc_threshold = amount.or(vm.notes.gc_threshold);
        amount.is_none().then_some(vm.notes.gc_threshold.unwrap_or(-1))
    }

    fn mem_free(vm: &mut Vm) -> usize {
        vm.free_bytes()
    }

    fn mem_alloc(vm: &mut Vm) -> usize {
        vm.used_bytes()
    }
}
