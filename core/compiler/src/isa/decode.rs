//! Reading any instruction, for `dis` and the packer. The VM has quicker ways.

use super::{Format, Op, Operand, REGISTER_SCALE, WORD};

/// An instruction with its operands at full width and unscaled. A 16-bit operand is in `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    pub a: u32,
    pub b: u32,
    pub c: u32,
}

/// An instruction as found in code. Offsets are in bytes from where it starts, `Wide` word included.
#[derive(Clone, Copy, Debug)]
pub struct Decoded {
    pub instruction: Instruction,
    pub length: usize,
    pub target: Option<isize>,
}

impl Instruction {
    /// Reads the instruction that starts at `word(0)`.
    #[inline(always)]
    pub fn decode(word: impl Fn(usize) -> u32) -> Decoded {
        let prefixed = word(0) as u8 == Op::Wide as u8;
        let (at, high) = if prefixed { (1, word(0)) } else { (0, 0) };
        let low = word(at);
        let op = Op::ALL[low as u8 as usize];
        let Format { operands: [kind_a, kind_b, kind_c], jumps } = op.format();
        let operand = |shift: u32, kind: Operand| {
            let stored = low >> shift & 0xff | (high >> shift & 0xff) << 8;
            if kind == Operand::Register { stored / REGISTER_SCALE as u32 } else { stored }
        };
        let b = if kind_b.is_long() { low >> 16 | high & 0xffff_0000 } else { operand(16, kind_b) };
        let c = if kind_b.is_long() { 0 } else { operand(24, kind_c) };
        Decoded {
            instruction: Instruction { op, a: operand(8, kind_a), b, c },
            length: (at + 1 + usize::from(jumps)) * WORD,
            target: jumps.then(|| word(at + 1) as i32 as isize + (at * WORD) as isize),
        }
    }
}
