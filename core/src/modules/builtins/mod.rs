//! `builtins`

mod aggregate;
mod classes;
mod execution;
mod importing;
mod iteration;
mod namespace;
mod objects;
mod outside;
mod scalars;

use crate::features::{WHOLE_LANGUAGE, when};
use crate::heap::Static;
use crate::prelude::*;
use crate::types::iterators::{ENUMERATE, FILTER, MAP, REVERSED, ZIP};
use crate::types::{self, singletons};
pub use objects::LEN;

pub static BUILTINS: NativeModule = NativeModule::new("builtins")
    .functions(&[
        &aggregate::BUILTINS_FUNCTIONS,
        &classes::BUILTINS_FUNCTIONS,
        &execution::BUILTINS_FUNCTIONS,
        &iteration::BUILTINS_FUNCTIONS,
        &namespace::BUILTINS_FUNCTIONS,
        &objects::BUILTINS_FUNCTIONS,
        &scalars::BUILTINS_FUNCTIONS,
        &importing::BUILTINS_FUNCTIONS,
        &execution::compiling::BUILTINS_FUNCTIONS,
        when(WHOLE_LANGUAGE, &objects::helping::BUILTINS_FUNCTIONS),
        when(WHOLE_LANGUAGE, &iteration::asynchronous::BUILTINS_FUNCTIONS),
        &outside::BUILTINS_FUNCTIONS,
        &super::micropython::BUILTINS_FUNCTIONS,
    ])
    .types(&[TYPES, when(WHOLE_LANGUAGE, &[&types::complex::COMPLEX]), ALL_EXCEPTION_CLASSES])
    .constants(&[
        ("None", Constant::Value(Static::NONE)),
        ("False", Constant::Value(Static::FALSE)),
        ("True", Constant::Value(Static::TRUE)),
        ("Ellipsis", Constant::Value(singletons::ELLIPSIS)),
        ("NotImplemented", Constant::Value(singletons::NOT_IMPLEMENTED)),
        ("__debug__", Constant::Value(Static::TRUE)),
        ("ExceptionGroup", Constant::Made(types::exception::group::exception_group).when(WHOLE_LANGUAGE)),
        ("EnvironmentError", Constant::class(&native::OSError)),
        ("IOError", Constant::class(&native::OSError)),
    ]);

static TYPES: &[&NativeType] = &[
    &types::bool::BOOL,
    &types::bytearray::BYTEARRAY,
    &types::bytes::BYTES,
    &types::dict::DICT,
    &types::float::FLOAT,
    &types::int::INT,
    &types::list::LIST,
    &types::memoryview::MEMORYVIEW,
    &types::object::OBJECT,
    &types::property::CLASS_METHOD,
    &types::property::PROPERTY,
    &types::property::STATIC_METHOD,
    &types::range::RANGE,
    &types::set::FROZENSET,
    &types::set::SET,
    &types::slice::SLICE,
    &types::str::STR,
    &types::super_object::SUPER,
    &types::tuple::TUPLE,
    &types::type_object::TYPE,
    &ENUMERATE,
    &FILTER,
    &MAP,
    &REVERSED,
    &ZIP,
];
