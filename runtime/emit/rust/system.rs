// The calls of runtime/native that every program may need. An address is a place in a small memory, in which the
// runtime stages the bytes that it passes.
use std::cell::RefCell;
use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::io::{self, IsTerminal, Write};
use std::{mem, process};

pub const HEAP_START: i64 = 128;
const FAILURE_STATUS: i64 = 101;
const CLOSED_PIPE_STATUS: i32 = 141;

thread_local! {
    static MEMORY: RefCell<Vec<u8>> = RefCell::new(vec![0; HEAP_START as usize]);
    static OUTPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static MOST_UNWRITTEN: usize = if super::IS_LIBRARY || io::stdout().is_terminal() { 0 } else { 1 << 14 };
}

fn with_bytes<T>(address: i64, size: i64, act: impl FnOnce(&mut [u8]) -> T) -> T {
    MEMORY.with_borrow_mut(|memory| act(&mut memory[address as usize..][..size as usize]))
}

#[inline]
pub fn peek<const SIZE: usize>(address: i64) -> i64 {
    with_bytes(address, SIZE as i64, |bytes| bytes.iter().rev().fold(0, |word, byte| word << 8 | *byte as i64))
}

#[inline]
pub fn poke<const SIZE: usize>(address: i64, value: i64) {
    with_bytes(address, SIZE as i64, |bytes| bytes.copy_from_slice(&value.to_le_bytes()[..SIZE]))
}

pub fn xo_claim(size: i64) -> i64 {
    MEMORY.with_borrow_mut(|memory| {
        let start = memory.len();
        if memory.try_reserve(size as usize + 8).is_err() {
            return 0;
        }
        memory.resize(start + size as usize + 8, 0);
        start as i64
    })
}

/// A length that there is memory for. Rust would abort.
#[inline]
pub fn room(length: i64, item_size: usize) -> usize {
    let size = (length as usize).saturating_mul(item_size.max(1));
    if size > 1 << 28 && Vec::<u8>::new().try_reserve(size).is_err() {
        out_of_memory();
    }
    length as usize
}

pub fn out_of_memory() {
    super::abandon("out of memory".to_string());
    fail("out of memory\n")
}

#[cold]
pub fn fail(message: &str) -> ! {
    flush();
    let _ = io::stderr().write_all(message.as_bytes());
    process::exit(FAILURE_STATUS as i32)
}

fn flush() {
    let mut bytes = OUTPUT.take();
    if let Err(error) = io::stdout().write_all(&bytes).and_then(|_| io::stdout().flush()) {
        if error.kind() != io::ErrorKind::BrokenPipe {
            super::abandon("cannot write to standard output".to_string());
            fail("error: cannot write to standard output\n");
        }
        if !super::IS_LIBRARY {
            process::exit(CLOSED_PIPE_STATUS);
        }
    }
    bytes.clear();
    OUTPUT.set(bytes);
}

pub fn xo_write(descriptor: i64, address: i64, size: i64, line_feeds: i64) {
    let add_to = |output: &mut Vec<u8>| {
        with_bytes(address, size, |bytes| output.extend_from_slice(bytes));
        output.extend_from_slice(&b"\n"[..line_feeds as usize]);
        output.len()
    };
    if descriptor != 1 {
        flush();
        let mut bytes = Vec::new();
        add_to(&mut bytes);
        let _ = io::stderr().write_all(&bytes);
    } else if OUTPUT.with_borrow_mut(add_to) > MOST_UNWRITTEN.with(|most| *most) {
        flush();
    }
}

pub fn xo_exit(status: i64) {
    flush();
    process::exit(status as i32)
}

pub fn xo_exit_after_failure() {
    xo_exit(FAILURE_STATUS)
}

pub fn xo_print_trace() {}

/// The record is as runtime/xo/internal/failure.xo writes it.
pub fn xo_abandon_call(record: i64) {
    let text = |at: i64| {
        let size = peek::<8>(record + at + 8);
        with_bytes(if size == 0 { 0 } else { peek::<8>(record + at) }, size, |bytes| String::from_utf8_lossy(bytes).into_owned())
    };
    let (site, paths, kind, message) = (peek::<4>(record) as usize, text(8), text(24), text(40));
    let paths: Vec<&str> = paths.split_terminator('\n').collect();
    let place = if site == 0 { String::new() } else { format!("{}:{}: ", paths[site % paths.len()], site / paths.len()) };
    super::abandon(format!("{}{}{}{}", place, kind, if message.is_empty() { "" } else { ": " }, message))
}

/// Each `RandomState` has keys that come from the system.
pub fn xo_random_bits() -> i64 {
    RandomState::new().build_hasher().finish() as i64
}
