//! Reading: fill the window until it holds the whole result, then copy that out.

use super::framing::{Newline, Units};
use super::raw::{CHUNK, RawFile};
use super::stream::{BEFORE_MARK, IN_MEMORY, IS_TEXT, READS, SAW_FEED, Stream};
use super::text;
use crate::features::HAS_OS;
use crate::prelude::*;
use crate::text::{part, tail};
use crate::types::buffer::{Buffer, BufferMut};
use crate::types::bytearray::ByteArray;

/// How much is read ahead.
const READ_AHEAD: usize = if HAS_OS { 8192 } else { CHUNK };

/// What ends a read before its limit does, besides the end of the stream.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    Full,
    LineEnd,
    /// It takes what has come, and asks for more at most once.
    Any,
}

/// A search for the end of a read, which goes on from where it was whenever more bytes have come.
struct Search {
    length: usize,
    /// How many more characters or bytes may be taken. `usize::MAX` is no limit.
    left: usize,
    until: Until,
    newline: Newline,
    units: Units,
    skips_errors: bool,
    /// Whether a line has a CR in it.
    has_return: bool,
}

impl Search {
    /// Returns whether the end has been found.
    fn advance(&mut self, unread: &[u8], is_last: bool) -> bool {
        let is_line = self.until == Until::LineEnd;
        while self.left > 0 {
            let mut rest = tail(unread, self.length);
            if self.units == Units::BYTES && self.newline == Newline::FEED
                || self.left == usize::MAX && (self.units.size() == 1 || !is_line)
            {
                let within = part(rest, 0..self.left);
                let plain = if is_line { self.newline.first_candidate(within) } else { within.len() };
                self.take(plain, plain);
                if self.left == 0 {
                    break;
                }
                rest = tail(rest, plain);
            }
            if rest.is_empty() {
                return is_last || self.until == Until::Any && self.length > 0;
            }
            let size = self.units.size();
            let (first, second) = (self.units.ascii_at(rest, 0), self.units.ascii_at(rest, size));
            let (mut length, mut count) = self.units.character(rest, self.skips_errors);
            self.has_return |= first == b'\r';
            let may_pair = first == b'\r' && self.newline.pairs_return();
            if rest.len() < length + size * usize::from(may_pair) && !is_last {
                return false;
            }
            let is_pair = may_pair && second == b'\n' && (self.newline == Newline::UNIVERSAL || self.left > 1);
            if is_pair {
                (length, count) = (2 * size, if self.newline == Newline::UNIVERSAL { 1 } else { 2 });
            }
            self.take(length.min(rest.len()), count);
            if is_line && (is_pair || self.newline.ends_at(first)) {
                break;
            }
        }
        true
    }

    #[inline(always)]
    fn take(&mut self, length: usize, count: usize) {
        self.length += length;
        if self.left != usize::MAX {
            self.left -= count;
        }
    }
}

