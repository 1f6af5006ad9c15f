//! The three standard streams. Nothing is buffered, and there are no other files.

use super::{Call, NULL, Reply, Table, pointer};
use crate::fault::{self, Result, Stop, fault, unsupported};
use crate::memory::{Kind, Object, State};
use crate::{Cell, Machine};

const EOF: i64 = -1;
const INPUT: u64 = 0;
const OUTPUT: u64 = 1;

#[derive(Clone, Default)]
pub(super) struct Streams {
    pub input: Vec<u8>,
    pub position: usize,
    pub is_closed: bool,
    /// Whether a read has met the end.
    pub met_end: bool,
    /// Standard output and standard error.
    output: [Vec<u8>; 2],
    /// The `FILE` of each descriptor, if the module can name it.
    files: [Cell; 3],
}

pub(super) const TABLE: Table = &[
    ("putchar putchar_unlocked", "i:i", |m, c| m.write(OUTPUT, &[c.byte(0)]).and(c.number(c.byte(0)))),
    ("fputc putc putc_unlocked _IO_putc", "i:ip", |m, c| {
        m.write(m.descriptor(c.cell(1))?, &[c.byte(0)]).and(c.number(c.byte(0)))
    }),
    ("puts", "i:p", |m, c| {
        let line = [m.read_string(c.cell(0))?, vec![b'\n']].concat();
        m.write(OUTPUT, &line).and(c.count(line.len()))
    }),
    ("fputs", "i:pp", |m, c| {
        let string = m.read_string(c.cell(0))?;
        m.write(m.descriptor(c.cell(1))?, &string).and(c.number(1))
    }),
    ("fwrite", "i:piip", |m, c| {
        let bytes = m.read_bytes(c.cell(0), c.size(1).saturating_mul(c.size(2)))?.to_vec();
        m.write(m.descriptor(c.cell(3))?, &bytes).and(c.number(if bytes.is_empty() { 0 } else { c.size(2) }))
    }),
    ("write", "i:ipi", |m, c| {
        let bytes = m.read_bytes(c.cell(1), c.size(2))?.to_vec();
        m.write(c.size(0), &bytes).and(c.count(bytes.len()))
    }),
    ("fflush setvbuf setbuf ferror", "i:p", |_, c| c.number(0)),
    ("printf", "i:p.", |m, c| m.print(c, OUTPUT, 0, false)),
    ("vprintf", "i:pp", |m, c| m.print(c, OUTPUT, 0, true)),
    ("fprintf", "i:pp.", |m, c| m.print(c, m.descriptor(c.cell(0))?, 1, false)),
    ("vfprintf", "i:ppp", |m, c| m.print(c, m.descriptor(c.cell(0))?, 1, true)),
    ("dprintf", "i:ip.", |m, c| m.print(c, c.size(0), 1, false)),
    ("__printf_chk", "i:ip.", |m, c| m.print(c, OUTPUT, 1, false)),
    ("__fprintf_chk", "i:pip.", |m, c| m.print(c, m.descriptor(c.cell(0))?, 2, false)),
    ("sprintf", "i:pp.", |m, c| m.print_to_memory(c, u64::MAX, 1, false)),
    ("vsprintf", "i:ppp", |m, c| m.print_to_memory(c, u64::MAX, 1, true)),
    ("snprintf", "i:pip.", |m, c| m.print_to_memory(c, c.size(1), 2, false)),
    ("vsnprintf", "i:pipp", |m, c| m.print_to_memory(c, c.size(1), 2, true)),
    ("getchar getchar_unlocked", "i:", |m, c| m.read_character(c, INPUT)),
    ("fgetc getc getc_unlocked _IO_getc", "i:p", |m, c| m.read_character(c, m.descriptor(c.cell(0))?)),
    ("ungetc", "i:ip", |m, c| {
        if c.int(0) == EOF || m.descriptor(c.cell(1))? != INPUT {
            return c.number(EOF);
        }
        let streams = &mut m.library.streams;
        match streams.position.checked_sub(1) {
            Some(before) => (streams.input[before], streams.position) = (c.byte(0), before),
            None => streams.input.insert(0, c.byte(0)),
        }
        streams.met_end = false;
        c.number(c.byte(0))
    }),
    ("fgets", "p:pip", |m, c| {
        let line = m.read(m.descriptor(c.cell(2))?, (c.int(1).max(1) - 1) as u64, Some(b'\n'))?;
        if line.is_empty() && c.int(1) != 1 {
            pointer(NULL)
        } else {
            m.write_string(c.cell(0), &line).and(pointer(c.cell(0)))
        }
    }),
    ("fread", "i:piip", |m, c| {
        let bytes = m.read(m.descriptor(c.cell(3))?, c.size(1).saturating_mul(c.size(2)), None)?;
        m.write_bytes(c.cell(0), &bytes).and(c.number(bytes.len() as u64 / c.size(1).max(1)))
    }),
    // It gives a line at a time, as a terminal does, so that the result does not depend on how the input arrives.
    ("read", "i:ipi", |m, c| {
        let bytes = m.read(c.size(0), c.size(2), Some(b'\n'))?;
        m.write_bytes(c.cell(1), &bytes).and(c.count(bytes.len()))
    }),
    ("feof", "i:p", |m, c| c.number(m.descriptor(c.cell(0))? == INPUT && m.library.streams.met_end)),
    ("scanf", "i:p.", |m, c| m.scan_input(c, 0)),
    ("fscanf", "i:pp.", |m, c| if m.descriptor(c.cell(0))? == INPUT { m.scan_input(c, 1) } else { c.number(EOF) }),
    ("sscanf", "i:pp.", |m, c| m.scan_string(c)),
    ("__acrt_iob_func", "p:i", |m, c| m.file(c.size(0).min(2) as u8).and_then(pointer)),
];

