//! `hashlib`, with SHA-256.

use crate::prelude::*;
use crate::text::{copy, tail};
use crate::types::buffer::Buffer;
use crate::types::bytes::binary::hex;
use crate::types::set::FROZENSET;

pub static HASHLIB: NativeModule = NativeModule::new("hashlib").functions(&[&HASHLIB_FUNCTIONS]).constants(&[
    ("algorithms_available", Constant::Made(algorithms)),
    ("algorithms_guaranteed", Constant::Made(algorithms)),
]);

const NAME: &str = "sha256";
const BLOCK: usize = 64;
/// From FIPS 180-4, section 5.3.3.
const FIRST_STATE: [u32; 8] =
    [0x6A09_E667, 0xBB67_AE85, 0x3C6E_F372, 0xA54F_F53A, 0x510E_527F, 0x9B05_688C, 0x1F83_D9AB, 0x5BE0_CD19];

fn algorithms<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let name = vm.new_str(NAME)?.any();
    FROZENSET.handle().call(&[vm.new_tuple(&[name])?.any()], vm)
}

/// The crate's own hasher is not plain data, so the heap keeps these parts and the crate compresses blocks.
#[object(HASH)]
pub struct Hash {
    state: Raw<[u32; 8]>,
    /// How many bytes it has had, low half first. The heap cannot align a `u64` on a chip.
    length: Raw<[u32; 2]>,
    block: Raw<[u8; BLOCK]>,
}

static HASH: NativeType = NativeType::new::<Hash>(&HASH, "hashlib.HASH").methods(&[&HASH_METHODS]);

impl Hash {
    fn total(&self) -> u64 {
        let [low, high] = self.length.get();
        u64::from(high) << 32 | u64::from(low)
    }

    fn absorb(&self, mut bytes: &[u8]) {
        let (mut state, mut block, mut filled) = (self.state.get(), self.block.get(), self.total() as usize % BLOCK);
        let total = self.total().wrapping_add(bytes.len() as u64);
        self.length.set([total as u32, (total >> 32) as u32]);
        while !bytes.is_empty() {
            let count = copy(block.get_mut(filled..).unwrap_or(&mut []), bytes);
            (bytes, filled) = (tail(bytes, count), (filled + count) % BLOCK);
            if filled == 0 {
                sha2::block_api::compress256(&mut state, core::slice::from_ref(&block));
            }
        }
        self.state.set(state);
        self.block.set(block);
    }
}

struct Functions;

#[functions(HASHLIB)]
impl Functions {
    fn sha256<'s>(
        #[keyword] string: Option<Handle>,
        #[keyword_only]
        #[name("usedforsecurity")]
        _is_for_security: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Hash>> {
        let hash = vm.allocate::<Hash>()?;
        hash.view(vm).state.set(FIRST_STATE);
        string.map_or(Ok(()), |data| Hash::update(hash, data, vm)).map(|()| hash)
    }

    #[name("new")]
    fn by_name<'s>(
        #[keyword] name: Handle<Str>,
        #[keyword] data: Option<Handle>,
        #[keyword_only] usedforsecurity: Option<Handle>,
        vm: &mut Vm<'s>,
    ) -> Result<Handle<'s, Hash>> {
        if !name.bytes(vm).iter().filter(|&&byte| byte != b'-').map(u8::to_ascii_lowercase).eq(NAME.bytes()) {
            return raise!(vm, ValueError, "unsupported hash type {}", name);
        }
        Functions::sha256(data, usedforsecurity, vm)
    }
}

#[methods(HASH)]
impl Hash {
    fn update(this: Handle<Hash>, data: Handle, vm: &mut Vm) -> Result<()> {
        const PIECE: usize = 256 * BLOCK;
        let data: Buffer = match data.find_buffer(vm) {
            Some(data) => data,
            None if data.is_str() => return raise!(vm, TypeError, "Strings must be encoded before hashing"),
            None => return raise!(vm, TypeError, "object supporting the buffer API required"),
        };
        let mut at = 0;
        while let piece @ [_, ..] = data.part(at..at + PIECE, vm) {
            this.view(vm).absorb(piece);
            at += PIECE;
            vm.poll()?;
        }
        Ok(())
    }

    fn copy<'s>(this: Handle<Hash>, vm: &mut Vm<'s>) -> Result<Handle<'s, Hash>> {
        let copy = vm.allocate::<Hash>()?;
        let (to, from) = (copy.view(vm), this.view(vm));
        to.state.set(from.state.get());
        to.length.set(from.length.get());
        to.block.set(from.block.get());
        Ok(copy)
    }

    fn digest<'s>(this: Handle<Hash>, vm: &mut Vm<'s>) -> Result<Handle<'s, Bytes>> {
        let last = Hash::copy(this, vm)?;
        let (hash, mut padding) = (last.view(vm), [0; BLOCK]);
        let total = hash.total();
        padding[0] = 0x80;
        // After that bit come zeros, until the length will end a block.
        hash.absorb(&padding[..=(BLOCK - 1 - size_of::<u64>()).wrapping_sub(total as usize) % BLOCK]);
        hash.absorb(&(total << 3).to_be_bytes());
        let state = hash.state.get();
        vm.build(&mut |_, out| state.iter().for_each(|word| out.put(&word.to_be_bytes())))
    }

    fn hexdigest<'s>(this: Handle<Hash>, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        Ok(hex(Hash::digest(this, vm)?.into(), None, 0, vm)?.into_str(vm).any())
    }

    #[getter]
    fn name(_this: Handle) -> &'static str {
        NAME
    }

    #[getter]
    #[name("digest_size block_size")]
    fn size(_this: Handle, #[which] which: usize) -> usize {
        [size_of_val(&FIRST_STATE), BLOCK][which]
    }
}
