//! The modules that are built in.

use crate::heap::{RomBytes, Static};
use crate::modules::*;
use crate::prelude::*;
use crate::types::bytes::rom_bytes;

/// Every build has the `native` and `python` modules here. The feature `full-library` adds the
/// `optional` ones, and all the other files in `lib/`.
static LIBRARY: &[Option<BuiltIn>] = &[
    native(&builtins::BUILTINS),
    native(&gc::GC),
    native(&array::ARRAY_MODULE),
    native(&math::MATH),
    native(&struct_module::STRUCT),
    native(&micropython::MICROPYTHON),
    native(&sys::SYS),
    native(&time::TIME),
    native(&collections::COLLECTIONS),
    optional(&collections::support::SUPPORT),
    optional(&dis::DIS),
    optional(&cmath::CMATH),
    optional(&random::RANDOM),
    optional(&errno::ERRNO),
    optional(&functools::FUNCTOOLS),
    optional(&heapq::HEAPQ),
    optional(&itertools::ITERTOOLS),
    optional(&operator::OPERATOR),
    optional(&os::OS),
    optional(&re::RE),
    optional(&json::JSON),
    optional(&binascii::BINASCII),
    optional(&hashlib::HASHLIB),
    optional(&traceback::TRACEBACK),
    optional(&types::TYPES),
    optional(&weakref::WEAKREF),
    native(&anthill::ANTHILL),
    python("__future__"),
    python("_help"),
    python("_typing"),
];

/// A module from `lib/`, compiled by the build script.
pub struct Frozen {
    pub name: &'static str,
    pub is_package: bool,
    pub image: Static<Bytes>,
}

/// Each row is a constant of its own, so that naming one does not link them all.
const FROZEN: &[&Frozen] = include!(concat!(env!("OUT_DIR"), "/frozen.rs"));
const IS_FULL: bool = cfg!(feature = "full-library");

#[derive(Clone, Copy)]
pub enum BuiltIn {
    Native(&'static NativeModule),
    Python(&'static Frozen),
}

const fn native(module: &'static NativeModule) -> Option<BuiltIn> {
    Some(BuiltIn::Native(module))
}

const fn optional(module: &'static NativeModule) -> Option<BuiltIn> {
    if IS_FULL { native(module) } else { None }
}

const fn python(name: &str) -> Option<BuiltIn> {
    let mut index = 0;
    while !FROZEN[index].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    if IS_FULL { None } else { Some(BuiltIn::Python(FROZEN[index])) }
}

impl BuiltIn {
    pub fn name(self) -> &'static str {
        match self {
            BuiltIn::Native(module) => module.name,
            BuiltIn::Python(module) => module.name,
        }
    }

    /// The embedder's modules come first.
    pub fn nth(index: usize, vm: &Vm) -> Option<BuiltIn> {
        BuiltIn::all(vm).nth(index)
    }

    pub fn named(name: &[u8], vm: &Vm) -> Option<BuiltIn> {
        BuiltIn::all(vm).find(|module| module.name().as_bytes() == name)
    }

    fn all(vm: &Vm) -> impl Iterator<Item = BuiltIn> {
        const REST: &[&Frozen] = if IS_FULL { FROZEN } else { &[] };
        let added = vm.notes.modules.iter().map(|module| BuiltIn::Native(module));
        added.chain(LIBRARY.iter().flatten().copied()).chain(REST.iter().copied().map(BuiltIn::Python))
    }
}