impl Handle<'_, Stream> {
    /// Reads up to `limit` characters or bytes.
    #[inline(never)]
    pub(super) fn read<'s>(self, limit: usize, until: Until, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let holder = self.ready(READS, vm)?;
        if self.view(vm).has(BEFORE_MARK) {
            text::pass_mark(self, holder, false, vm)?;
        }
        let this = self.view(vm);
        let is_text = this.has(IS_TEXT);
        let (newline, units) = if is_text {
            (Newline(this.newline.get()), Units(this.units.get()))
        } else {
            (Newline::FEED, Units::BYTES)
        };
        let skips_errors = this.errors.view().is_some_and(|errors| errors.bytes() == b"ignore");
        let (mut search, mut is_last) =
            (Search { length: 0, left: limit, until, newline, units, skips_errors, has_return: false }, false);
        while !search.advance(holder.view(vm).unread(), is_last) {
            let wanted = if until == Until::Full { search.left } else { 0 };
            is_last = !holder.fill(wanted, vm)?;
        }
        let (window, start) = (vm.load(&holder.view(vm).window), holder.view(vm).position.get());
        let range = start..start + search.length;
        let result = match is_text {
            true => {
                let text = text::decode(self, Buffer(window), range.clone(), vm)?;
                let this = self.view(vm);
                // Most lines need no second look.
                let is_plain = until == Until::LineEnd && !search.has_return && this.has(SAW_FEED);
                if is_plain || this.has(IN_MEMORY) { text } else { text::take_line_ends(self, text, vm)? }.any()
            }
            false
                if start == 0
                    && window.get(vm).view_exact::<Bytes>().is_some_and(|all| all.bytes().len() == range.end) =>
            {
                window
            }
            false => Buffer(window).copy_part(range.clone(), vm)?.any(),
        };
        let holder = holder.view(vm);
        holder.position.set(range.end);
        if range.end > READ_AHEAD && until != Until::Any && !holder.has(IN_MEMORY) && holder.unread().is_empty() {
            holder.empty_window();
        }
        Ok(result)
    }

    /// Fills the start of a buffer, if the window has enough for that, or gets it from one read of a file.
    pub(super) fn copy_out(self, into: BufferMut, length: usize, vm: &mut Vm) -> Result<bool> {
        let holder = self.ready(READS, vm)?;
        let is_on_file = holder.view(vm).below.get().view_exact::<RawFile>().is_some();
        if !HAS_OS && is_on_file && holder.view(vm).unread().is_empty() && length <= CHUNK {
            holder.fill(length, vm)?;
        }
        let (has_enough, start) = (holder.view(vm).unread().len() >= length, holder.view(vm).position.get());
        if has_enough {
            into.write(0..length, Buffer(vm.load(&holder.view(vm).window)), start, vm);
            holder.view(vm).position.set(start + length);
        }
        Ok(has_enough)
    }

    /// Adds to a holder's window, and returns whether there was anything to add. `usize::MAX` wants all that there is.
    #[inline(never)]
    pub(super) fn fill(self, wanted: usize, vm: &mut Vm) -> Result<bool> {
        vm.poll()?;
        vm.check_stack("")?;
        vm.scope(|vm| {
            let Some(data) = self.fetch(wanted.max(READ_AHEAD), vm)?.unless_none() else { return Ok(false) };
            let (data, this) = (data.buffer(vm)?, self.view(vm));
            if data.len(vm) == 0 {
                return Ok(false);
            }
            if this.unread().is_empty() {
                let data = data.to_bytes(vm)?;
                self.view(vm).window.set(data.any());
                self.view(vm).position.set(0);
                return Ok(true);
            }
            let (window, start) = (vm.load(&this.window), this.position.get());
            let window = match window.cast::<ByteArray>().filter(|_| start == 0) {
                Some(window) => window,
                None => Buffer(window).copy_part(start..usize::MAX, vm).and_then(|rest| vm.new_bytearray(rest))?,
            };
            let end = window.view(vm).length.get();
            window.replace(end..end, data, vm)?;
            self.view(vm).window.set(window.any());
            self.view(vm).position.set(0);
            Ok(true)
        })
    }

    fn fetch<'s>(self, wanted: usize, vm: &mut Vm<'s>) -> Result<Handle<'s>> {
        let Some(below) = vm.root_field(&self.view(vm).below) else { return Ok(Handle::NONE) };
        if let Some(raw) = below.cast::<RawFile>().filter(|_| below.is_exactly(RawFile::native())) {
            return Ok(raw.read(wanted, vm)?.any());
        }
        // `read1` does not wait for a whole buffer, but only a buffered stream has a real one.
        let eager = if wanted == usize::MAX { None } else { below.find_named("read1", vm)? };
        let size = vm.new_int(if wanted == usize::MAX { -1 } else { wanted.min(16 * READ_AHEAD) as i64 })?;
        match eager.map_or_else(|| below.find_named("read", vm), |read| Ok(Some(read)))? {
            Some(read) => read.call(&[size], vm),
            None => vm.import_member("_streams", "read")?.call(&[below, size], vm),
        }
    }
}
