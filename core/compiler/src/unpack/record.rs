//! The numbers that make up a packed function.
//!
//! ```text
//!   function:     summary, name, qualified name if it is irregular, first line, parameters, captures,
//!                 locals, temporaries, instructions, handlers, constants and globals not yet met
//!   instruction:  step in lines, opcode, operands, distance
//!   constant:     a `Form`, and what that says follows
//! ```
//!
//! A constant or a global is spelt out where an operand first refers to it, since the opcode hints at what it is.
//! Only parameters keep their names.

use super::{Archive, Extent, Field, Numbers};
use crate::generator::Function;
use crate::image::{CodeFlags, MICROPYTHON_BIT, PACKED};
use crate::isa::{Op, Operand, REGISTER_SCALE, WORD};
use crate::memory::{Output, Scratch};
use crate::pool::Pool;
use crate::word::{Word, class, tag, unzigzag, zigzag};

/// How a constant is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Form {
    /// The first four are the classes of entry. Each byte follows, plus one, and then a zero.
    Name,
    Str,
    Bytes,
    Tagged,
    /// The number of a text.
    SharedText,
    /// The same, counted from the module's own texts.
    OwnText,
    /// The name of the last function met.
    InnerName,
    /// The next function inside this one.
    Inner,
    /// A `Word` that is no entry.
    Immediate,
    /// A tag, a count and that many constants.
    Collection,
}

const _: () = assert!(Form::Name as u8 == class::NAME && Form::Tagged as u8 == class::TAGGED);

/// What making a function needs to know of its code.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub flags: CodeFlags,
    /// Positional, positional-only and keyword-only.
    pub parameter_counts: [u16; 3],
    pub captures: u16,
    pub constants: u32,
}

impl Summary {
    pub fn of(archive: &impl Archive, function: usize) -> Summary {
        Summary::read(&mut archive.function(function))
    }

    #[inline(never)]
    fn read(numbers: &mut impl Numbers) -> Summary {
        let mut read = [0; 6];
        for index in 0..read.len() {
            read[index] = numbers.next(context(Field::Summary, index as u32, read[0].into(), 0)) as u16;
        }
        let [flags, positional, positional_only, keyword_only, captures, constants] = read;
        let parameter_counts = [positional, positional_only, keyword_only];
        Summary { flags: CodeFlags(flags), parameter_counts, captures, constants: constants.into() }
    }

    /// How many parameters have a name.
    pub fn named_parameters(&self) -> u32 {
        let has = |flag| u32::from(self.flags.contains(flag));
        let [positional, _, keyword_only] = self.parameter_counts;
        u32::from(positional + keyword_only) + has(CodeFlags::VAR_POSITIONAL) + has(CodeFlags::VAR_KEYWORDS)
            - has(CodeFlags::NAMESPACE)
    }
}

/// A local is an even number. A temporary is an odd one, counted from the last, since they form a stack.
pub struct Registers {
    locals: u32,
    last: u32,
    /// The first temporary of the last line that had any.
    first_of_line: u32,
    is_line_fresh: bool,
}

impl Registers {
    pub fn new(locals: u32) -> Registers {
        Registers { locals, last: locals, first_of_line: locals, is_line_fresh: true }
    }

    pub fn start_line(&mut self) {
        (self.last, self.is_line_fresh) = (self.first_of_line, true);
    }

    pub fn encode(&mut self, register: u32) -> u32 {
        let number = match register < self.locals {
            true => register << 1,
            false => zigzag(register.wrapping_sub(self.last) as i32) << 1 | 1,
        };
        self.decode(number);
        number
    }

    fn decode(&mut self, number: u32) -> u32 {
        if number & 1 == 0 {
            return number >> 1;
        }
        self.last = self.last.wrapping_add_signed(unzigzag(number >> 1));
        if core::mem::take(&mut self.is_line_fresh) {
            self.first_of_line = self.last;
        }
        self.last
    }
}

/// The operands as they are packed, those that are read before the one that is written: each kind and its place.
pub fn operand_order(op: Op) -> [(Operand, u32); 3] {
    let [a, b, c] = if op == Op::Wide { [Operand::Number; 3] } else { op.format().operands };
    [(b, 1), (c, 2), (a, 0)]
}

#[inline(always)]
fn context(field: Field, first: u32, second: u32, third: u32) -> u32 {
    u32::from_le_bytes([field as u8, first as u8, second as u8, third as u8])
}

/// What a constant or a fact is for. It is a context, in the place of an opcode.
#[derive(Clone, Copy)]
enum Use {
    Name = 240,
    QualifiedName,
    FirstLine,
    Parameter,
    Capture,
    Locals,
    Temporaries,
    Leftover,
    Item,
    Text,
    NewLine,
}

