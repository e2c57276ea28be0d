//! `property`, `classmethod`, `staticmethod` and the descriptors of `__slots__`.
//!
//! The VM remembers what an exact one of these did, so a change to one needs `vm.cache.clear()`.

use crate::prelude::*;

#[object(PROPERTY)]
pub struct Property {
    pub getter: Field,
    pub setter: Field,
}

pub static PROPERTY: NativeType = NativeType::new::<Property>(&PROPERTY, "property").subclassable();

#[object(CLASS_METHOD)]
pub struct WrappedFunction {
    pub function: Field,
    dict: Field<Dict>,
}

pub static CLASS_METHOD: NativeType =
    NativeType::new::<WrappedFunction>(&CLASS_METHOD, "classmethod").with_dict().subclassable();
pub static STATIC_METHOD: NativeType =
    NativeType::new::<WrappedFunction>(&STATIC_METHOD, "staticmethod").with_dict().subclassable();

#[object(MEMBER)]
pub struct Member {
    /// For `Value::slot`.
    pub word: Raw<usize>,
    pub owner: Field<Type>,
    pub name: Field<Str>,
}

pub static MEMBER: NativeType = NativeType::new::<Member>(&MEMBER, "member_descriptor");
