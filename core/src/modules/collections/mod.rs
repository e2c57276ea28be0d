//! `collections`. `deque` and `defaultdict` are native.
//!
//! Each other class is loaded from `lib/collections` when it is first used.

mod default_dict;
pub mod support;

use crate::features::when;
use crate::prelude::*;
use crate::types::deque::DEQUE;

macro_rules! in_python {
    ($($name:literal in $file:literal)*) => {&[
        #[cfg(feature = "collections")]
        ("__path__", Constant::Made(|vm| vm.new_list(&[]).map(Handle::any))),
        $(
            #[cfg(feature = "collections")]
            ($name, Constant::Borrowed(&concat!("collections.", $file))),
        )*
    ]};
}

pub static COLLECTIONS: NativeModule = NativeModule::new("collections")
    .types(&[&[&DEQUE], when(cfg!(feature = "collections"), &[&default_dict::DEFAULT_DICT])])
    .constants(in_python! {
        "ChainMap" in "_chain_map"
        "Counter" in "_counter"
        "OrderedDict" in "_ordered_dict"
        "UserDict" in "_wrappers"
        "UserList" in "_wrappers"
        "UserString" in "_wrappers"
        "namedtuple" in "_named_tuple"
    });
