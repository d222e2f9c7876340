// Every host gives a failure as the negative of the error's number in WASI.
#pragma once

#include <stdint.h>

#include "portability.h"

// Takes one of the C library's numbers.
XO_SHARED int64_t xo_error(int number);

// For the result of a call that sets `errno` when it gives a negative one.
XO_SHARED int64_t xo_checked(int64_t result);