const _: () = assert!(Op::ALL.len() <= Use::Name as usize);

struct Expander<'a, A> {
    archive: &'a A,
    function: &'a mut Function<'a>,
    pool: &'a mut Pool<'a>,
    own_texts: usize,
    /// The last function met, at first this one, and the depth of those inside it.
    inner: usize,
    inner_depth: usize,
}

pub fn expand<'a>(
    archive: &'a impl Archive,
    number: usize,
    extent: Extent,
    scratch: &'a Scratch<'a>,
    output: Output<'a>,
) -> Option<usize> {
    let (function, pool) = (Function::create(scratch)?, scratch.keep(|| Pool::new(scratch, output))?);
    let (own_texts, inner_depth) = (archive.own_texts(number), archive.depth(number) + 1);
    let mut expander = Expander { archive, function, pool, own_texts, inner: number, inner_depth };
    let numbers = &mut archive.function(number);
    let summary = expander.identity(number, numbers);
    expander.heading(&summary, numbers);
    if extent == Extent::Whole {
        expander.body(&summary, numbers);
    }
    let Expander { function, pool, .. } = expander;
    let main = function.write_all_but_code(pool).as_entry()? as u32;
    let image = &mut pool.entries.output;
    image.extend_words(&mut function.code);
    let header = main | if summary.flags.contains(CodeFlags::MICROPYTHON) { MICROPYTHON_BIT } else { 0 };
    *image.first_chunk_mut()? = header.to_le_bytes();
    Some(image.len())
}

#[inline(never)]
fn fact(numbers: &mut impl Numbers, purpose: Use, hint: u32) -> u32 {
    numbers.next(context(Field::Fact, purpose as u32, hint, 0))
}

