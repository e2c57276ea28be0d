//! The arena, values, handles and the collector.
//!
//! Objects move, so the borrow checker guards them. A [`Value`], or a view such as `&List`, borrows
//! the [`Vm`], and whatever can allocate or run Python takes `&mut Vm`: holding a stale pointer does
//! not compile. To outlive an allocation a value sits in a slot of the VM's stack, which the
//! collector updates, and is reached through a [`Handle`].
//!
//! Everything in this folder may use `unsafe`, so that the types and modules need none.

#![allow(unsafe_code)]

mod allocate;
mod arena;
mod bitmap;
mod boundary;
mod bump;
mod bytes;
mod checks;
mod classes;
mod collector;
mod field;
mod foreign;
#[cfg(debug_assertions)]
mod gate;
mod handle;
mod identity;
mod intern;
mod layout;
mod list;
mod pinned;
mod prefix;
pub(crate) mod raw;
mod rom;
mod room;
mod roots;
mod scope;
mod shape;
mod small;
mod state;
mod table;
mod tail;
mod value;
mod weak;
pub(crate) mod words;

pub use allocate::Array;
pub(crate) use arena::Arena;
pub use boundary::NoHeap;
pub use bytes::{Place, Writing};
pub use field::{Field, Plain, Raw, assert_raw, assert_traced};
pub(crate) use foreign::{Foreign, Refusal};
#[cfg(debug_assertions)]
pub use gate::AllocationGate;
pub use handle::{Handle, Handles, Local};
pub use layout::{Any, Fixed, Header, Kind, Layout, Shape, Storage, Tail, TailLength, WithBytes, WithValues};
pub use list::List;
pub(crate) use prefix::IS_PREFIX;
pub use rom::{RomBytes, RomEmpty, RomObject, Static};
pub use roots::Root;
pub use shape::{ClassShape, Extension};
pub use small::small_binary;
pub use state::{Settings, Vm};
pub use table::{Dict, Entry, IndexTable};
pub use value::{AsValue, Value};
pub use weak::Weak;

pub const WORD: usize = size_of::<usize>();
