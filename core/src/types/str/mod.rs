//! `str`

mod layout;

pub use layout::{Str, hash_without_seed, rom_name, rom_str};

use crate::prelude::*;

pub static STR: NativeType = NativeType::new::<Str>(&STR, "str").subclassable().sequence_operators();

impl Handle<'_> {
    /// `ascii(self)`
    pub fn ascii<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        self.repr(vm)
    }
}
