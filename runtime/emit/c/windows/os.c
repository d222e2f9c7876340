// The calls of runtime/native/os.h, on Windows. Paths and variables are UTF-8 outside, and UTF-16 within.
#include "../../../native/os.h"

#include <errno.h>
#include <time.h>

#include "../../../native/errors.h"
#include "memory.c"

// From 1601 to 1970, in the 100 ns of a FILETIME.
static const int64_t xo_epoch = 116444736000000000;
static char** xo_program_arguments;

// It lasts until the call after the next.
static const wchar_t* xo_wide(int64_t text) {
  static wchar_t* held[2];
  free(held[1]);
  held[1] = held[0];
  const int size = MultiByteToWideChar(CP_UTF8, 0, (const char*)text, -1, NULL, 0);
  held[0] = malloc(size * sizeof(wchar_t));
  if (!held[0]) abort();
  MultiByteToWideChar(CP_UTF8, 0, (const char*)text, -1, held[0], size);
  return held[0];
}

static int64_t xo_last_error(void) {
  switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME: return xo_error(ENOENT);
    case ERROR_ACCESS_DENIED: return xo_error(EACCES);
    case ERROR_PRIVILEGE_NOT_HELD: return xo_error(EPERM);
    case ERROR_SHARING_VIOLATION: return xo_error(EBUSY);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return xo_error(EEXIST);
    case ERROR_DIR_NOT_EMPTY: return xo_error(ENOTEMPTY);
    case ERROR_DIRECTORY: return xo_error(ENOTDIR);
    case ERROR_DISK_FULL: return xo_error(ENOSPC);
    case ERROR_NOT_SAME_DEVICE: return xo_error(EXDEV);
    case ERROR_INVALID_HANDLE: return xo_error(EBADF);
    case ERROR_FILENAME_EXCED_RANGE: return xo_error(ENAMETOOLONG);
    default: return xo_error(EIO);
  }
}

static int64_t xo_unless(BOOL has_worked) {
  return has_worked ? 0 : xo_last_error();
}

// Adds to an answer that has `size` bytes so far, and gives its new size.
static int64_t xo_add(int64_t address, int64_t capacity, int64_t size, const void* bytes, size_t count) {
  if (size + (int64_t)count <= capacity) memcpy((char*)address + size, bytes, count);
  return size + (int64_t)count;
}

static int64_t xo_add_wide(int64_t address, int64_t capacity, int64_t size, const wchar_t* wide, size_t zeros) {
  char* text = xo_to_utf8(wide);
  size = xo_add(address, capacity, size, text, strlen(text) + zeros);
  free(text);
  return size;
}

// With slashes, as every other system has them.
static int64_t xo_add_path(int64_t address, int64_t capacity, wchar_t* path) {
  for (wchar_t* letter = path; *letter; ++letter) {
    if (*letter == L'\\') *letter = L'/';
  }
  return xo_add_wide(address, capacity, 0, wcsncmp(path, L"//?/", 4) == 0 ? path + 4 : path, 0);
}

