//! `struct`

mod codec;
mod compiled;
mod format;

use format::{Format, format_for};

use crate::error::classes::native;
use crate::features::{WHOLE_LANGUAGE, when};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::exception::Exception as ExceptionObject;

pub static STRUCT: NativeModule = NativeModule::new("struct")
    .functions(&[&STRUCT_FUNCTIONS, when(WHOLE_LANGUAGE, &compiled::STRUCT_FUNCTIONS)])
    .types(&[&[&ERROR], when(WHOLE_LANGUAGE, &[&compiled::COMPILED])]);

static ERROR: NativeType =
    NativeType::new::<ExceptionObject>(&ERROR, "struct.error").base(&native::Exception).with_dict().subclassable();

#[inline(always)]
fn error() -> Handle<'static, Type> {
    ERROR.handle()
}

fn unpack<'s>(format: Handle<Format>, buffer: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
    let length = buffer.len(vm);
    if length != format.size(vm) && !(length > format.size(vm) && vm.in_micropython_module()) {
        return raise!(vm, error(), "unpack requires a buffer of {} bytes", format.size(vm));
    }
    format.unpack(buffer, 0, vm)
}

fn unpack_from<'s>(
    format: Handle<Format>,
    buffer: Buffer,
    offset: isize,
    vm: &mut Vm<'s>,
) -> Result<Handle<'s, Tuple>> {
    format.unpack(buffer, locate(format.size(vm), offset, buffer.len(vm), "unpack", vm)?, vm)
}

fn pack_into(format: Handle<Format>, arguments: Handles, vm: &mut Vm) -> Result<()> {
    let (Some(buffer), Some(offset)) = (arguments.get(0), arguments.get(1)) else {
        return raise!(
            vm,
            error(),
            "pack_into expected {} argument",
            if arguments.is_empty() { "buffer" } else { "offset" }
        );
    };
    let buffer = buffer.buffer_mut(vm)?;
    let offset = offset.to_index(vm)?;
    // Packing comes first, since it may run Python that resizes the buffer.
    let packed = format.pack(arguments.skip(2), "pack_into", vm)?;
    let start = locate(format.size(vm), offset, buffer.len(vm), "pack", vm)?;
    buffer.write(start..start + format.size(vm), packed.into(), 0, vm);
    Ok(())
}

/// Where `size` bytes at `offset` start, in a buffer of `length`. The `action` is "pack" or "unpack".
fn locate(size: usize, offset: isize, length: usize, action: &str, vm: &mut Vm) -> Result<usize> {
    let start = if offset < 0 { length.wrapping_add_signed(offset) } else { offset as usize };
    let (function, lack) =
        if action.len() == "pack".len() { ("into", "no space") } else { ("from", "not enough data") };
    if start <= length && size <= length - start {
        Ok(start)
    } else if offset >= 0 {
        let template = packed!(
            "{}_{} requires a buffer of at least {} bytes for {}ing {} bytes at offset {} \
                        (actual buffer size is {})"
        );
        raise!(
            vm,
            error(),
            template,
            action,
            function,
            vm.new_unsigned((start + size) as u64)?,
            action,
            size,
            offset,
            length
        )
    } else if size > offset.unsigned_abs() {
        raise!(vm, error(), "{} to {} {} bytes at offset {}", lack, action, size, offset)
    } else {
        raise!(vm, error(), "offset {} out of range for {}-byte buffer", offset, length)
    }
}

struct Functions;

#[functions(STRUCT)]
impl Functions {
    fn calcsize(format: Handle, vm: &mut Vm) -> Result<usize> {
        Ok(format_for(format, vm)?.size(vm))
    }

    fn pack<'s>(format: Handle, values: Handles, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        format_for(format, vm)?.pack(values, "pack", vm)
    }

    fn pack_into(format: Handle, arguments: Handles, vm: &mut Vm) -> Result<()> {
        pack_into(format_for(format, vm)?, arguments, vm)
    }

    fn unpack<'s>(format: Handle, buffer: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        unpack(format_for(format, vm)?, buffer, vm)
    }

    fn unpack_from<'s>(
        format: Handle,
        #[keyword] buffer: Buffer,
        #[keyword]
        #[default(0)]
        offset: isize,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Tuple>> {
        unpack_from(format_for(format, vm)?, buffer, offset, vm)
    }
}
