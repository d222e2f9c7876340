// The values of a program, and the primitives on them.
use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::thread::LocalKey;
use std::{array, iter, mem, str, thread};

use self::Int::Small;

pub type External = Rc<dyn Any>;

/// A cell. Dropping one takes little stack, however deep it is.
pub struct Shared<T: 'static> {
    // The fields of a `T` are reached through this, and none of them has such a name.
    _node: Rc<Node<T>>,
}
struct Node<T: 'static>(Option<T>);

const DEEPEST_DROP: u32 = 100;
const MOST_SPARES: usize = 1 << 16;
thread_local! {
    static DROP_DEPTH: Cell<u32> = const { Cell::new(0) };
    static HAS_UNDROPPED: Cell<bool> = const { Cell::new(false) };
    static UNDROPPED: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
    /// Empty cells, which are quicker to use again than the allocator is. A few types may share a list.
    static SPARES: [RefCell<Vec<Rc<dyn Any>>>; 61] = const { [const { RefCell::new(Vec::new()) }; 61] };
}

struct Place(u64);

impl Hasher for Place {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().take(4).fold(0, |word, byte| word << 8 | *byte as u64)
    }
    fn finish(&self) -> u64 {
        self.0
    }
}

#[inline(always)]
fn with_spares<T: 'static, R>(act: impl FnOnce(&mut Vec<Rc<dyn Any>>) -> Option<R>) -> Option<R> {
    let mut place = Place(0);
    TypeId::of::<T>().hash(&mut place);
    SPARES.try_with(|all| act(&mut all[place.0 as usize % all.len()].borrow_mut())).ok()?
}

impl<T> Drop for Shared<T> {
    #[inline]
    fn drop(&mut self) {
        if Rc::strong_count(&self._node) == 1 {
            self.empty()
        }
    }
}

impl<T> Shared<T> {
    #[inline(never)]
    fn empty(&mut self) {
        let Some(node) = Rc::get_mut(&mut self._node) else { return };
        if mem::needs_drop::<T>() {
            let depth = DROP_DEPTH.get();
            if depth >= DEEPEST_DROP {
                return drop_later(Box::new(node.0.take()));
            }
            DROP_DEPTH.set(depth + 1);
            node.0 = None;
            if depth == 0 && HAS_UNDROPPED.get() {
                drop_the_rest();
            }
            DROP_DEPTH.set(depth);
        }
        with_spares::<T, ()>(|spares| (spares.len() < MOST_SPARES).then(|| spares.push(self._node.clone())));
    }
}

#[cold]
fn drop_later(value: Box<dyn Any>) {
    let mut value = Some(value);
    HAS_UNDROPPED.set(true);
    let _ = UNDROPPED.try_with(|waiting| waiting.borrow_mut().extend(value.take()));
    // The list is gone only while the thread ends.
    mem::forget(value);
}

#[cold]
fn drop_the_rest() {
    while let Ok(Some(_)) = UNDROPPED.try_with(|waiting| waiting.borrow_mut().pop()) {}
    HAS_UNDROPPED.set(false);
}

impl<T> Shared<T> {
    #[inline]
    fn new(value: T) -> Self {
        let spare = with_spares::<T, _>(Vec::pop).and_then(|spare| spare.downcast().ok());
        let mut node: Rc<Node<T>> = spare.unwrap_or_else(|| Rc::new(Node(None)));
        mem::forget(Rc::get_mut(&mut node).unwrap().0.replace(value));
        Shared { _node: node }
    }
    fn same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self._node, &other._node)
    }
}

impl<T> Clone for Shared<T> {
    #[inline]
    fn clone(&self) -> Self {
        Shared { _node: self._node.clone() }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;
    #[inline]
    fn deref(&self) -> &T {
        match &self._node.0 {
            Some(value) => value,
            None => never(),
        }
    }
}

macro_rules! accessor {
    ($name:ident, $variant:ident, $fields:ty) => {
        #[inline]
        fn $name(&self) -> &$fields {
            match self {
                Self::$variant(fields) => fields,
                _ => never(),
            }
        }
    };
}

#[derive(Clone)]
pub enum List<T: 'static> {
    Empty,
    Cons(Shared<Cons<T>>),
}
pub struct Cons<T: 'static>(T, List<T>);

