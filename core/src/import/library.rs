//! The modules that are built in.

use anthill_compiler::Options;
use lzss::{SliceReader, SliceWriterExact};

use super::source::Origin;
use crate::features::{FULL_LIBRARY, INTROSPECTION, LIBRARY, WHOLE_LANGUAGE};
use crate::heap::{RomBytes, Static};
use crate::modules::*;
use crate::prelude::*;
use crate::types::bytes::rom_bytes;
use crate::types::code::Code;

/// Each module, with the builds that have it. The feature `full-library` also adds all the other files in `lib/`.
static MODULES: &[Option<BuiltIn>] = &[
    native(ALWAYS, &builtins::BUILTINS),
    native(ALWAYS, &gc::GC),
    native(ALWAYS, &array::ARRAY_MODULE),
    native(ALWAYS, &math::MATH),
    native(ALWAYS, &struct_module::STRUCT),
    native(ALWAYS, &micropython::MICROPYTHON),
    native(ALWAYS, &sys::SYS),
    native(ALWAYS, &time::TIME),
    native(ALWAYS, &collections::COLLECTIONS),
    native(LIBRARY, &collections::support::SUPPORT),
    native(INTROSPECTION, &dis::DIS),
    native(FULL_LIBRARY, &cmath::CMATH),
    native(LIBRARY, &random::RANDOM),
    native(LIBRARY, &errno::ERRNO),
    native(LIBRARY, &functools::FUNCTOOLS),
    native(LIBRARY, &heapq::HEAPQ),
    native(LIBRARY, &itertools::ITERTOOLS),
    native(LIBRARY, &operator::OPERATOR),
    native(FULL_LIBRARY, &os::OS),
    native(LIBRARY, &re::RE),
    native(LIBRARY, &select::SELECT),
    native(LIBRARY, &json::JSON),
    native(LIBRARY, &binascii::BINASCII),
    native(LIBRARY, &hashlib::HASHLIB),
    native(INTROSPECTION, &traceback::TRACEBACK),
    native(INTROSPECTION, &types::TYPES),
    native(INTROSPECTION, &weakref::WEAKREF),
    native(INTROSPECTION, &anthill::ANTHILL),
    python(ALWAYS, "__future__"),
    python(INTROSPECTION, "_help"),
    python(INTROSPECTION, "_types"),
    python(INTROSPECTION, "_weak_containers"),
    python(INTROSPECTION, "_weak_proxy"),
    python(INTROSPECTION, "abc"),
    python(INTROSPECTION, "collections.abc"),
    python(INTROSPECTION, "traceback"),
    python(INTROSPECTION, "unittest"),
    python(INTROSPECTION, "unittest.assertions"),
    python(INTROSPECTION, "unittest.case"),
    python(INTROSPECTION, "unittest.differences"),
    python(INTROSPECTION, "unittest.loader"),
    python(INTROSPECTION, "unittest.result"),
    python(INTROSPECTION, "unittest.runner"),
    python(INTROSPECTION, "weakref"),
    python(WHOLE_LANGUAGE, "_typing"),
    python(LIBRARY, "_heap_tools"),
    python(LIBRARY, "_itertools"),
    python(LIBRARY, "_mail_codecs"),
    python(LIBRARY, "_sha512"),
    python(LIBRARY, "_single_dispatch"),
    python(LIBRARY, "asyncio"),
    python(LIBRARY, "asyncio._groups"),
    python(LIBRARY, "asyncio._locks"),
    python(LIBRARY, "asyncio._queues"),
    python(LIBRARY, "asyncio._reports"),
    python(LIBRARY, "asyncio._runner"),
    python(LIBRARY, "asyncio._streams"),
    python(LIBRARY, "asyncio._timeouts"),
    python(LIBRARY, "bisect"),
    python(LIBRARY, "collections._chain_map"),
    python(LIBRARY, "collections._counter"),
    python(LIBRARY, "collections._default_dict"),
    python(LIBRARY, "collections._named_tuple"),
    python(LIBRARY, "collections._ordered_dict"),
    python(LIBRARY, "collections._wrappers"),
    python(LIBRARY, "functools"),
    python(LIBRARY, "json"),
    python(LIBRARY, "operator"),
    python(LIBRARY, "random"),
    python(LIBRARY, "re"),
    python(LIBRARY, "select"),
];

