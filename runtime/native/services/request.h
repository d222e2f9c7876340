// How a program calls a service. docs/system.md has the protocol, which a wasm host follows too.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "../portability.h"

struct XoRequest {
  const char* operation;
  int64_t operation_size;
  int64_t handle;
  int64_t number;
  const char* input;
  int64_t size;
  char* output;
  int64_t capacity;
  // The size of the whole answer. What does not fit is kept for the operation `rest`.
  int64_t answered;
};

struct XoOperation {
  const char* name;
  // Gives a number, or the negative of an error's.
  int64_t (*run)(struct XoRequest* request);
};

// The list ends with a null name.
XO_SHARED int64_t xo_dispatch(int64_t address, const struct XoOperation* operations);

// These take a field, which ends with a zero, from the start of the input. Past the last they give "" and 0.
XO_SHARED const char* xo_next_text(struct XoRequest* request);
XO_SHARED int64_t xo_next_number(struct XoRequest* request);

// These add to the answer, the last two as a field.
XO_SHARED void xo_answer(struct XoRequest* request, const void* bytes, size_t size);
XO_SHARED void xo_answer_text(struct XoRequest* request, const char* text);
XO_SHARED void xo_answer_number(struct XoRequest* request, int64_t number);

// Runs `work` on a thread of its own. Gives a stream, whose other end `work` has until it returns. A write to that
// fails once the program has closed the stream. If this gives an error, `work` is not called.
XO_SHARED int64_t xo_start_job(void (*work)(int stream, void* data), void* data);
XO_SHARED bool xo_job_write(int stream, const void* bytes, size_t size);