impl<T> List<T> {
    #[inline]
    fn new(first: T, rest: Self) -> Self {
        List::Cons(Shared::new(Cons(first, rest)))
    }
    accessor!(cons, Cons, Cons<T>);
    /// Makes this a list of one item, and gives the place of its rest.
    #[inline]
    fn link(&mut self, first: T) -> &mut Self {
        *self = List::new(first, List::Empty);
        match self {
            List::Cons(cell) => &mut Rc::get_mut(&mut cell._node).unwrap().0.as_mut().unwrap().1,
            List::Empty => never(),
        }
    }
    fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (List::Cons(left), List::Cons(right)) => left.same(right),
            (left, right) => matches!((left, right), (List::Empty, List::Empty)),
        }
    }
}

/// A slot is filled or blank.
#[derive(Clone)]
pub struct Row<T>(Rc<[Cell<Option<T>>]>);

#[inline]
fn copy_of<T: Clone>(slot: &Cell<Option<T>>) -> Option<T> {
    let held = slot.take();
    let copy = held.clone();
    mem::forget(slot.replace(held));
    copy
}

impl<T: Clone> Row<T> {
    fn new(length: i64) -> Self {
        Row((0..system::room(length, mem::size_of::<Option<T>>())).map(|_| Cell::new(None)).collect())
    }
    fn of(items: Vec<T>, length: usize) -> Self {
        Row(items.into_iter().map(Some).chain(iter::repeat(None)).take(length).map(Cell::new).collect())
    }
    #[inline]
    fn length(&self) -> i64 {
        self.0.len() as i64
    }
    #[inline]
    fn get(&self, index: i64) -> T {
        copy_of(&self.0[index as usize]).unwrap()
    }
    #[inline]
    fn take(&self, index: i64) -> T {
        self.0[index as usize].take().unwrap()
    }
    #[inline]
    fn set(&self, index: i64, value: T) {
        self.0[index as usize].set(Some(value))
    }
    fn splice(self, index: i64, remove: i64, insert: i64) -> Self {
        let is_own = Rc::strong_count(&self.0) == 1;
        if is_own && remove == 0 && insert == 0 {
            return self;
        }
        let length = system::room(self.length() - remove + insert, mem::size_of::<Option<T>>());
        let (index, remove, insert) = (index as usize, remove as usize, insert as usize);
        let item = |at: usize| if is_own { self.0[at].take() } else { copy_of(&self.0[at]) };
        let slot = |at: usize| if at < index { item(at) } else if at < index + insert { None } else { item(at + remove - insert) };
        Row((0..length).map(|at| Cell::new(slot(at))).collect())
    }
    fn same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// On the heap, the bytes come after a word for `used`, and a word may be read past them.
#[derive(Clone)]
pub enum Buffer {
    Literal(&'static [u8]),
    Heap(Rc<[Cell<u8>]>),
}

impl Buffer {
    fn new(capacity: i64) -> Self {
        if capacity > u32::MAX as i64 {
            system::out_of_memory();
        }
        Buffer::Heap(iter::repeat(0).take(capacity as usize + 16).map(Cell::new).collect())
    }
    #[inline]
    fn cells(&self) -> &[Cell<u8>] {
        match self {
            Buffer::Heap(cells) => cells,
            Buffer::Literal(_) => never(),
        }
    }
    #[inline]
    fn capacity(&self) -> i64 {
        match self {
            Buffer::Literal(bytes) => bytes.len() as i64,
            Buffer::Heap(cells) => cells.len() as i64 - 16,
        }
    }
    #[inline]
    fn used(&self) -> i64 {
        match self {
            Buffer::Literal(bytes) => bytes.len() as i64,
            Buffer::Heap(_) => self.load_word(-8),
        }
    }
    #[inline]
    fn set_used(&self, used: i64) {
        self.store_word(-8, used)
    }
    #[inline]
    fn load_byte(&self, index: i64) -> i64 {
        match self {
            Buffer::Literal(bytes) => bytes.get(index as usize).map_or(0, |byte| *byte as i64),
            Buffer::Heap(cells) => cells[(index + 8) as usize].get() as i64,
        }
    }
    #[inline]
    fn load_word(&self, index: i64) -> i64 {
        match self {
            Buffer::Literal(bytes) => {
                let rest = bytes.get(index as usize..).unwrap_or(&[]);
                rest.iter().take(8).rev().fold(0, |word, byte| word << 8 | *byte as i64)
            }
            Buffer::Heap(cells) => {
                let cells = &cells[(index + 8) as usize..][..8];
                i64::from_le_bytes(array::from_fn(|at| cells[at].get()))
            }
        }
    }
    #[inline]
    fn store_byte(&self, index: i64, value: i64) {
        self.cells()[(index + 8) as usize].set(value as u8)
    }
    #[inline]
    fn store_word(&self, index: i64, value: i64) {
        let cells = &self.cells()[(index + 8) as usize..][..8];
        cells.iter().zip(&value.to_le_bytes()).for_each(|(cell, byte)| cell.set(*byte))
    }
    fn copy(&self, at: i64, source: &Buffer, from: i64, count: i64) {
        if count == 0 {
            return;
        }
        let target = self.cells()[(at + 8) as usize..][..count as usize].iter();
        match source {
            Buffer::Literal(bytes) => target.zip(&bytes[from as usize..]).for_each(|(cell, byte)| cell.set(*byte)),
            Buffer::Heap(cells) => {
                let pairs = target.zip(&cells[(from + 8) as usize..][..count as usize]);
                let copy = |(cell, byte): (&Cell<u8>, &Cell<u8>)| cell.set(byte.get());
                if at > from && self.same(source) { pairs.rev().for_each(copy) } else { pairs.for_each(copy) }
            }
        }
    }
    fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (Buffer::Literal(left), Buffer::Literal(right)) => (left.as_ptr(), left.len()) == (right.as_ptr(), right.len()),
            (Buffer::Heap(left), Buffer::Heap(right)) => Rc::ptr_eq(left, right),
            _ => false,
        }
    }
}

