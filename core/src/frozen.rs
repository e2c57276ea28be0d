//! Modules that were compiled when the firmware was built: the library's, and the application's own.

use crate::heap::{RomBytes, Static};
use crate::prelude::*;
use crate::types::bytes::rom_bytes;
use crate::types::code::Code;

/// The modules that `anthill_freeze::freeze` compiled in this crate's build script, as a `&'static [Frozen]`.
#[macro_export]
macro_rules! frozen_modules {
    () => {{
        static MODULES: &[$crate::Frozen] = include!(concat!(env!("OUT_DIR"), "/anthill_frozen.rs"));
        MODULES
    }};
}

/// What `anthill_freeze` writes for a module.
#[doc(hidden)]
#[macro_export]
macro_rules! frozen_module {
    ($name:literal, $is_package:literal, $file:literal) => {{
        static IMAGE: $crate::FrozenImage<{ include_bytes!($file).len() }> =
            $crate::FrozenImage::new(*include_bytes!($file));
        // SAFETY: `anthill_freeze` had the compiler write the file.
        unsafe { IMAGE.module($name, $is_package) }
    }};
}

/// A Python module that was compiled at build time. See [`frozen_modules!`].
pub struct Frozen {
    pub(crate) name: &'static str,
    pub(crate) is_package: bool,
    /// Without an image, this is the module's number in the packed library.
    function: u16,
    /// It runs where it is, and takes no RAM.
    image: Static,
}

#[doc(hidden)]
pub struct FrozenImage<const N: usize>(RomBytes<N, Bytes>);

impl<const N: usize> FrozenImage<N> {
    pub const fn new(image: [u8; N]) -> Self {
        FrozenImage(rom_bytes(image))
    }

    /// # Safety
    /// The image must come from this version of the compiler, since the VM trusts it.
    #[allow(unsafe_code)]
    pub const unsafe fn module(&'static self, name: &'static str, is_package: bool) -> Frozen {
        Frozen { name, is_package, function: 0, image: self.0.as_static().any() }
    }
}

impl Frozen {
    /// The module whose code has this number in the packed library.
    #[cfg(feature = "compressed-library")]
    pub(crate) const fn packed(name: &'static str, is_package: bool, function: u16) -> Frozen {
        Frozen { name, is_package, function, image: Static::NONE }
    }

    pub(crate) fn code<'s>(&'static self, vm: &mut Vm<'s>) -> Result<Handle<'s, Code>> {
        vm.escape(|vm| {
            let filename = message!(vm, "<frozen {}>", self.name)?;
            match self.image.handle().cast() {
                Some(image) => Code::from_image(image, filename, vm),
                None => Code::from_library(self.function, filename, vm),
            }
        })
    }
}

impl core::fmt::Debug for Frozen {
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
        formatter.debug_tuple("Frozen").field(&self.name).finish()
    }
}