/// A module from `lib/`, as the build script left it.
pub struct Frozen {
    pub name: &'static str,
    pub is_package: bool,
    body: Body,
}

enum Body {
    /// Runs where it is, and takes no RAM.
    Image(Static<Bytes>),
    /// Minified and compressed, source is a quarter of the size of its image. The image, compressed, would be over half.
    #[cfg_attr(not(feature = "compressed-library"), expect(dead_code))]
    Source { compressed: &'static [u8], length: usize },
}

/// This matches the build script.
type Codec = lzss::Lzss<11, 4, b' ', WINDOW, { 2 * WINDOW }>;
const WINDOW: usize = 2048;
const HAS_SOURCES: bool = INTROSPECTION && cfg!(feature = "compressed-library");

impl Frozen {
    pub fn code<'s>(&'static self, vm: &mut Vm<'s>) -> Result<Handle<'s, Code>> {
        vm.escape(|vm| {
            let filename = message!(vm, "<frozen {}>", self.name)?;
            match self.body {
                Body::Image(ref image) => Code::from_image(image.handle(), filename, vm),
                Body::Source { compressed, length } if HAS_SOURCES => {
                    let room = vm.allocate_with_tail::<Bytes>(length + WINDOW)?;
                    if let Some((source, window)) = room.bytes_mut(vm).split_last_chunk_mut() {
                        let (reader, writer) = (SliceReader::new(compressed), SliceWriterExact::new(source));
                        let outcome = Codec::decompress_with_buffer(reader, writer, window);
                        debug_assert!(outcome.is_ok());
                    }
                    vm.shrink_tail(room, length);
                    let options = Options { strip_docstrings: true, ..Options::default() };
                    vm.compile(Origin::Object(room.any(), length), filename, options)
                }
                Body::Source { .. } => unreachable!(),
            }
        })
    }
}

/// Each row is a constant of its own, so that naming one does not link them all.
const FROZEN: &[&Frozen] = include!(concat!(env!("OUT_DIR"), "/frozen.rs"));
const ALWAYS: bool = true;

#[derive(Clone, Copy)]
pub enum BuiltIn {
    Native(&'static NativeModule),
    Python(&'static Frozen),
}

const fn native(is_included: bool, module: &'static NativeModule) -> Option<BuiltIn> {
    if is_included { Some(BuiltIn::Native(module)) } else { None }
}

const fn python(is_included: bool, name: &str) -> Option<BuiltIn> {
    let mut index = 0;
    while !FROZEN[index].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    if is_included && !FULL_LIBRARY { Some(BuiltIn::Python(FROZEN[index])) } else { None }
}

impl BuiltIn {
    pub fn name(self) -> &'static str {
        match self {
            BuiltIn::Native(module) => module.name,
            BuiltIn::Python(module) => module.name,
        }
    }

    /// The embedder's modules come first.
    pub fn nth(index: usize, vm: &Vm) -> Option<BuiltIn> {
        BuiltIn::all(vm).nth(index)
    }

    pub fn named(name: &[u8], vm: &Vm) -> Option<BuiltIn> {
        BuiltIn::all(vm).find(|module| module.name().as_bytes() == name)
    }

    fn all(vm: &Vm) -> impl Iterator<Item = BuiltIn> {
        const REST: &[&Frozen] = if FULL_LIBRARY { FROZEN } else { &[] };
        let added = vm.notes.modules.iter().map(|module| BuiltIn::Native(module));
        added.chain(MODULES.iter().flatten().copied()).chain(REST.iter().copied().map(BuiltIn::Python))
    }
}
