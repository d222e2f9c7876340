#include "os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "errors.h"

// NOLINTNEXTLINE(readability-redundant-declaration): only some C libraries declare it.
extern char** environ;

static char** program_arguments;

// Adds to an answer that has `size` bytes so far, and gives its new size.
static int64_t add(int64_t address, int64_t capacity, int64_t size, const void* bytes, size_t count) {
  if (size + (int64_t)count <= capacity) memcpy((char*)address + size, bytes, count);
  return size + (int64_t)count;
}

static int64_t add_each(char** strings, int64_t address, int64_t capacity) {
  int64_t size = 0;
  for (; strings && *strings; ++strings) size = add(address, capacity, size, *strings, strlen(*strings) + 1);
  return size;
}

void xo_set_arguments(char** arguments) {
  program_arguments = arguments;
}

int64_t xo_arguments(int64_t address, int64_t capacity) {
  return add_each(program_arguments, address, capacity);
}

int64_t xo_environment(int64_t address, int64_t capacity) {
  return add_each(environ, address, capacity);
}

int64_t xo_list_directory(int64_t path, int64_t address, int64_t capacity) {
  DIR* directory = opendir((const char*)path);
  if (!directory) return xo_error(errno);
  int64_t size = 0;
  errno = 0;
  for (const struct dirent* entry = readdir(directory); entry; entry = readdir(directory))
    size = add(address, capacity, size, entry->d_name, strlen(entry->d_name) + 1);
  if (errno != 0) size = xo_error(errno);
  closedir(directory);
  return size;
}

int64_t xo_terminal_size(int64_t address, int64_t capacity) {
  struct winsize window;
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0) return xo_error(errno);
  const int64_t record[] = {window.ws_row, window.ws_col};
  return add(address, capacity, 0, record, sizeof record);
}

int64_t xo_status(int64_t path, int64_t follows_link, int64_t address, int64_t capacity) {
  struct stat file;
  if (fstatat(AT_FDCWD, (const char*)path, &file, follows_link ? 0 : AT_SYMLINK_NOFOLLOW) != 0) return xo_error(errno);
  const int64_t record[] = {file.st_size,  file.st_mode, (int64_t)file.st_nlink, (int64_t)file.st_ino,
                            file.st_uid,   file.st_gid,  (int64_t)file.st_dev,   file.st_atime,
                            file.st_mtime, file.st_ctime};
  return add(address, capacity, 0, record, sizeof record);
}

int64_t xo_working_directory(int64_t address, int64_t capacity) {
  char* path = getcwd(nullptr, 0);
  if (!path) return xo_error(errno);
  const int64_t size = add(address, capacity, 0, path, strlen(path));
  free(path);
  return size;
}

int64_t xo_read_link(int64_t path, int64_t address, int64_t capacity) {
  return xo_checked(readlink((const char*)path, (char*)address, capacity));
}

static int64_t nanoseconds_of(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (now.tv_sec * 1000000000) + now.tv_nsec;
}

int64_t xo_clock(void) {
  return nanoseconds_of(CLOCK_REALTIME);
}

int64_t xo_monotonic_clock(void) {
  return nanoseconds_of(CLOCK_MONOTONIC);
}

// As on Erlang, the zone is the one that the program was started in.
static void settle_zone(void) {
  static bool is_settled;
  if (!is_settled) tzset();
  is_settled = true;
}

int64_t xo_utc_offset(void) {
  const time_t now = time(nullptr);
  struct tm local;
  settle_zone();
  return localtime_r(&now, &local) ? local.tm_gmtoff : 0;
}

int64_t xo_set_variable(int64_t name, int64_t value) {
  settle_zone();
  return xo_checked(value == 0 ? unsetenv((const char*)name) : setenv((const char*)name, (const char*)value, 1));
}

int64_t xo_pause(int64_t nanoseconds) {
  const struct timespec length = {.tv_sec = nanoseconds / 1000000000, .tv_nsec = nanoseconds % 1000000000};
  return xo_checked(nanosleep(&length, nullptr));
}

// Another process may have made a shared pipe non-blocking.
static bool can_try_again(int64_t descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  poll(&(struct pollfd){.fd = (int)descriptor, .events = event}, 1, -1);
  return true;
}

int64_t xo_read(int64_t descriptor, int64_t address, int64_t capacity) {
  for (;;) {
    const ssize_t count = read((int)descriptor, (void*)address, capacity);
    if (count >= 0 || !can_try_again(descriptor, POLLIN)) return xo_checked(count);
  }
}

int64_t xo_write_some(int64_t descriptor, int64_t address, int64_t size) {
  for (;;) {
    const ssize_t count = write((int)descriptor, (const void*)address, size);
    if (count >= 0 || !can_try_again(descriptor, POLLOUT)) return xo_checked(count);
  }
}

int64_t xo_open(int64_t path, int64_t opening) {
  static const int flags[] = {[XO_TO_READ] = O_RDONLY,
                              [XO_TO_REPLACE] = O_WRONLY | O_CREAT | O_TRUNC,
                              [XO_TO_APPEND] = O_WRONLY | O_CREAT | O_APPEND};
  const int descriptor = open((const char*)path, flags[opening] | O_CLOEXEC, 0666);
  if (descriptor < 0 || descriptor > STDERR_FILENO) return xo_checked(descriptor);
  // C code has closed a standard stream, whose output must not go into this file.
  const int64_t moved = xo_checked(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  close(descriptor);
  return moved;
}

int64_t xo_close(int64_t descriptor) {
  return xo_checked(close((int)descriptor));
}

int64_t xo_change_path(int64_t change, int64_t path, int64_t operand) {
  const char* name = (const char*)path;
  const char* other = (const char*)operand;
  switch ((enum XoChange)change) {
    case XO_MAKE_DIRECTORY: return xo_checked(mkdir(name, 0777));
    case XO_REMOVE_DIRECTORY: return xo_checked(rmdir(name));
    case XO_REMOVE_FILE: return xo_checked(unlink(name));
    case XO_TOUCH: return xo_checked(utimensat(AT_FDCWD, name, nullptr, 0));
    case XO_SET_MODE: return xo_checked(chmod(name, (mode_t)operand));
    case XO_RENAME: return xo_checked(rename(other, name));
    case XO_LINK: return xo_checked(link(other, name));
    case XO_SYMBOLIC_LINK: return xo_checked(symlink(other, name));
  }
  abort();
}
