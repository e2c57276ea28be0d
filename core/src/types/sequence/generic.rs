//! `list[int]`, and the same for the other containers.

use super::methods::Sequence;
use crate::error::classes::native::BaseExceptionGroup as GROUP;
use crate::prelude::*;
use crate::types::array::ARRAY;
use crate::types::deque::DEQUE;
use crate::types::dict::DICT;
use crate::types::dict::proxy::MAPPING_PROXY;
use crate::types::generator::{ASYNC_GENERATOR, COROUTINE, GENERATOR};
use crate::types::generic_alias::GenericAlias;
use crate::types::iterators::ENUMERATE;
use crate::types::list::LIST;
use crate::types::set::{FROZENSET, SET};
use crate::types::tuple::TUPLE;

/// Whether the whole language would let a class be subscripted, for a build that lacks the method below.
pub fn is_generic(class: Value<Type>) -> bool {
    static GENERIC: [&NativeType; 10] =
        [&LIST, &TUPLE, &DEQUE, &DICT, &MAPPING_PROXY, &SET, &FROZENSET, &ENUMERATE, &GENERATOR, &ARRAY];
    GENERIC.iter().any(|generic| class.is_subtype_of(generic.value()))
}

#[methods(
    LIST,
    TUPLE,
    DEQUE,
    DICT,
    MAPPING_PROXY,
    SET,
    FROZENSET,
    ENUMERATE,
    GROUP,
    GENERATOR,
    COROUTINE,
    ASYNC_GENERATOR,
    ARRAY
)]
impl Sequence {
    #[class_method]
    fn __class_getitem__<'s>(class: Handle<Type>, key: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        GenericAlias::create(class.any(), key, vm)
    }
}
