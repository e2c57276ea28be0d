//! Block devices as littlefs sees them.

use anthill_core::platform::{Errno, Flash};
use anthill_core::prelude::*;
use anthill_core::text::copy;

use crate::volume::{Device, Outcome};

/// The operations of a block device's `ioctl`.
pub const INITIALISE: i64 = 1;
pub const SYNC: i64 = 3;
pub const BLOCK_COUNT: i64 = 4;
pub const BLOCK_SIZE: i64 = 5;
pub const ERASE: i64 = 6;

/// The platform's flash, from a block on. Nothing here allocates.
pub struct OnFlash<'a> {
    pub flash: &'a mut dyn Flash,
    pub first_block: u32,
    pub block_size: u32,
}

impl OnFlash<'_> {
    fn address(&self, block: u32, offset: u32) -> u32 {
        (self.first_block + block) * self.block_size + offset
    }
}

impl Device for OnFlash<'_> {
    fn read(&mut self, block: u32, offset: u32, buffer: &mut [u8]) -> Outcome<()> {
        self.flash.read(self.address(block, offset), buffer);
        Ok(())
    }

    fn program(&mut self, block: u32, offset: u32, bytes: &[u8]) -> Outcome<()> {
        self.flash.program(self.address(block, offset), bytes)
    }

    fn erase(&mut self, block: u32) -> Outcome<()> {
        self.flash.erase(self.first_block + block)
    }

    fn sync(&mut self) -> Outcome<()> {
        Ok(())
    }
}

/// An object with MicroPython's `readblocks`, `writeblocks` and `ioctl`.
pub struct InPython<'a, 's> {
    pub object: Handle<'a>,
    pub vm: &'a mut Vm<'s>,
    /// Once it has raised an exception, that stays pending and the object is left alone.
    pub raised: Result<()>,
}

impl InPython<'_, '_> {
    /// A device reports failure by raising, or by returning `False` or an errno.
    fn call(&mut self, request: &mut dyn for<'i> FnMut(Handle, &mut Vm<'i>) -> Result<Handle<'i>>) -> Outcome<()> {
        let object = self.object;
        let mut answer = |vm: &mut Vm| {
            vm.scope(|vm| {
                request(object, vm)
                    .map(|answer| if answer == Handle::FALSE { Some(Errno::EIO.0 as isize) } else { answer.as_small() })
            })
        };
        match core::mem::replace(&mut self.raised, Ok(())).and_then(|()| answer(self.vm)) {
            Ok(None | Some(0)) => Ok(()),
            Ok(Some(number @ -127..0)) => Err(Errno(-number as i32)),
            Ok(_) => Err(Errno::EIO),
            Err(raised) => {
                self.raised = Err(raised);
                Err(Errno::EIO)
            }
        }
    }

    fn transfer(&mut self, method: &str, block: u32, offset: u32, bytes: &[u8], into: &mut [u8]) -> Outcome<()> {
        self.call(&mut |object, vm| {
            let storage = vm.allocate_with_tail::<Bytes>(bytes.len() + into.len())?;
            copy(storage.bytes_mut(vm), bytes);
            let buffer = vm.new_bytearray(storage)?;
            let arguments = [vm.new_int(block.into())?, buffer.any(), vm.new_int(offset.into())?];
            object.call_named(method, &arguments, vm).inspect(|_| _ = copy(into, buffer.view(vm).bytes()))
        })
    }
}

#[inline(never)]
pub fn ioctl<'s>(object: Handle, operation: i64, argument: u32, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    object.call_named("ioctl", &[vm.new_int(operation)?, vm.new_int(argument.into())?], vm)
}

impl Device for InPython<'_, '_> {
    fn read(&mut self, block: u32, offset: u32, buffer: &mut [u8]) -> Outcome<()> {
        self.transfer("readblocks", block, offset, &[], buffer)
    }

    fn program(&mut self, block: u32, offset: u32, bytes: &[u8]) -> Outcome<()> {
        self.transfer("writeblocks", block, offset, bytes, &mut [])
    }

    fn erase(&mut self, block: u32) -> Outcome<()> {
        self.call(&mut |object, vm| ioctl(object, ERASE, block, vm))
    }

    fn sync(&mut self) -> Outcome<()> {
        self.call(&mut |object, vm| ioctl(object, SYNC, 0, vm).map(|_| Handle::NONE))
    }
}