impl<A: Archive> Expander<'_, A> {
    /// Reads as far as the first line. That and the qualified name follow from those of the function around it.
    fn identity(&mut self, number: usize, numbers: &mut impl Numbers) -> Summary {
        let depth = self.archive.depth(number);
        let mut is_local = false;
        if depth > 1
            && let Some(outer) = (0..number).rfind(|&outer| self.archive.depth(outer) < depth)
        {
            is_local = !self.identity(outer, &mut self.archive.function(outer)).flags.contains(CodeFlags::NAMESPACE);
        }
        let summary = Summary::read(numbers);
        let name = self.named(numbers, Use::Name, depth as u32);
        self.function.qualified_name = if fact(numbers, Use::QualifiedName, 0) != 0 {
            self.named(numbers, Use::QualifiedName, 0)
        } else if depth > 1 {
            self.pool.qualify(self.function.qualified_name, is_local, name)
        } else {
            name
        };
        self.function.name = name;
        self.function.first_line += fact(numbers, Use::FirstLine, depth as u32);
        summary
    }

    fn heading(&mut self, summary: &Summary, numbers: &mut impl Numbers) {
        self.function.flags = CodeFlags(summary.flags.0 & !CodeFlags::MICROPYTHON.0);
        self.function.parameter_counts = summary.parameter_counts;
        for register in 0..summary.named_parameters() {
            let name = self.named(numbers, Use::Parameter, 2 * register + u32::from(self.inner_depth > 2));
            self.function.list_parameter(name, fact(numbers, Use::Parameter, 0) != 0);
        }
        for _ in 0..summary.captures {
            let name = self.named(numbers, Use::Capture, summary.captures.into());
            self.function.captures.push(name.0, fact(numbers, Use::Capture, 0));
        }
    }

    fn body(&mut self, summary: &Summary, numbers: &mut impl Numbers) {
        let size = summary.constants;
        let locals = summary.named_parameters() + fact(numbers, Use::Locals, size);
        self.function.most = self.function.most.plus(locals + fact(numbers, Use::Temporaries, size));
        self.function.line = self.function.first_line;
        self.instructions(Registers::new(locals), numbers);
        if summary.flags.contains(CodeFlags::HAS_HANDLERS) {
            for index in 0..4 * numbers.next(context(Field::Handler, 4, 0, 0)) {
                self.function.handlers.push_varint(numbers.next(context(Field::Handler, index % 4, 0, 0)));
            }
        }
        for is_global in [false, true] {
            for _ in 0..fact(numbers, Use::Leftover, 0) {
                self.define(numbers, is_global, Use::Leftover as u32);
            }
        }
    }

    fn instructions(&mut self, mut registers: Registers, numbers: &mut impl Numbers) {
        let (mut last_op, mut op_before, mut last_operand) = (Use::NewLine as u32, self.function.flags.0.into(), 0);
        // A step is one more than its zigzag form. Zero ends the function.
        while let Some(step) = numbers.next(context(Field::Line, last_op, last_operand, op_before)).checked_sub(1) {
            let mut hint = last_op;
            let op = numbers.next(if step == 0 {
                context(Field::Op, last_op, last_operand, op_before)
            } else {
                self.function.note_line(self.function.line.wrapping_add_signed(unzigzag(step)));
                registers.start_line();
                hint = Use::NewLine as u32;
                context(Field::FirstOpOfLine, last_op, step, op_before)
            });
            let (mut word, mut is_first) = (op, true);
            for (kind, place) in operand_order(Op::ALL[op as usize]) {
                if kind == Operand::Unused {
                    continue;
                }
                let (near, far) =
                    if core::mem::take(&mut is_first) { (hint, last_operand) } else { (last_operand, hint) };
                last_operand = numbers.next(context(Field::OperandA, op, near, far) + place);
                let stored = match kind {
                    Operand::Register => registers.decode(last_operand) * REGISTER_SCALE as u32,
                    Operand::Constant | Operand::LongConstant | Operand::Global => {
                        self.index(numbers, kind == Operand::Global, last_operand, op | near << 8 | far << 16)
                    }
                    _ => last_operand,
                };
                word |= stored << (8 + 8 * place);
            }
            self.function.code.push(word);
            if Op::ALL[op as usize].jumps() {
                let distance = unzigzag(numbers.next(context(Field::Distance, op, last_op, 0)));
                self.function.code.push((distance * WORD as i32) as u32);
            }
            (op_before, last_op) = (last_op, op);
        }
    }

    /// The index of a constant or a global, which is given by how far it is from the next new one.
    fn index(&mut self, numbers: &mut impl Numbers, is_global: bool, number: u32, hints: u32) -> u32 {
        let table = if is_global { &self.function.globals } else { &self.function.constants };
        let (count, ahead) = (table.keys().len() as u32, unzigzag(number));
        for _ in 0..ahead + 1 {
            self.define(numbers, is_global, hints);
        }
        count.wrapping_add_signed(ahead)
    }

    fn define(&mut self, numbers: &mut impl Numbers, is_global: bool, hints: u32) {
        let word = self.constant(numbers, hints);
        if is_global { &mut self.function.globals } else { &mut self.function.constants }.push(word.0);
    }

    fn named(&mut self, numbers: &mut impl Numbers, purpose: Use, hint: u32) -> Word {
        self.constant(numbers, purpose as u32 | hint << 8)
    }

    /// `hints` are the last three bytes of a context.
    #[inline(never)]
    fn constant(&mut self, numbers: &mut impl Numbers, hints: u32) -> Word {
        const FORMS: [Form; 6] =
            [Form::SharedText, Form::OwnText, Form::InnerName, Form::Inner, Form::Immediate, Form::Collection];
        let mut read = |field: Field| numbers.next(field as u32 | hints << 8);
        let (form, start) = (read(Field::Form), self.pool.draft.len());
        let text = match FORMS.get((form as usize).wrapping_sub(Form::SharedText as usize)) {
            Some(Form::SharedText) => read(Field::SharedText) as usize,
            Some(Form::OwnText) => self.own_texts + read(Field::OwnText) as usize,
            Some(Form::InnerName) => {
                let numbers = &mut self.archive.function(self.inner);
                Summary::read(numbers);
                return self.named(numbers, Use::Name, self.inner_depth as u32);
            }
            Some(Form::Inner) => {
                self.inner += 1;
                while self.archive.depth(self.inner) > self.inner_depth {
                    self.inner += 1;
                }
                return self.pool.number(tag::PACKED_CODE, (self.inner as u32 | PACKED).into());
            }
            Some(Form::Immediate) => return Word(read(Field::Integer)),
            Some(_) => {
                self.pool.draft.push(fact(numbers, Use::Item, 0) as u8);
                for _ in 0..fact(numbers, Use::Item, 1) {
                    let item = self.named(numbers, Use::Item, hints);
                    self.pool.draft.push_varint(item.0);
                }
                return self.pool.finish(class::TAGGED, start);
            }
            None => {
                let mut recent = form + 1;
                while let next @ 1.. = numbers.next(Field::Byte as u32 | recent << 8) {
                    self.pool.draft.push((next - 1) as u8);
                    recent = recent << 8 | next & 0xff;
                }
                return self.pool.finish(form as u8, start);
            }
        };
        self.named(&mut self.archive.text(text), Use::Text, 0)
    }
}
