// The standard streams and the start of a command, on Windows. No stream changes its bytes.
#include <errno.h>
#include <stdio.h>

#include "../../../native/os.h"
#include "memory.c"

static char xo_output[1 << 14];
static bool xo_flushes_each_write;
static UINT xo_earlier_code_page;
static void (*xo_program)(int64_t heap);
// The first thread reports it, because that has stack to spare.
static HANDLE xo_has_overflowed;

void xo_exit_at_once(int status) {
  if (xo_earlier_code_page != 0) SetConsoleOutputCP(xo_earlier_code_page);
  _exit(status);
}

static void xo_write_all(int descriptor, const char* bytes, size_t size) {
  const HANDLE stream = GetStdHandle(descriptor == 1 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  for (DWORD count = 0; size > 0; bytes += count, size -= count) {
    if (WriteFile(stream, bytes, size < (1 << 30) ? (DWORD)size : 1 << 30, &count, NULL)) continue;
    const DWORD error = GetLastError();
    if (error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA) xo_exit_at_once(141);
    if (descriptor != 1 || error == ERROR_INVALID_HANDLE) return;
    xo_fail(error == ERROR_DISK_FULL ? "error: cannot write to standard output: the disk is full\n"
                                     : "error: cannot write to standard output\n");
  }
}

void xo_flush(void) {
  const size_t size = xo_unwritten;
  xo_unwritten = 0;
  xo_write_all(1, xo_output, size);
}

void xo_fail(const char* message) {
  xo_flush();
  xo_write_all(2, message, strlen(message));
  xo_exit_at_once(XO_FAILURE_STATUS);
}

void xo_write(int64_t descriptor, int64_t address, int64_t size, int64_t line_feeds) {
  if (xo_unwritten == 0) fflush(stdout);
  const bool is_held = descriptor == 1 && !xo_flushes_each_write && size < (int64_t)sizeof xo_output;
  if (!is_held || size + line_feeds > (int64_t)(sizeof xo_output - xo_unwritten)) xo_flush();
  if (!is_held) {
    xo_write_all((int)descriptor, (const char*)address, size);
    xo_write_all((int)descriptor, "\n", line_feeds);
    return;
  }
  memcpy(xo_output + xo_unwritten, (const char*)address, size);
  memset(xo_output + xo_unwritten + size, '\n', line_feeds);
  xo_unwritten += size + line_feeds;
}

void xo_exit(int64_t status) {
  xo_flush();
  fflush(NULL);
  xo_exit_at_once((int)(status & 0xFF));
}

void xo_exit_after_failure(void) {
  xo_exit(XO_FAILURE_STATUS);
}

static LONG WINAPI xo_on_fault(EXCEPTION_POINTERS* fault) {
  if (fault->ExceptionRecord->ExceptionCode != (DWORD)EXCEPTION_STACK_OVERFLOW) return EXCEPTION_CONTINUE_SEARCH;
  SetEvent(xo_has_overflowed);
  for (;;) Sleep(INFINITE);
}

static DWORD WINAPI xo_run_program(void* unused) {
  SetThreadStackGuarantee(&(ULONG){1 << 16});
  AddVectoredExceptionHandler(1, xo_on_fault);
  const int64_t heap = xo_open_heap(&xo_own_heap);
  if (heap == 0) xo_fail("out of memory\n");
  xo_program(heap);
  xo_exit(0);
}

// The arguments of `main` have lost what the system's code page lacks.
static int xo_run(void (*start)(int64_t heap), char** lossy) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  char** arguments = (char**)calloc(count + 1, sizeof *arguments);
  if (!wide || !arguments) xo_fail("out of memory\n");
  for (int index = 0; index < count; ++index) arguments[index] = xo_to_utf8(wide[index]);
  xo_set_arguments(arguments);
  for (int stream = 0; stream < 3; ++stream) _setmode(stream, _O_BINARY);
  xo_flushes_each_write = GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &(DWORD){0});
  xo_earlier_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  xo_program = start;
  xo_has_overflowed = CreateEventW(NULL, TRUE, FALSE, NULL);
  const HANDLE thread =
      CreateThread(NULL, (size_t)1 << 30, xo_run_program, NULL, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  if (!thread || !xo_has_overflowed) xo_fail("out of memory\n");
  WaitForSingleObject(xo_has_overflowed, INFINITE);
  xo_fail("error: stack overflow\n");
}
