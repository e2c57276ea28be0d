//! The built-in modules.

#![forbid(unsafe_code)]

pub mod anthill;
pub mod array;
pub mod binascii;
pub mod bisect;
pub mod builtins;
pub mod collections;
pub mod dis;
pub mod errno;
pub mod framebuf;
pub mod functools;
pub mod gc;
pub mod hashlib;
pub mod heapq;
pub mod io;
pub mod itertools;
pub mod json;
pub mod math;
pub mod micropython;
pub mod operator;
pub mod os;
pub mod random;
pub mod re;
mod record;
pub mod select;
pub mod struct_module;
pub mod sys;
pub mod time;
pub mod traceback;
pub mod types;
pub mod uctypes;
pub mod weakref;

use crate::object::NativeModule;

/// A table of modules, each after the feature that brings it in.
macro_rules! modules {
    ($($always:path),*; $($feature:literal => $module:path,)*) => {
        &[$(&$always,)* $(#[cfg(feature = $feature)] &$module,)*]
    };
}

/// Those that this build has. The build script has the same for the modules in `lib/`.
pub(crate) static LIBRARY: &[&NativeModule] = modules![
    builtins::BUILTINS,
    gc::GC,
    micropython::MICROPYTHON,
    sys::SYS;
    "anthill" => anthill::ANTHILL,
    "array" => array::ARRAY_MODULE,
    "binascii" => binascii::BINASCII,
    "bisect" => bisect::BISECT,
    "collections" => collections::support::SUPPORT,
    "deque" => collections::COLLECTIONS,
    "errno" => errno::ERRNO,
    "framebuf" => framebuf::FRAMEBUF,
    "functools" => functools::FUNCTOOLS,
    "hashlib" => hashlib::HASHLIB,
    "heapq" => heapq::HEAPQ,
    "io" => io::IO,
    "itertools" => itertools::ITERTOOLS,
    "json" => json::JSON,
    "math" => math::MATH,
    "module-support" => dis::DIS,
    "module-support" => traceback::TRACEBACK,
    "operator" => operator::OPERATOR,
    "os" => os::OS,
    "random" => random::RANDOM,
    "re" => re::RE,
    "select" => select::SELECT,
    "struct" => struct_module::STRUCT,
    "time" => time::TIME,
    "types" => types::TYPES,
    "uctypes" => uctypes::UCTYPES,
    "abc" => weakref::WEAKREF,
];
