//! `_random`: the Mersenne Twister under `random`, so that a seed gives the numbers that it gives on CPython.

use anthill_number::limbs;
use anthill_number::signed::Signed;

use crate::prelude::*;
use crate::types::int::{self, Work, ZERO};

pub static RANDOM: NativeModule = NativeModule::new("_random").types(&[&[&TWISTER]]);

const WORDS: usize = 624;
/// Each word is mixed with the next, and with the one this far on.
const FAR: usize = 397;

#[object(TWISTER)]
struct Twister {
    /// The next word to give out.
    position: Raw<usize>,
    /// With these in a tail, the cache could not remember where a subclass's methods are.
    words: Field<Bytes>,
}

static TWISTER: NativeType =
    NativeType::new::<Twister>(&TWISTER, "_random.Random").subclassable().methods(&[&TWISTER_METHODS]);

fn twist(state: &mut [u32]) {
    let Some(state) = state.first_chunk_mut::<WORDS>() else { return };
    let mut mix = |index: usize, next: usize, far: usize| {
        let joined = state[index] & 0x8000_0000 | state[next] & 0x7fff_ffff;
        state[index] = state[far] ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
    };
    (0..WORDS - FAR).for_each(|index| mix(index, index + 1, index + FAR));
    (WORDS - FAR..WORDS - 1).for_each(|index| mix(index, index + 1, index + FAR - WORDS));
    mix(WORDS - 1, 0, FAR - 1);
}

#[outlined]
fn words_of<'s>(this: Handle<Twister>, vm: &Vm<'s>) -> Handle<'s, Bytes> {
    vm.root_field(&this.view(vm).words).expect("a generator has a state")
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
fn next_word(this: Handle<Twister>, words: Handle<Bytes>, vm: &mut Vm) -> u32 {
    let mut position = this.view(vm).position.get();
    if position >= WORDS {
        twist(words.limbs_mut(vm));
        position = 0;
    }
    this.view(vm).position.set(position + 1);
    let mut word = words.view(vm).limbs()[position];
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c_5680;
    word ^= word << 15 & 0xefc6_0000;
    word ^ word >> 18
}

/// Matsumoto and Nishimura's initialisation from a key of any length.
fn seed_state(state: &mut [u32], key: &[u32]) {
    let spread = |word: u32, factor: u32| (word ^ word >> 30).wrapping_mul(factor);
    state[0] = 19_650_218;
    for index in 1..WORDS {
        state[index] = spread(state[index - 1], 1_812_433_253).wrapping_add(index as u32);
    }
    let (keyed_rounds, mut index, mut at) = (key.len().max(WORDS), 1, 0);
    for round in 0..keyed_rounds + WORDS - 1 {
        let (factor, addend) = if round < keyed_rounds {
            (1_664_525, limbs::limb(key, at).wrapping_add(at as u32))
        } else {
            (1_566_083_941, (index as u32).wrapping_neg())
        };
        state[index] = (state[index] ^ spread(state[index - 1], factor)).wrapping_add(addend);
        at = if at + 1 < key.len() { at + 1 } else { 0 };
        index += 1;
        if index == WORDS {
            (state[0], index) = (state[WORDS - 1], 1);
        }
    }
    state[0] = 0x8000_0000;
}

