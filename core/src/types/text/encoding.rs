//! Between str and bytes.

use super::Text;
use crate::prelude::*;
use crate::text::codec::{Codec, Conversion, Failure, Handler};
use crate::text::{search, utf8};
use crate::types::buffer::Buffer;

/// The `encoding` and `errors` arguments.
#[derive(Clone, Copy, Default)]
pub struct Encoding<'a> {
    pub name: Option<Handle<'a, Str>>,
    pub errors: Option<Handle<'a, Str>>,
}

impl Encoding<'_> {
    pub fn is_given(self) -> bool {
        self.name.is_some() || self.errors.is_some()
    }

    #[inline(always)]
    pub fn encode<'s>(self, text: Handle<Str>, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        self.convert(text.into(), true, vm)
    }

    pub fn decode<'s>(self, bytes: Buffer, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        Ok(self.convert(bytes, false, vm)?.into_str(vm))
    }

    /// A new bytes with the result, whichever way it goes.
    #[outlined]
    fn convert<'s>(self, source: Buffer, encodes: bool, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        let mut codec = Codec::UTF8;
        if let Some(name) = self.name {
            let Some(named) = Codec::named(name.bytes(vm)) else {
                return raise!(vm, LookupError, "unknown encoding: {}", name);
            };
            codec = named;
        }
        let bytes = source.bytes(vm);
        // The only flaw that a str can have is a surrogate.
        let is_valid = || encodes && search::find_byte(bytes, utf8::SURROGATE_LEAD).is_none() || utf8::is_valid(bytes);
        if codec.keeps_ascii() && Text(source.object()).is_ascii(vm) || codec == Codec::UTF8 && is_valid() {
            return source.copy(vm);
        }
        // An unknown handler is an error only once it is needed.
        let known = self.errors.map_or(Some(Handler::Strict), |name| Handler::named(name.bytes(vm)));
        let handler = known.unwrap_or(Handler::Strict);
        let mut conversion = Conversion { codec, handler, failure: Failure::default() };
        let result = vm.build(&mut |vm, out| {
            let bytes = source.bytes(vm);
            (conversion.codec, conversion.failure) = (codec, Failure::default());
            if encodes { conversion.encode(bytes, out) } else { conversion.decode(bytes, out) }
        })?;
        let Failure { start, end, reason: Some(reason) } = conversion.failure else { return Ok(result) };
        if let (Some(name), None) = (self.errors, known) {
            return raise!(vm, LookupError, "unknown error handler name '{}'", name);
        }
        let (class, object) =
            if encodes { (UnicodeEncodeError, source) } else { (UnicodeDecodeError, source.to_bytes(vm)?.into()) };
        let arguments = [
            vm.new_str_from_utf8(conversion.codec.name())?.any(),
            object.object(),
            vm.new_int(start as i64)?,
            vm.new_int(end as i64)?,
            vm.new_message(reason, &[])?.any(),
        ];
        vm.raise_new(class, &arguments)
    }
}
