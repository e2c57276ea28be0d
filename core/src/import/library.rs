//! The modules that are built in.

use crate::frozen::Frozen;
use crate::prelude::*;

/// The modules of `lib/` that this build has.
#[allow(unsafe_code)]
static FROZEN_LIBRARY: &[Frozen] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

#[derive(Clone, Copy)]
pub enum BuiltIn {
    Native(&'static NativeModule),
    Python(&'static Frozen),
}

impl BuiltIn {
    pub fn name(self) -> &'static str {
        match self {
            BuiltIn::Native(module) => module.name,
            BuiltIn::Python(module) => module.name,
        }
    }

    /// The embedder's modules come first.
    #[inline(never)]
    pub fn nth(mut index: usize, vm: &Vm) -> Option<BuiltIn> {
        for (native, python) in [(vm.notes.modules, vm.notes.frozen), (vm.outer.library, FROZEN_LIBRARY)] {
            if let Some(module) = native.get(index) {
                return Some(BuiltIn::Native(module));
            }
            index -= native.len();
            if let Some(module) = python.get(index) {
                return Some(BuiltIn::Python(module));
            }
            index -= python.len();
            if vm.notes.embedding.imports.hides_library {
                break;
            }
        }
        None
    }

    pub fn named(name: &[u8], vm: &Vm) -> Option<BuiltIn> {
        (0..).map_while(|index| BuiltIn::nth(index, vm)).find(|module| module.name().as_bytes() == name)
    }
}
