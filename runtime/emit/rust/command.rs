// A command runs on a thread with a large stack, and looks at how much of that is left.
const STACK_SIZE: usize = 1 << 30;
const SPARE_STACK: usize = 1 << 24;
thread_local!(static STACK_END: Cell<usize> = const { Cell::new(0) });

#[inline(always)]
fn stack_address() -> usize {
    let mark = 0u8;
    &mark as *const u8 as usize
}

#[inline(always)]
fn check_stack() {
    if stack_address() < STACK_END.get() {
        system::fail("error: stack overflow\n");
    }
}

fn abandon(_: String) {}

pub fn run(start: fn()) {
    let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
        STACK_END.set(stack_address().saturating_sub(STACK_SIZE - SPARE_STACK));
        start();
        system::xo_exit(0)
    });
    match thread {
        Ok(thread) => drop(thread.join()),
        Err(_) => system::out_of_memory(),
    }
    system::xo_exit_after_failure()
}
