//! `weakref.ref`, and running the callbacks and finalizers that a collection has made due.

use crate::heap::Weak;
use crate::prelude::*;

pub static WEAK_REFERENCE: NativeType =
    NativeType::new::<Weak>(&WEAK_REFERENCE, "weakref.ReferenceType").subclassable();

impl Vm<'_> {
    pub fn run_due_watchers(&mut self) {
        while self.scope(|vm| vm.take_due_watcher().map(|weak| run_watcher(weak, vm))).is_some() {}
    }
}

fn run_watcher(weak: Handle<Weak>, vm: &mut Vm) {
    let subject = vm.root(weak.view(vm).callback.get());
    weak.view(vm).callback.clear();
    let result = match weak.view(vm).is_finalizer() {
        true => subject.call_special(names::__del__, &[], vm).map(drop),
        false => subject.call(&[weak.any()], vm).map(drop),
    };
    if result.is_err() {
        // A class's finalizer goes by its function, and a generator by itself.
        let method = vm.special(subject.get(vm), names::__del__).filter(|method| method.as_native_function().is_none());
        vm.report_unraisable(method.filter(|_| weak.view(vm).is_finalizer()).map_or(subject, |method| vm.root(method)));
    }
}
