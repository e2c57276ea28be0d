//! Converting long runs of text on a PC.
//!
//! Text that mixes ASCII with other characters makes a processor guess wrong at every other branch, so these work on
//! blocks and have no branches within one. A first loop, which the compiler turns into vector instructions, works out
//! what each position becomes and how long that is. A second writes each at full length, and moves on by the true one.
//!
//! Each function returns the rest of its input, from the first block that is short, has a character beyond the first
//! plane, or has an error other than one to replace or ignore. That is left to the loop that takes one character a turn.

use core::array::from_fn;

use super::conversion::ESCAPED_BYTES;
use super::{ASCII, BIG_ENDIAN, Codec, Handler, LATIN1, UTF8, UTF16, UTF32};
use crate::text::utf8::{self, SURROGATE_LEAD, starts_char};
use crate::text::{Sink, part, run_of, search, tail};

pub const BLOCK: usize = 64;

// The highest byte that UTF-8 has for the characters of each range, or that only continues a character.
const LAST_FOR_ASCII: u8 = 0xBF;
const LAST_FOR_LATIN1: u8 = 0xC3;
const LAST_FOR_FIRST_PLANE: u8 = 0xEF;

/// A condition as all ones or all zeros, which is how vector instructions have it.
#[inline(always)]
fn mask(condition: bool) -> u8 {
    u8::from(condition).wrapping_neg()
}

#[inline(always)]
fn choose(mask: u8, if_set: u8, if_clear: u8) -> u8 {
    if_set & mask | if_clear & !mask
}

#[inline(always)]
fn any_in_block(test: impl Fn(usize) -> bool) -> bool {
    (0..BLOCK).fold(false, |any, at| any | test(at))
}

pub fn encode<'t>(codec: Codec, handler: Handler, text: &'t [u8], out: &mut Sink) -> &'t [u8] {
    let is_big_endian = codec.has(BIG_ENDIAN);
    let rest = match codec.form() {
        ASCII => encode_blocks::<1, false>(LAST_FOR_ASCII, handler, text, out),
        LATIN1 => encode_blocks::<1, false>(LAST_FOR_LATIN1, handler, text, out),
        UTF16 if is_big_endian => encode_blocks::<2, true>(LAST_FOR_FIRST_PLANE, handler, text, out),
        UTF16 => encode_blocks::<2, false>(LAST_FOR_FIRST_PLANE, handler, text, out),
        UTF32 if is_big_endian => encode_blocks::<4, true>(LAST_FOR_FIRST_PLANE, handler, text, out),
        UTF32 => encode_blocks::<4, false>(LAST_FOR_FIRST_PLANE, handler, text, out),
        _ => {
            let (plain, rest) = text.split_at(search::find_byte(text, SURROGATE_LEAD).unwrap_or(text.len()));
            out.put(plain);
            rest
        }
    };
    // The last block may have taken a character that ends after it.
    tail(rest, run_of(part(rest, 0..utf8::LONGEST), |byte| !starts_char(byte)))
}

/// Writes a unit of `SIZE` bytes for each character, none of which may start with a byte above `last_lead`.
/// `BIG` is for big-endian.
#[inline(never)]
fn encode_blocks<'t, const SIZE: usize, const BIG: bool>(
    last_lead: u8,
    handler: Handler,
    mut text: &'t [u8],
    out: &mut Sink,
) -> &'t [u8] {
    let spell = |low: u8, high: u8| -> [u8; SIZE] {
        from_fn(|index| *[low, high].get(if BIG { SIZE - 1 - index } else { index }).unwrap_or(&0))
    };
    let ignores = handler == Handler::Ignore;
    let is_lenient = SIZE == 1 && (ignores || handler == Handler::Replace);
    while let Some(window) = text.first_chunk::<{ BLOCK + 2 }>() {
        if window[..BLOCK].iter().fold(0, |all, byte| all | byte).is_ascii() {
            out.put(from_fn::<_, BLOCK, _>(|at| spell(window[at], 0)).as_flattened());
            text = &text[BLOCK..];
            continue;
        }
        let [leads, seconds, thirds] = [0, 1, 2].map(|skip| *window[skip..].first_chunk().unwrap_or(&[0; BLOCK]));
        let is_refused = |at: usize| (leads[at] > last_lead) | (leads[at] == SURROGATE_LEAD) & (seconds[at] >= 0xA0);
        if !is_lenient && any_in_block(is_refused) {
            break;
        }
        // What each position becomes, if it starts a character.
        let [mut lows, mut highs, mut counts] = [[0; BLOCK]; 3];
        for at in 0..BLOCK {
            let (lead, second, third) = (leads[at], seconds[at] & 0x3F, thirds[at] & 0x3F);
            let (has_two, has_three) = (mask(lead >= 0xC0), mask(SIZE > 1 && lead >= 0xE0));
            let low = choose(has_three, second << 6 | third, lead << 6 | second);
            let high = choose(has_three, lead << 4 | second >> 2, lead >> 2 & 7);
            let refused = mask(SIZE == 1 && lead > last_lead);
            lows[at] = choose(refused, b'?', choose(has_two, low, lead));
            highs[at] = high & has_two;
            counts[at] = mask(starts_char(lead)) & !(refused & mask(ignores)) & 1;
        }
        out.put_up_to::<{ 4 * BLOCK }>(|place| {
            let (units, mut count) = (place.as_chunks_mut::<SIZE>().0, 0);
            for at in 0..BLOCK {
                units[count % BLOCK] = spell(lows[at], highs[at]);
                count += usize::from(counts[at]);
            }
            count * SIZE
        });
        text = &text[BLOCK..];
    }
    text
}