impl Machine<'_> {
    /// Adds to standard input.
    pub fn give_input(&mut self, bytes: &[u8]) {
        self.library.streams.input.extend(bytes);
    }

    /// Says that standard input has no more.
    pub fn close_input(&mut self) {
        self.library.streams.is_closed = true;
    }

    /// All that has been written to standard output.
    pub fn stdout(&self) -> &[u8] {
        &self.library.streams.output[0]
    }

    pub fn stderr(&self) -> &[u8] {
        &self.library.streams.output[1]
    }

    /// Gives a value to `stdout` and the library's other variables, where the module declares them.
    pub(crate) fn provide_variables(&mut self) -> Result<()> {
        let (module, pointer_width) = (self.module, self.pointer_form().lane.width);
        for (id, global) in module.globals.iter().filter(|(_, it)| it.variable().is_some() && it.is_declaration()) {
            let (width, value) = match module.name_bytes(global.name) {
                b"stdin" | b"__stdinp" => (pointer_width, self.file(0)?),
                b"stdout" | b"__stdoutp" => (pointer_width, self.file(1)?),
                b"stderr" | b"__stderrp" => (pointer_width, self.file(2)?),
                b"__libc_single_threaded" => (8, Cell::new(1)),
                _ => continue,
            };
            let holder = self.memory.global(id).pointer();
            let object = &mut self.memory[holder.mark];
            // Globals that are only declared are aligned to eight bytes, so there is that much room.
            object.size = width.div_ceil(8).into();
            object.bytes.reset(object.size as usize);
            object.set_state(State::Live);
            self.write_word(holder, width, value)?;
        }
        Ok(())
    }

    fn file(&mut self, descriptor: u8) -> Result<Cell> {
        if self.library.streams.files[usize::from(descriptor)] == NULL {
            let file = self.allocate(Kind::Stream(descriptor), 0, 8)?;
            self.memory[file.mark].set_state(State::Opaque);
            self.library.streams.files[usize::from(descriptor)] = file;
        }
        Ok(self.library.streams.files[usize::from(descriptor)])
    }

    fn descriptor(&self, file: Cell) -> Result<u64> {
        match self.memory.target(file) {
            Some(&Object { kind: Kind::Stream(descriptor), .. }) => Ok(descriptor.into()),
            Some(object) if object.state == State::Opaque => Err(unsupported("a `FILE` that is not a standard stream")),
            _ => {
                Err(fault(&fault::BAD_CALL, "this pointer is not a `FILE`")
                    .note("`@stdout` holds one, and must be loaded"))
            }
        }
    }

    pub(super) fn check_output(&self, bytes: u64) -> Result<()> {
        if bytes <= self.limits.output {
            return Ok(());
        }
        Err(fault(&fault::LIMIT, format!("the run reached its limit of {} bytes of output", self.limits.output)))
    }

    fn write(&mut self, descriptor: u64, bytes: &[u8]) -> Result<()> {
        self.admit_output()?;
        let written = (self.stdout().len() + self.stderr().len()) as u64;
        let room = self.limits.output.saturating_sub(written).min(bytes.len() as u64);
        let stream =
            self.library.streams.output.get_mut(descriptor.wrapping_sub(1) as usize).filter(|_| descriptor < 3);
        stream
            .ok_or_else(|| unsupported(format_args!("a write to descriptor {descriptor}")))?
            .extend(&bytes[..room as usize]);
        self.check_output(written + bytes.len() as u64)
    }

    /// `limit` bytes, or fewer if the input ends or one of them is `last`.
    fn read(&mut self, descriptor: u64, limit: u64, last: Option<u8>) -> Result<Vec<u8>> {
        if descriptor != INPUT {
            return Err(unsupported(format_args!("a read of descriptor {descriptor}")));
        }
        let streams = &mut self.library.streams;
        let rest = &streams.input[streams.position..];
        let rest = &rest[..limit.min(rest.len() as u64) as usize];
        let line = rest.iter().position(|&byte| Some(byte) == last).map(|end| &rest[..=end]);
        if line.is_none() && (rest.len() as u64) < limit {
            streams.met_end = streams.is_closed.then_some(true).ok_or(Stop::NeedsInput)?;
        }
        let bytes = line.unwrap_or(rest).to_vec();
        streams.position += bytes.len();
        Ok(bytes)
    }

    fn read_character(&mut self, call: &Call<'_>, descriptor: u64) -> Result<Reply> {
        call.number(self.read(descriptor, 1, None)?.first().map_or(EOF, |&byte| byte.into()))
    }

    fn print(&mut self, call: &Call<'_>, descriptor: u64, format: usize, has_list: bool) -> Result<Reply> {
        let text = self.format(call, format, has_list)?;
        self.write(descriptor, &text).and(call.count(text.len()))
    }

    fn print_to_memory(&mut self, call: &Call<'_>, room: u64, format: usize, has_list: bool) -> Result<Reply> {
        let text = self.format(call, format, has_list)?;
        if room > 0 {
            self.write_string(call.cell(0), &text[..(room - 1).min(text.len() as u64) as usize])?;
        }
        call.count(text.len())
    }
}