static bool xo_is_directory(const wchar_t* path) {
  const DWORD attributes = GetFileAttributesW(path);
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

static HANDLE xo_open_any(int64_t path, DWORD access, bool follows_link) {
  return CreateFileW(xo_wide(path), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                     FILE_FLAG_BACKUP_SEMANTICS | (follows_link ? 0 : FILE_FLAG_OPEN_REPARSE_POINT), NULL);
}

static HANDLE xo_handle_of(int64_t descriptor) {
  return (HANDLE)_get_osfhandle((int)descriptor);
}

static int64_t xo_nanoseconds_of(FILETIME time) {
  return ((int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) - xo_epoch) * 100;
}

void xo_set_arguments(char** arguments) {
  xo_program_arguments = arguments;
}

int64_t xo_arguments(int64_t address, int64_t capacity) {
  int64_t size = 0;
  for (char** each = xo_program_arguments; each && *each; ++each)
    size = xo_add(address, capacity, size, *each, strlen(*each) + 1);
  return size;
}

// Those that start with `=` are the system's notes of each drive's directory.
int64_t xo_environment(int64_t address, int64_t capacity) {
  wchar_t* all = GetEnvironmentStringsW();
  int64_t size = 0;
  for (const wchar_t* each = all; each && *each; each += wcslen(each) + 1) {
    if (*each != L'=') size = xo_add_wide(address, capacity, size, each, 1);
  }
  FreeEnvironmentStringsW(all);
  return size;
}

int64_t xo_set_variable(int64_t name, int64_t value) {
  return xo_unless(SetEnvironmentVariableW(xo_wide(name), value == 0 ? NULL : xo_wide(value)));
}

int64_t xo_list_directory(int64_t path, int64_t address, int64_t capacity) {
  static wchar_t pattern[32768 + 2];
  const wchar_t* directory = xo_wide(path);
  if (GetFileAttributesW(directory) == INVALID_FILE_ATTRIBUTES) return xo_last_error();
  if (!xo_is_directory(directory)) return xo_error(ENOTDIR);
  wcscat(wcscpy(pattern, directory), L"/*");
  WIN32_FIND_DATAW entry;
  const HANDLE search = FindFirstFileW(pattern, &entry);
  if (search == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : xo_last_error();
  int64_t size = 0;
  do {
    size = xo_add_wide(address, capacity, size, entry.cFileName, 1);
  } while (FindNextFileW(search, &entry));
  if (GetLastError() != ERROR_NO_MORE_FILES) size = xo_last_error();
  FindClose(search);
  return size;
}

int64_t xo_terminal_size(int64_t address, int64_t capacity) {
  CONSOLE_SCREEN_BUFFER_INFO screen;
  if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen)) return xo_error(ENOTTY);
  const SMALL_RECT window = screen.srWindow;
  const int64_t record[] = {window.Bottom - window.Top + 1, window.Right - window.Left + 1};
  return xo_add(address, capacity, 0, record, sizeof record);
}