pub fn decode<'t>(codec: Codec, handler: Handler, bytes: &'t [u8], out: &mut Sink) -> &'t [u8] {
    let is_big_endian = codec.has(BIG_ENDIAN);
    let of_byte = |[byte]: [u8; 1]| u32::from(byte);
    match codec.form() {
        UTF8 => decode_utf8(handler, bytes, out),
        ASCII => decode_blocks(of_byte, 0x7F, handler, bytes, out),
        LATIN1 => decode_blocks(of_byte, 0xFF, handler, bytes, out),
        UTF16 if is_big_endian => decode_blocks(|unit| u16::from_be_bytes(unit).into(), 0xFFFF, handler, bytes, out),
        UTF16 => decode_blocks(|unit| u16::from_le_bytes(unit).into(), 0xFFFF, handler, bytes, out),
        UTF32 if is_big_endian => decode_blocks(u32::from_be_bytes, 0xFFFF, handler, bytes, out),
        UTF32 => decode_blocks(u32::from_le_bytes, 0xFFFF, handler, bytes, out),
        _ => bytes,
    }
}

/// Writes a character for each unit of `SIZE` bytes, none of which may be above `most`.
#[inline(always)]
fn decode_blocks<'t, const SIZE: usize>(
    read: impl Fn([u8; SIZE]) -> u32,
    most: u32,
    handler: Handler,
    mut bytes: &'t [u8],
    out: &mut Sink,
) -> &'t [u8] {
    let ignores = handler == Handler::Ignore;
    let is_lenient = SIZE == 1 && (ignores || handler == Handler::Replace);
    while let Some(units) = bytes.as_chunks().0.first_chunk::<BLOCK>() {
        if units.iter().fold(0, |all, &unit| all | read(unit)) < 0x80 {
            out.put(&from_fn::<u8, BLOCK, _>(|at| read(units[at]) as u8));
            bytes = &bytes[BLOCK * SIZE..];
            continue;
        }
        if !is_lenient && any_in_block(|at| (read(units[at]) > most) | utf8::is_surrogate(read(units[at]))) {
            break;
        }
        // The three bytes that each character may have, and how many it does.
        let [mut firsts, mut seconds, mut thirds, mut lengths] = [[0; BLOCK]; 4];
        for at in 0..BLOCK {
            let (unit, [low, high, ..]) = (read(units[at]), read(units[at]).to_le_bytes());
            let refused = mask(SIZE == 1 && unit > most);
            // The replacement character is U+FFFD.
            let (low, high) = if SIZE == 1 { (choose(refused, 0xFD, low), refused) } else { (low, high) };
            let (has_two, has_three) = (mask(high | low & 0x80 != 0), mask(high >= 8));
            let (last, middle) = (0x80 | low & 0x3F, 0x80 | (high << 2 | low >> 6) & 0x3F);
            firsts[at] = choose(has_two, choose(has_three, 0xE0 | high >> 4, 0x40 | middle), low);
            (seconds[at], thirds[at]) = (choose(has_three, middle, last), last);
            lengths[at] = (1 + (has_two & 1) + (has_three & 1)) & !(refused & mask(ignores));
        }
        let spellings = from_fn::<_, BLOCK, _>(|at| u32::from_le_bytes([firsts[at], seconds[at], thirds[at], 0]));
        out.put_up_to::<{ 4 * BLOCK + 4 }>(|place| {
            (0..BLOCK).fold(0, |len, at| {
                // The remainder changes nothing, but shows the compiler that there is room.
                place[len % (4 * BLOCK)..][..4].copy_from_slice(&spellings[at].to_le_bytes());
                len + usize::from(lengths[at])
            })
        });
        bytes = &bytes[BLOCK * SIZE..];
    }
    bytes
}

/// Copies what is valid.
fn decode_utf8<'t>(handler: Handler, mut bytes: &'t [u8], out: &mut Sink) -> &'t [u8] {
    // This reads to the end, which is done only once if the first error is the last.
    let is_valid = handler == Handler::Strict && utf8::is_valid(bytes);
    while !is_valid && let Err(bad) = utf8::validate(bytes) {
        out.put(part(bytes, 0..bad.start));
        match handler {
            Handler::Ignore => {}
            Handler::Replace => out.put_char(char::REPLACEMENT_CHARACTER.into()),
            Handler::SurrogateEscape => {
                part(bytes, bad.start..bad.end).iter().for_each(|&byte| out.put_char(ESCAPED_BYTES + u32::from(byte)));
            }
            _ => return tail(bytes, bad.start),
        }
        bytes = tail(bytes, bad.end);
    }
    out.put(bytes);
    &[]
}
