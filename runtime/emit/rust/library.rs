// Calls from a host, and the values that cross. Each thread has an instance of its own.
use std::{error, fmt};

/// Why a call failed, with its place in the source.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure(pub String);

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl error::Error for Failure {}

/// A value that cannot cross. The export is to blame.
struct Misfit(&'static str);

thread_local!(static STARTED: RefCell<Option<Result<(), Failure>>> = const { RefCell::new(None) });

// The size of the host's stack is not known.
#[inline(always)]
fn check_stack() {}

fn abandon(message: String) {
    or_fail(Err(Failure(message)))
}

fn or_fail<T>(outcome: Result<T, Failure>) -> T {
    outcome.unwrap_or_else(|failure| panic::resume_unwind(Box::new(failure)))
}

fn misfit(reason: &'static str) -> ! {
    panic::resume_unwind(Box::new(Misfit(reason)))
}

fn catching<T>(place: &'static [u8], body: impl FnOnce() -> T) -> Result<T, Failure> {
    panic::catch_unwind(AssertUnwindSafe(body)).map_err(|cause| match cause.downcast::<Misfit>() {
        Ok(misfit) => Failure(String::from_utf8_lossy(place).into_owned() + misfit.0),
        Err(cause) => *cause.downcast::<Failure>().unwrap_or_else(|cause| panic::resume_unwind(cause)),
    })
}

/// If the library's statements fail, so does every call.
fn enter<T>(place: &'static [u8], body: impl FnOnce() -> T) -> Result<T, Failure> {
    if STARTED.with_borrow(Option::is_none) {
        STARTED.set(Some(Ok(())));
        STARTED.set(Some(catching(b"", start)));
    }
    STARTED.with_borrow(Clone::clone).unwrap()?;
    enter_call();
    let outcome = catching(place, body);
    leave_call();
    outcome
}

fn host_in<T: Clone>(global: &'static LocalKey<Global<T>>) -> T {
    global.with(copy_of).unwrap_or_else(|| misfit("the library needs its host, and `set_host` has not been called"))
}

pub const fn utf8(bytes: &'static [u8]) -> &'static str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => "",
    }
}

impl Buffer {
    fn from_host(bytes: &[u8]) -> Buffer {
        let buffer = Buffer::new(bytes.len() as i64 + 8);
        buffer.cells()[8..].iter().zip(bytes).for_each(|(cell, byte)| cell.set(*byte));
        buffer.set_used(bytes.len() as i64);
        buffer
    }
}

impl Int {
    fn to_host(&self) -> i64 {
        if self.is_small() { self.low() } else { misfit("integer overflow") }
    }
}

impl Text {
    fn from_host(text: &str) -> Text {
        Text { buffer: Buffer::from_host(text.as_bytes()), start: 0, stop: text.len() as u32 }
    }
    fn to_host(&self) -> String {
        String::from_utf8((self.start..self.stop).map(|at| self.buffer.load_byte(at as i64) as u8).collect()).unwrap()
    }
}

impl BitArray {
    fn from_host(bytes: &[u8]) -> BitArray {
        BitArray { buffer: Buffer::from_host(bytes), start: 0, stop: 8 * bytes.len() as i64 }
    }
    fn to_host(&self) -> Vec<u8> {
        if (self.stop - self.start) % 8 != 0 {
            misfit("this BitArray is not whole bytes");
        }
        let byte = |bit: i64| (self.buffer.load_byte(bit / 8) << 8 | self.buffer.load_byte(bit / 8 + 1)) >> (8 - bit % 8);
        (self.start..self.stop).step_by(8).map(|bit| byte(bit) as u8).collect()
    }
}

impl UtfCodepoint {
    fn from_host(letter: &char) -> UtfCodepoint {
        UtfCodepoint { value: *letter as i64 }
    }
    fn to_host(&self) -> char {
        char::from_u32(self.value as u32).unwrap()
    }
}

impl<T> List<T> {
    fn from_host<H>(items: Vec<H>, mut convert: impl FnMut(H) -> T) -> Self {
        items.into_iter().rev().fold(List::Empty, |rest, item| List::new(convert(item), rest))
    }
    fn to_host<H>(&self, mut convert: impl FnMut(&T) -> H) -> Vec<H> {
        let mut items = Vec::new();
        let mut rest = self;
        while let List::Cons(cell) = rest {
            let Cons(first, others) = &**cell;
            items.push(convert(first));
            rest = others;
        }
        items
    }
}