#[derive(Clone)]
pub struct Text {
    buffer: Buffer,
    start: u32,
    stop: u32,
}

const fn text(bytes: &'static [u8]) -> Text {
    Text { buffer: Buffer::Literal(bytes), start: 0, stop: bytes.len() as u32 }
}

#[derive(Clone)]
pub struct BitArray {
    buffer: Buffer,
    start: i64,
    stop: i64,
}

#[derive(Clone)]
pub struct UtfCodepoint {
    value: i64,
}

// These three are the types of xo/internal/integer/parts.
#[derive(Clone)]
pub struct Integer {
    low: i64,
    digits: Digits,
}

#[derive(Clone)]
pub enum Digits {
    Small,
    Unsigned,
    Big(Shared<DigitsBig>),
}

pub struct DigitsBig {
    _0: Buffer,
}

impl Digits {
    accessor!(big, Big, DigitsBig);
}

#[derive(Clone)]
pub enum Int {
    Small(i64),
    Large(Rc<Integer>),
}

macro_rules! arithmetic {
    ($name:ident($($site:ident)?), $large:ident, $quick:expr) => {
        #[inline(always)]
        fn $name(&self, right: &Int $(, $site: i64)?) -> Int {
            if let (Small(left), Small(right)) = (self, right) {
                if let Some(result) = $quick(*left, *right) {
                    return Small(result);
                }
            }
            self.clone().$large(right.clone(), 0 $(+ $site)?)
        }
    };
}

impl Int {
    arithmetic!(add(site), large_add, i64::checked_add);
    arithmetic!(subtract(site), large_subtract, i64::checked_sub);
    arithmetic!(multiply(site), large_multiply, i64::checked_mul);
    arithmetic!(quotient(), large_quotient, i64::checked_div);
    arithmetic!(remainder(), large_remainder, i64::checked_rem);
    arithmetic!(and(), large_and, |left: i64, right: i64| Some(left & right));
    arithmetic!(or(), large_or, |left: i64, right: i64| Some(left | right));
    arithmetic!(xor(), large_xor, |left: i64, right: i64| Some(left ^ right));