static int64_t xo_add_status(HANDLE handle, int64_t address, int64_t capacity) {
  BY_HANDLE_FILE_INFORMATION file = {0};
  int64_t mode = GetFileType(handle) == FILE_TYPE_PIPE ? 0010000 : 0020000;
  if (GetFileType(handle) == FILE_TYPE_DISK) {
    if (!GetFileInformationByHandle(handle, &file)) return xo_last_error();
    mode = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? 0040111 : 0100000;
    if (file.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) mode = 0120000;
  }
  const int64_t second = 1000000000;
  const int64_t record[] = {(int64_t)((uint64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow),
                            mode | (file.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666),
                            file.nNumberOfLinks,
                            (int64_t)((uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow),
                            0,
                            0,
                            file.dwVolumeSerialNumber,
                            xo_nanoseconds_of(file.ftLastAccessTime) / second,
                            xo_nanoseconds_of(file.ftLastWriteTime) / second,
                            xo_nanoseconds_of(file.ftCreationTime) / second};
  return xo_add(address, capacity, 0, record, sizeof record);
}

int64_t xo_status(int64_t path, int64_t follows_link, int64_t address, int64_t capacity) {
  const HANDLE handle = xo_open_any(path, 0, follows_link);
  if (handle == INVALID_HANDLE_VALUE) return xo_last_error();
  const int64_t size = xo_add_status(handle, address, capacity);
  CloseHandle(handle);
  return size;
}

int64_t xo_file_status(int64_t descriptor, int64_t address, int64_t capacity) {
  return xo_add_status(xo_handle_of(descriptor), address, capacity);
}

int64_t xo_working_directory(int64_t address, int64_t capacity) {
  static wchar_t path[32768];
  return GetCurrentDirectoryW(32768, path) ? xo_add_path(address, capacity, path) : xo_last_error();
}

// It gives the whole path of the last target.
int64_t xo_read_link(int64_t path, int64_t address, int64_t capacity) {
  static wchar_t target[32768];
  const DWORD attributes = GetFileAttributesW(xo_wide(path));
  if (attributes == INVALID_FILE_ATTRIBUTES) return xo_last_error();
  if (!(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) return xo_error(EINVAL);
  const HANDLE handle = xo_open_any(path, 0, true);
  if (handle == INVALID_HANDLE_VALUE) return xo_last_error();
  const int64_t size =
      GetFinalPathNameByHandleW(handle, target, 32768, 0) ? xo_add_path(address, capacity, target) : xo_last_error();
  CloseHandle(handle);
  return size;
}

int64_t xo_clock(void) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  return xo_nanoseconds_of(now);
}

int64_t xo_monotonic_clock(void) {
  LARGE_INTEGER ticks;
  LARGE_INTEGER rate;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&rate);
  return (ticks.QuadPart / rate.QuadPart * 1000000000) + (ticks.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart);
}

int64_t xo_utc_offset(void) {
  TIME_ZONE_INFORMATION zone;
  const DWORD season = GetTimeZoneInformation(&zone);
  if (season == TIME_ZONE_ID_INVALID) return 0;
  return -60LL * (zone.Bias + (season == TIME_ZONE_ID_DAYLIGHT ? zone.DaylightBias : zone.StandardBias));
}

int64_t xo_pause(int64_t nanoseconds) {
  const int64_t milliseconds = (nanoseconds + 999999) / 1000000;
  Sleep(milliseconds < INT32_MAX ? (DWORD)milliseconds : INT32_MAX);
  return 0;
}

static bool xo_has_input(void) {
  const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  DWORD waiting = 0;
  if (GetFileType(input) == FILE_TYPE_PIPE) return !PeekNamedPipe(input, NULL, 0, NULL, &waiting, NULL) || waiting > 0;
  static INPUT_RECORD events[4096];
  if (!PeekConsoleInputW(input, events, 4096, &waiting)) return true;
  // A console gives nothing before the end of a line.
  for (DWORD index = 0; index < waiting; ++index) {
    const KEY_EVENT_RECORD key = events[index].Event.KeyEvent;
    if (events[index].EventType == KEY_EVENT && key.bKeyDown && key.uChar.UnicodeChar == L'\r') return true;
  }
  return false;
}

// Nothing can wait for a pipe, so input is looked for now and then.
int64_t xo_await(int64_t nanoseconds, int64_t wants_input) {
  const int64_t between_looks = 5000000;
  if (nanoseconds < 0 && !wants_input) return XO_ALL_ARE_STUCK;
  if (wants_input && xo_has_input()) return XO_INPUT_IS_READY;
  if (nanoseconds != 0)
    xo_pause(wants_input && (nanoseconds < 0 || nanoseconds > between_looks) ? between_looks : nanoseconds);
  return 0;
}

static DWORD xo_at_most(int64_t size) {
  return size < (1 << 30) ? (DWORD)size : 1 << 30;
}

static OVERLAPPED* xo_position(OVERLAPPED* place, int64_t offset) {
  place->Offset = (DWORD)offset;
  place->OffsetHigh = (DWORD)(offset >> 32);
  return offset < 0 ? NULL : place;
}

// A console's bytes would be in its code page.
static int64_t xo_read_console(HANDLE console, int64_t address, int64_t capacity) {
  static char* line;
  static size_t taken;
  if (!line || !line[taken]) {
    static wchar_t typed[8192];
    DWORD count = 0;
    if (!ReadConsoleW(console, typed, 8191, &count, NULL)) return xo_last_error();
    typed[typed[0] == 26 ? 0 : count] = 0;
    free(line);
    line = xo_to_utf8(typed);
    taken = 0;
  }
  const size_t left = strlen(line + taken);
  const size_t count = left < (size_t)capacity ? left : (size_t)capacity;
  memcpy((char*)address, line + taken, count);
  taken += count;
  return (int64_t)count;
}

int64_t xo_read_at(int64_t descriptor, int64_t address, int64_t capacity, int64_t offset) {
  const HANDLE handle = xo_handle_of(descriptor);
  DWORD count = 0;
  if (descriptor == 0 && GetConsoleMode(handle, &count)) return xo_read_console(handle, address, capacity);
  if (ReadFile(handle, (void*)address, xo_at_most(capacity), &count, xo_position(&(OVERLAPPED){0}, offset)))
    return count;
  return GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE ? 0 : xo_last_error();
}

int64_t xo_write_at(int64_t descriptor, int64_t address, int64_t size, int64_t offset) {
  DWORD count = 0;
  const BOOL is_written = WriteFile(xo_handle_of(descriptor), (const void*)address, xo_at_most(size), &count,
                                    xo_position(&(OVERLAPPED){0}, offset));
  return is_written ? (int64_t)count : xo_last_error();
}

int64_t xo_read(int64_t descriptor, int64_t address, int64_t capacity) {
  return xo_read_at(descriptor, address, capacity, -1);
}

int64_t xo_write_some(int64_t descriptor, int64_t address, int64_t size) {
  return xo_write_at(descriptor, address, size, -1);
}

int64_t xo_open_file(int64_t path, int64_t modes) {
  const wchar_t* name = xo_wide(path);
  if (xo_is_directory(name)) return xo_error(modes & XO_IS_EXCLUSIVE ? EEXIST : EISDIR);
  DWORD access = GENERIC_READ;
  DWORD creation = OPEN_EXISTING;
  if (modes & XO_WRITES) {
    access = (modes & XO_APPENDS ? FILE_GENERIC_WRITE & ~FILE_WRITE_DATA : GENERIC_WRITE) |
             (modes & XO_READS ? GENERIC_READ : FILE_READ_ATTRIBUTES);
    creation = modes & XO_EMPTIES ? CREATE_ALWAYS : OPEN_ALWAYS;
    if (modes & XO_IS_EXCLUSIVE) creation = CREATE_NEW;
  }
  const HANDLE handle = CreateFileW(name, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                    creation, FILE_ATTRIBUTE_NORMAL, NULL);
  if (handle == INVALID_HANDLE_VALUE) return xo_last_error();
  const int64_t descriptor = xo_checked(_open_osfhandle((intptr_t)handle, _O_BINARY));
  if (descriptor < 0) CloseHandle(handle);
  return descriptor;
}

int64_t xo_open(int64_t path, int64_t opening) {
  if (opening == XO_TO_READ) return xo_open_file(path, XO_READS);
  return xo_open_file(path, XO_WRITES | (opening == XO_TO_APPEND ? XO_APPENDS : XO_EMPTIES));
}

int64_t xo_close(int64_t descriptor) {
  return xo_checked(_close((int)descriptor));
}

static FILETIME xo_file_time(int64_t seconds) {
  const uint64_t ticks = (seconds * 10000000) + xo_epoch;
  return (FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)};
}

