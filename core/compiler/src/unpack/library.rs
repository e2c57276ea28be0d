//! A packed library as it lies in flash, and the range decoder that reads it.
//!
//! The model is a tree, in which each byte of a context leads one step down. A node lists the symbols that are
//! common there, each with its chance in 256 if none before it was the one. Any other is left to the node above.
//!
//! ```text
//!   model:   | a link for each field | node ... |
//!   node:    | children: 8 | symbols: 8 | each child's byte of context | a link to each | symbol ... |
//!   link:    | 0 | offset in the model: 15 |    or the symbol of a child that has nothing else, if its chance is odd
//!   symbol:  | chance: 8 | symbol: 8 |
//! ```

use anthill_macros::together;

use super::{Archive, Numbers, symbol_limit};

pub const DEPTH_BITS: u32 = 3;
pub const TEXTS_PER_MARK: usize = 32;
/// The decoder takes in bytes until its range is this large.
pub const SMALLEST_RANGE: u32 = 1 << 16;

pub struct Library<'a> {
    pub model: &'a [u8],
    /// The texts, and then the functions. Each is coded on its own, and is followed by imagined zeros.
    pub records: &'a [u8],
    pub text_lengths: &'a [u8],
    /// Where every so many texts start.
    pub text_marks: &'a [u16],
    /// For each function, its length and then `DEPTH_BITS` of depth.
    pub functions: &'a [u16],
    pub modules: &'a [ModuleStart],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ModuleStart {
    pub function: u16,
    pub own_texts: u16,
    /// In `records`.
    pub offset: u32,
}

impl Library<'_> {
    #[inline(never)]
    fn module_of(&self, function: usize) -> &ModuleStart {
        &self.modules[self.modules.partition_point(|module| usize::from(module.function) <= function) - 1]
    }

    #[inline(never)]
    fn decoder(&self, start: usize, length: usize) -> Decoder<'_> {
        Decoder { model: self.model, bytes: self.records[start..start + length].iter(), range: 1, code: 0 }
    }
}

impl Archive for Library<'_> {
    fn function(&self, function: usize) -> impl Numbers {
        let module = self.module_of(function);
        let (mut start, mut length) = (module.offset as usize, 0);
        for entry in &self.functions[module.function.into()..function + 1] {
            (start, length) = (start + length, usize::from(entry >> DEPTH_BITS));
        }
        self.decoder(start, length)
    }

    fn depth(&self, function: usize) -> usize {
        self.functions.get(function).map_or(0, |&entry| usize::from(entry) % (1 << DEPTH_BITS))
    }

    fn text(&self, text: usize) -> impl Numbers {
        let (mut start, mut length) = (self.text_marks[text / TEXTS_PER_MARK].into(), 0);
        for &next in &self.text_lengths[text - text % TEXTS_PER_MARK..text + 1] {
            (start, length) = (start + length, next.into());
        }
        self.decoder(start, length)
    }

    fn own_texts(&self, function: usize) -> usize {
        self.module_of(function).own_texts.into()
    }
}

struct Decoder<'a> {
    range: u32,
    code: u32,
    bytes: core::slice::Iter<'a, u8>,
    model: &'a [u8],
}

impl<'a> Decoder<'a> {
    /// Out of line, which leaves `choose` the registers that it needs.
    #[together(unpacking)]
    fn refill(&mut self) {
        while self.range < SMALLEST_RANGE {
            self.code = self.code << 8 | u32::from(self.bytes.next().copied().unwrap_or(0));
            self.range <<= 8;
        }
    }

    /// The first of these symbols to come true, each after its chance in 256.
    #[together(unpacking)]
    fn choose(&mut self, mut symbols: &'a [u8]) -> Option<&'a u8> {
        let (mut range, mut code, mut chosen) = (self.range, self.code, None);
        while let [chance, symbol, others @ ..] = symbols {
            if range < SMALLEST_RANGE {
                (self.range, self.code) = (range, code);
                self.refill();
                (range, code) = (self.range, self.code);
            }
            let width = (range >> 8) * u32::from(*chance);
            if code < width {
                (range, chosen) = (width, Some(symbol));
                break;
            }
            (range, code, symbols) = (range - width, code - width, others);
        }
        (self.range, self.code) = (range, code);
        chosen
    }

    /// Follows the context down the model as far as it leads, and tries the nodes on the way back.
    #[inline(always)]
    fn symbol(&mut self, mut context: u32) -> Option<&'a u8> {
        let (model, mut path, mut depth) = (self.model, [0; 4], 0);
        let mut link = 2 * usize::from(context as u8);
        loop {
            let pair: &[u8; 2] = model.get(link..link + 2)?.first_chunk()?;
            if pair[0] & 1 != 0 {
                if let found @ Some(_) = self.choose(pair) {
                    return found;
                }
                break;
            }
            let node = usize::from(u16::from_le_bytes(*pair) >> 1);
            *path.get_mut(depth)? = node as u16;
            (depth, context) = (depth + 1, context >> 8);
            let links = node + 2 + usize::from(*model.get(node)?);
            let Some(child) = model.get(node + 2..links)?.iter().position(|&key| key == context as u8) else { break };
            link = links + 2 * child;
        }
        loop {
            depth = depth.wrapping_sub(1);
            let node = usize::from(*path.get(depth)?);
            let &[children, symbols] = model.get(node..node + 2)?.first_chunk()?;
            let start = node + 2 + 3 * usize::from(children);
            if let found @ Some(_) = self.choose(model.get(start..start + 2 * usize::from(symbols))?) {
                return found;
            }
        }
    }
}

impl Numbers for Decoder<'_> {
    #[together(unpacking)]
    fn next(&mut self, context: u32) -> u32 {
        let (symbol, limit) = (self.symbol(context).map_or(0, |&symbol| u32::from(symbol)), symbol_limit(context));
        let Some(size) = symbol.checked_sub(limit) else { return symbol };
        let mut number = 2 | size & 1;
        for _ in 0..size / 2 + 1 {
            number = number << 1 | u32::from(self.choose(&[128, 1]).is_some());
        }
        number - 4 + limit
    }
}
