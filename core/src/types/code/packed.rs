//! The code of the packed library, which is expanded into the heap a function at a time.
//!
//! Such code starts with no image. It gets a small one, of its heading, if anybody asks about it, and a whole one
//! when it is linked. The body of a module or a class is therefore garbage once it has run.

use anthill_compiler::image::{CodeView, PACKED};
use anthill_compiler::unpack::{Extent, Library, Summary, unpack};

use super::Code;
use crate::prelude::*;
use crate::types::bytes::empty_bytes;

/// The code of the modules in `lib/`, with the feature `compressed-library`.
static PACKED_LIBRARY: Library = include!(concat!(env!("OUT_DIR"), "/packed.rs"));

/// Whether what `Code::record` holds is the number of a packed function.
#[inline(always)]
pub fn is_packed(record: u32) -> bool {
    cfg!(feature = "compressed-library") && record & PACKED != 0
}

pub fn summary(record: u32) -> Option<Summary> {
    is_packed(record).then(|| Summary::of(&PACKED_LIBRARY, (record & !PACKED) as usize))
}

impl Code {
    /// Whether it was compiled when the firmware was built, and so not by a script.
    pub(crate) fn is_frozen(&self, vm: &Vm) -> bool {
        is_packed(self.record.get()) || !vm.arena.contains(self.image.word())
    }

    pub(crate) fn from_library<'s>(function: u16, filename: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Code>> {
        Code::create(vm.root(empty_bytes()), PACKED | u32::from(function), filename, vm)
    }
}

impl Handle<'_, Code> {
    /// Gives packed code a new image.
    #[inline(never)]
    pub(super) fn unpack(self, extent: Extent, vm: &mut Vm) -> Result<()> {
        let record = self.view(vm).record.get();
        if !is_packed(record) {
            return Ok(());
        }
        vm.scope(|vm| {
            let function = (record & !PACKED) as usize;
            let image = vm.build_in_gap::<Bytes>(&mut |_, gap| unpack(&PACKED_LIBRARY, function, extent, gap))?;
            self.view(vm).image.set(image);
            Ok(())
        })
    }

    /// The record, of which only the names, the first line, the parameters and the captures are sure to be there.
    #[inline(never)]
    pub fn heading<'v>(self, vm: &'v mut Vm) -> Result<CodeView<'v>> {
        if !self.view(vm).image.is_set() {
            self.unpack(Extent::Heading, vm)?;
        }
        Ok(self.view(vm).record())
    }

    /// The image, which has the heading at least.
    pub(super) fn image<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        self.heading(vm)?;
        Ok(vm.root(self.view(vm).image.find().unwrap_or(empty_bytes())))
    }
}