    #[inline(always)]
    fn less(&self, right: &Int) -> bool {
        match (self, right) {
            (Small(left), Small(right)) => left < right,
            _ => self.clone().large_compare(right.clone(), 0) < 0,
        }
    }
    #[inline(always)]
    fn greater(&self, right: &Int) -> bool {
        right.less(self)
    }
    #[inline(always)]
    fn same(&self, right: &Int) -> bool {
        match (self, right) {
            (Small(left), Small(right)) => left == right,
            (Int::Large(left), Int::Large(right)) => left.equals(right),
            _ => false,
        }
    }
    #[inline(always)]
    fn is_small(&self) -> bool {
        matches!(self, Small(_))
    }
    #[inline(always)]
    fn low(&self) -> i64 {
        match self {
            Small(value) => *value,
            Int::Large(large) => large.low,
        }
    }
    #[inline(always)]
    fn saturate(&self) -> i64 {
        match self {
            Small(value) => *value,
            Int::Large(large) => i64::MAX.wrapping_add(large.label() & 1),
        }
    }
    fn pack(number: Integer) -> Int {
        if let Digits::Small = number.digits { Small(number.low) } else { Int::Large(Rc::new(number)) }
    }
    fn unpack(&self) -> Integer {
        match self {
            Small(low) => Integer { low: *low, digits: Digits::Small },
            Int::Large(large) => (**large).clone(),
        }
    }
}

impl Integer {
    /// Twice the count of its limbs, and one more if it is negative. It is 0 for one that has no buffer.
    #[inline(never)]
    fn label(&self) -> i64 {
        if let Digits::Big(digits) = &self.digits { digits._0.load_word(0) } else { 0 }
    }
    #[inline(never)]
    fn equals(&self, other: &Integer) -> bool {
        let limb = |number: &Integer, index: i64| number.digits.big()._0.load_word(8 * index);
        (self.low, self.label()) == (other.low, other.label()) && (1..=self.label() / 2).all(|at| limb(self, at) == limb(other, at))
    }
}

#[inline(always)]
fn checked(result: Option<i64>, site: i64) -> i64 {
    result.unwrap_or_else(|| {
        overflow(site);
        never()
    })
}

pub type Global<T> = Cell<Option<T>>;

#[inline]
fn get<T: Clone>(global: &'static LocalKey<Global<T>>) -> T {
    global.with(copy_of).unwrap()
}

#[inline]
pub fn set<T>(global: &'static LocalKey<Global<T>>, value: T) {
    global.with(|slot| slot.set(Some(value)))
}

/// What a function on a cycle of tail calls gives.
enum Step<T> {
    Done(T),
    Later(Box<dyn FnOnce() -> Step<T>>),
}

impl<T> Step<T> {
    #[inline]
    fn finish(mut self) -> T {
        loop {
            match self {
                Step::Done(result) => return result,
                Step::Later(call) => self = call(),
            }
        }
    }
}

macro_rules! tail_call {
    ($depth:expr, $function:ident $(, $name:ident = $argument:expr)*) => {{
        $(let $name = $argument;)*
        if $depth < 64 { $function($($name,)* $depth + 1) } else { Step::Later(Box::new(move || $function($($name,)* 0))) }
    }};
}

struct Unwinding;

fn unwind() {
    panic::resume_unwind(Box::new(Unwinding))
}

fn attempt<T>(body: impl FnOnce() -> T) -> Option<T> {
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(value) => Some(value),
        Err(cause) if cause.is::<Unwinding>() => None,
        Err(cause) => panic::resume_unwind(cause),
    }
}

#[cold]
#[inline(never)]
fn trap() -> ! {
    unreachable!()
}

#[inline(always)]
fn never<T>() -> T {
    trap()
}