#[methods(TWISTER)]
impl Twister {
    fn __new__<'s>(class: Handle<Type>, _arguments: Args, vm: &mut Vm<'s>) -> Result<Handle<'s, Twister>> {
        let words = vm.allocate_with_tail::<Bytes>(WORDS * 4)?;
        vm.instantiate::<Twister>(class, 0).inspect(|made| made.view(vm).words.set(words))
    }

    fn __init__(this: Handle<Twister>, #[default(Handle::NONE)] seed: Handle, vm: &mut Vm) -> Result<()> {
        Twister::seed(this, seed, vm)
    }

    fn seed(this: Handle<Twister>, #[default(Handle::NONE)] seed: Handle, vm: &mut Vm) -> Result<()> {
        let mut key = seed;
        if !seed.get(vm).is_int() {
            let bits = if seed.is_none() { vm.platform().entropy() } else { seed.hash(vm)? as usize as u64 };
            key = vm.new_unsigned(bits)?;
        }
        let (state, [key]) = words_of(this, vm).limbs_mut_with([key], vm);
        seed_state(state, key.integer().signed().limbs);
        this.view(vm).position.set(WORDS);
        Ok(())
    }

    fn random(this: Handle<Twister>, vm: &mut Vm) -> f64 {
        let words = words_of(this, vm);
        let bits = u64::from(next_word(this, words, vm) >> 5) << 26 | u64::from(next_word(this, words, vm) >> 6);
        // Knowing that it is not negative, the compiler would bring in a second routine to convert it.
        core::hint::black_box(bits as i64) as f64 * (f64::EPSILON / 2.0)
    }

    fn getrandbits<'s>(this: Handle<Twister>, count: isize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let words = words_of(this, vm);
        let count = match count {
            ..0 => return raise!(vm, ValueError, "number of bits must be non-negative"),
            0 => return Ok(ZERO),
            1..=32 => {
                let word = next_word(this, words, vm) >> (32 - count);
                return vm.new_int(word.into());
            }
            _ => count as usize,
        };
        let length = count.div_ceil(32);
        let drawn = vm.allocate_with_tail::<Bytes>(length * 4)?;
        for index in 0..length {
            drawn.limbs_mut(vm)[index] = next_word(this, words, vm) >> (32 * (index + 1)).saturating_sub(count);
        }
        let copy: &mut Work = &mut |drawn, _, out| {
            limbs::assign(out, drawn.view_as().map_or(&[], Bytes::limbs));
            Signed::new(false, out)
        };
        int::compute(drawn.any(), ZERO, length, copy, vm)
    }

    /// A number from zero up to `limit`, which is a positive int.
    fn _below<'s>(this: Handle<Twister>, limit: Handle, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let bits = limit.int_bit_length(vm) as isize;
        loop {
            let is_below = |number: &Handle, vm: &Vm| number.int_order(limit, vm).is_lt();
            if let Some(number) = vm.escape_option(|vm| {
                Ok(Some(Twister::getrandbits(this, bits, vm)?).filter(|number| is_below(number, vm)))
            })? {
                return Ok(number);
            }
            vm.poll()?;
        }
    }

    fn getstate<'s>(this: Handle<Twister>, vm: &mut Vm<'s>) -> Result<Handle<'s, Tuple>> {
        let (state, words) = (vm.new_unfilled_tuple(WORDS + 1)?, words_of(this, vm));
        for index in 0..=WORDS {
            let word = words.view(vm).limbs().get(index).copied().unwrap_or(this.view(vm).position.get() as u32);
            vm.scope(|vm| vm.new_int(word.into()).map(|word| state.view(vm).items()[index].set(word)))?;
        }
        Ok(state)
    }

    fn setstate(this: Handle<Twister>, state: Handle, vm: &mut Vm) -> Result<()> {
        let Some(state) = state.cast::<Tuple>() else { return raise!(vm, TypeError, "state vector must be a tuple") };
        let items = state.view(vm).items();
        if items.len() != WORDS + 1 {
            return raise!(vm, ValueError, "state vector is the wrong size");
        } else if !items.iter().all(|item| item.get().is_int()) {
            return raise!(vm, TypeError, "an integer is required");
        }
        let Some(position @ ..=WORDS) = items[WORDS].get().int_as_isize().map(|position| position as usize) else {
            return raise!(vm, ValueError, "invalid state");
        };
        this.view(vm).position.set(position);
        let words = words_of(this, vm);
        for index in 0..WORDS {
            words.limbs_mut(vm)[index] = state.view(vm).items()[index].get().integer().wrapped() as u32;
        }
        Ok(())
    }
}