int64_t xo_set_times(int64_t path, int64_t accessed, int64_t modified) {
  const HANDLE handle = xo_open_any(path, FILE_WRITE_ATTRIBUTES, true);
  if (handle == INVALID_HANDLE_VALUE) return xo_last_error();
  const FILETIME times[] = {xo_file_time(accessed), xo_file_time(modified)};
  const int64_t outcome = xo_unless(SetFileTime(handle, NULL, &times[0], &times[1]));
  CloseHandle(handle);
  return outcome;
}

int64_t xo_set_owner(int64_t path, int64_t user, int64_t group) {
  return xo_error(ENOTSUP);
}

int64_t xo_change_path(int64_t change, int64_t path, int64_t operand) {
  const wchar_t* name = xo_wide(path);
  const DWORD may_be_unprivileged = 2;
  switch ((enum XoChange)change) {
    case XO_MAKE_DIRECTORY: return xo_unless(CreateDirectoryW(name, NULL));
    case XO_REMOVE_DIRECTORY: return xo_unless(RemoveDirectoryW(name));
    case XO_REMOVE_FILE: return xo_is_directory(name) ? xo_error(EISDIR) : xo_unless(DeleteFileW(name));
    case XO_TOUCH: return xo_set_times(path, time(NULL), time(NULL));
    case XO_SET_MODE: return xo_checked(_wchmod(name, (int)operand & 0600));
    case XO_RENAME: return xo_unless(MoveFileExW(xo_wide(operand), name, MOVEFILE_REPLACE_EXISTING));
    case XO_LINK: return xo_unless(CreateHardLinkW(name, xo_wide(operand), NULL));
    case XO_SYMBOLIC_LINK: {
      const wchar_t* target = xo_wide(operand);
      return xo_unless(CreateSymbolicLinkW(name, target, may_be_unprivileged | xo_is_directory(target)));
    }
  }
  abort();
}

int64_t xo_change_file(int64_t change, int64_t descriptor, int64_t operand) {
  if (change == XO_SYNC || change == XO_SYNC_DATA) return xo_checked(_commit((int)descriptor));
  if (change == XO_ALLOCATE && _filelengthi64((int)descriptor) >= operand) return 0;
  FILE_END_OF_FILE_INFO end = {.EndOfFile = {.QuadPart = operand}};
  return xo_unless(SetFileInformationByHandle(xo_handle_of(descriptor), FileEndOfFileInfo, &end, sizeof end));
}
