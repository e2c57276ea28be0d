//! `collections`. Only `deque` is native: each other class is loaded from `lib/collections` when it is first used.

pub mod deque;
pub mod support;

use crate::prelude::*;

macro_rules! in_python {
    ($($name:literal in $file:literal)*) => {&[
        #[cfg(feature = "introspection")]
        ("__path__", Constant::Made(|vm| vm.new_list(&[]).map(Handle::any))),
        $(
            #[cfg(feature = "library")]
            ($name, Constant::Made(|vm| vm.import_member(concat!("collections.", $file), $name))),
        )*
    ]};
}

pub static COLLECTIONS: NativeModule =
    NativeModule::new("collections").types(&[&[&deque::DEQUE]]).constants(in_python! {
        "ChainMap" in "_chain_map"
        "Counter" in "_counter"
        "OrderedDict" in "_ordered_dict"
        "UserDict" in "_wrappers"
        "UserList" in "_wrappers"
        "UserString" in "_wrappers"
        "defaultdict" in "_default_dict"
        "namedtuple" in "_named_tuple"
    });
