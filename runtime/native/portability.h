// `--emit c` puts these files into one, which is C11 for Linux, macOS or Windows. This has what differs there.
#pragma once

#include <errno.h>
#include <stddef.h>

// Shared between files, and so private once they are one.
#ifdef XO_IS_ONE_FILE
#define XO_SHARED static
#define XO_SHARED_DEFINITION static
#else
#define XO_SHARED extern
#define XO_SHARED_DEFINITION
#endif

#define XO_NO_RETURN __attribute__((noreturn))
#define XO_UNUSED __attribute__((unused))

#if !defined(__cplusplus) && __STDC_VERSION__ < 202311L
#include <stdalign.h>
#include <stdbool.h>
#define nullptr NULL
#define thread_local _Thread_local
#endif

#ifdef _WIN32
// Errors that it never gives.
#define EDQUOT 0
#define EMULTIHOP 0
#define ESTALE 0
#endif
