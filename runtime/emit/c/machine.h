// The primitives that are not C's own operators. None of them needs the maths library on x86-64 or AArch64.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define XO_RARELY(condition) __builtin_expect(!!(condition), 0)
#define XO_APART __attribute__((noinline))
#define XO_COLD __attribute__((noinline, cold))
#define XO_INLINE __attribute__((always_inline)) static inline
#define XO_ADDRESS(pointer) ((uint64_t)(uintptr_t)(pointer))
#define XO_POINTER(address) ((void*)(uintptr_t)(address))
#define XO_QUOTED(text) #text
#define XO_EXPANDED(text) XO_QUOTED(text)
#define XO_SYMBOL(name) __asm__(XO_EXPANDED(__USER_LABEL_PREFIX__) name)

// Conventions that give several results in registers, and that leave a caller its own. Only clang has them.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__)) && !defined(_WIN32)
#define XO_WIDE __attribute__((swiftcall))
#define XO_SELDOM __attribute__((noinline, preserve_most))
#else
#define XO_WIDE
#define XO_SELDOM XO_APART
#endif

typedef union {
  uint64_t bits;
  const void* address;
} xo_word;

static uint64_t xo_heap_start;

// A call that a run of tail calls has left for its first caller to make.
typedef void (*xo_code)(void);
static xo_code xo_pending;
#define XO_IS_DEEP(depth) XO_RARELY((depth) > 200)

static inline xo_code xo_take_pending(void) {
  const xo_code taken = xo_pending;
  xo_pending = NULL;
  return taken;
}

static inline void xo_finish(void) {
  while (XO_RARELY(xo_pending != NULL)) xo_take_pending()();
}

#define XO_ACCESS(type)                                          \
  XO_INLINE type xo_load_##type(uint64_t address) {              \
    type value;                                                  \
    __builtin_memcpy(&value, XO_POINTER(address), sizeof value); \
    return value;                                                \
  }                                                              \
  XO_INLINE void xo_store_##type(uint64_t address, type value) { \
    __builtin_memcpy(XO_POINTER(address), &value, sizeof value); \
  }
XO_ACCESS(uint8_t)
XO_ACCESS(uint16_t)
XO_ACCESS(uint32_t)
XO_ACCESS(uint64_t)
XO_ACCESS(float)
XO_ACCESS(double)

#define XO_CHECKED(name, builtin)                                            \
  XO_INLINE bool name(uint64_t left, uint64_t right, uint64_t* result) {     \
    int64_t outcome;                                                         \
    const bool overflows = builtin((int64_t)left, (int64_t)right, &outcome); \
    *result = (uint64_t)outcome;                                             \
    return overflows;                                                        \
  }
XO_CHECKED(xo_checked_add, __builtin_add_overflow)
XO_CHECKED(xo_checked_subtract, __builtin_sub_overflow)
XO_CHECKED(xo_checked_multiply, __builtin_mul_overflow)

XO_INLINE uint64_t xo_multiply_high(uint64_t left, uint64_t right) {
  return (uint64_t)(__extension__((unsigned __int128)left * right) >> 64);
}

XO_INLINE uint64_t xo_rotate_left(uint64_t value, uint64_t count) {
  return (value << (count & 63)) | (value >> (-count & 63));
}

XO_INLINE uint64_t xo_leading_zeros(uint64_t value) {
  return value == 0 ? 64 : __builtin_clzll(value);
}

XO_INLINE uint64_t xo_trailing_zeros(uint64_t value) {
  return value == 0 ? 64 : __builtin_ctzll(value);
}

XO_INLINE uint64_t xo_float_to_bits(double value) {
  return xo_load_uint64_t(XO_ADDRESS(&value));
}

XO_INLINE double xo_float_from_bits(uint64_t bits) {
  return xo_load_double(XO_ADDRESS(&bits));
}

static inline uint64_t xo_float_to_int(double value) {
  if (__builtin_fabs(value) < 0x1p63) return (uint64_t)(int64_t)value;
  if (__builtin_isnan(value)) return 0;
  return value < 0 ? (uint64_t)INT64_MIN : (uint64_t)INT64_MAX;
}

static inline double xo_truncate(double value) {
  return __builtin_fabs(value) < 0x1p52 ? __builtin_copysign((double)(int64_t)value, value) : value;
}

static inline double xo_floor(double value) {
  const double whole = xo_truncate(value);
  return whole > value ? whole - 1 : whole;
}

XO_INLINE double xo_square_root(double value) {
#ifdef __x86_64__
  __asm__("sqrtsd %0, %0" : "+x"(value));
#elif defined(__aarch64__)
  __asm__("fsqrt %d0, %d0" : "+w"(value));
#else
  value = __builtin_sqrt(value);
#endif
  return value;
}
