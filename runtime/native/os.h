// The calls behind runtime/xo/internal/os/native.xo. They use only the C library.
//
// A failure is the negative of the error's number in WASI. A path is the address of bytes that end with a zero. A call
// that takes a capacity gives the size of its whole answer, which it has written only if that fits.
#pragma once

#include <stdint.h>

#include "portability.h"

enum XoOpening { XO_TO_READ, XO_TO_REPLACE, XO_TO_APPEND };

// The operand of the last three is the old path or the link's target.
enum XoChange {
  XO_MAKE_DIRECTORY,
  XO_REMOVE_DIRECTORY,
  XO_REMOVE_FILE,
  XO_TOUCH,
  XO_SET_MODE,
  XO_RENAME,
  XO_LINK,
  XO_SYMBOLIC_LINK
};

// A file that is opened to write is made if need be.
enum XoMode { XO_READS = 1, XO_WRITES = 2, XO_EMPTIES = 4, XO_APPENDS = 8, XO_IS_EXCLUSIVE = 16, XO_NEVER_WAITS = 32 };

// The operand of the first two is a size.
enum XoFileChange { XO_RESIZE, XO_ALLOCATE, XO_SYNC, XO_SYNC_DATA };

// The list ends with a null, and must outlive the program. A library has no arguments.
XO_SHARED void xo_set_arguments(char** arguments);

// Strings that each end with a zero.
XO_SHARED int64_t xo_arguments(int64_t address, int64_t capacity);
XO_SHARED int64_t xo_environment(int64_t address, int64_t capacity);
XO_SHARED int64_t xo_list_directory(int64_t path, int64_t address, int64_t capacity);

// Records of 64-bit numbers: rows and columns; the fields of `Status` in os/common.xo.
XO_SHARED int64_t xo_terminal_size(int64_t address, int64_t capacity);
XO_SHARED int64_t xo_status(int64_t path, int64_t follows_link, int64_t address, int64_t capacity);

XO_SHARED int64_t xo_working_directory(int64_t address, int64_t capacity);
// If the target does not fit, this gives the capacity.
XO_SHARED int64_t xo_read_link(int64_t path, int64_t address, int64_t capacity);
XO_SHARED int64_t xo_clock(void);
XO_SHARED int64_t xo_monotonic_clock(void);
XO_SHARED int64_t xo_utc_offset(void);
// A value of 0 removes the variable.
XO_SHARED int64_t xo_set_variable(int64_t name, int64_t value);
// A signal may end it early.
XO_SHARED int64_t xo_pause(int64_t nanoseconds);

// These wait until they can move at least a byte, and give how many they did.
XO_SHARED int64_t xo_read(int64_t descriptor, int64_t address, int64_t capacity);
XO_SHARED int64_t xo_write_some(int64_t descriptor, int64_t address, int64_t size);

XO_SHARED int64_t xo_open(int64_t path, int64_t opening);
XO_SHARED int64_t xo_close(int64_t descriptor);
XO_SHARED int64_t xo_change_path(int64_t change, int64_t path, int64_t operand);
// In seconds since 1970.
XO_SHARED int64_t xo_set_times(int64_t path, int64_t accessed, int64_t modified);
// An id of -1 stays as it is.
XO_SHARED int64_t xo_set_owner(int64_t path, int64_t user, int64_t group);

// `modes` is a sum of `XoMode`s.
XO_SHARED int64_t xo_open_file(int64_t path, int64_t modes);
// The offset -1 is for what has none, such as a pipe. These give `again` for one that never waits and is not ready.
XO_SHARED int64_t xo_read_at(int64_t descriptor, int64_t address, int64_t capacity, int64_t offset);
XO_SHARED int64_t xo_write_at(int64_t descriptor, int64_t address, int64_t size, int64_t offset);
XO_SHARED int64_t xo_file_status(int64_t descriptor, int64_t address, int64_t capacity);
XO_SHARED int64_t xo_change_file(int64_t change, int64_t descriptor, int64_t operand);
