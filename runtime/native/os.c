#include "os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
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

__attribute__((always_inline)) static inline int64_t add_status(const struct stat* file, int64_t address,
                                                                int64_t capacity) {
  const int64_t record[] = {file->st_size,  file->st_mode, (int64_t)file->st_nlink, (int64_t)file->st_ino,
                            file->st_uid,   file->st_gid,  (int64_t)file->st_dev,   file->st_atime,
                            file->st_mtime, file->st_ctime};
  return add(address, capacity, 0, record, sizeof record);
}

int64_t xo_status(int64_t path, int64_t follows_link, int64_t address, int64_t capacity) {
  struct stat file;
  if (fstatat(AT_FDCWD, (const char*)path, &file, follows_link ? 0 : AT_SYMLINK_NOFOLLOW) != 0) return xo_error(errno);
  return add_status(&file, address, capacity);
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

__attribute__((always_inline)) static inline int64_t open_with(int64_t path, int flags) {
  const int descriptor = open((const char*)path, flags | O_CLOEXEC, 0666);
  if (descriptor < 0 || descriptor > STDERR_FILENO) return xo_checked(descriptor);
  // C code has closed a standard stream, whose output must not go into this file.
  const int64_t moved = xo_checked(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  close(descriptor);
  return moved;
}

int64_t xo_open(int64_t path, int64_t opening) {
  static const int flags[] = {[XO_TO_READ] = O_RDONLY,
                              [XO_TO_REPLACE] = O_WRONLY | O_CREAT | O_TRUNC,
                              [XO_TO_APPEND] = O_WRONLY | O_CREAT | O_APPEND};
  return open_with(path, flags[opening]);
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

int64_t xo_set_times(int64_t path, int64_t accessed, int64_t modified) {
  const struct timespec times[] = {{.tv_sec = accessed}, {.tv_sec = modified}};
  return xo_checked(utimensat(AT_FDCWD, (const char*)path, times, 0));
}

int64_t xo_set_owner(int64_t path, int64_t user, int64_t group) {
  return xo_checked(chown((const char*)path, (uid_t)user, (gid_t)group));
}

int64_t xo_open_file(int64_t path, int64_t modes) {
  int flags = O_NOCTTY;
  if (modes & XO_WRITES) flags |= O_CREAT | (modes & XO_READS ? O_RDWR : O_WRONLY);
  if (modes & XO_EMPTIES) flags |= O_TRUNC;
  if (modes & XO_APPENDS) flags |= O_APPEND;
  if (modes & XO_IS_EXCLUSIVE) flags |= O_EXCL;
  if (modes & XO_NEVER_WAITS) flags |= O_NONBLOCK;
  return open_with(path, flags);
}

// Until a FIFO has had a writer, only `poll` tells that from its end.
static bool must_wait_to_read(int descriptor) {
  return (fcntl(descriptor, F_GETFL) & O_NONBLOCK) &&
         poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) <= 0;
}

int64_t xo_read_at(int64_t descriptor, int64_t address, int64_t capacity, int64_t offset) {
  if (offset >= 0) return xo_checked(pread((int)descriptor, (void*)address, capacity, offset));
  if (must_wait_to_read((int)descriptor)) return xo_error(EAGAIN);
  return xo_checked(read((int)descriptor, (void*)address, capacity));
}

int64_t xo_write_at(int64_t descriptor, int64_t address, int64_t size, int64_t offset) {
  if (offset >= 0) return xo_checked(pwrite((int)descriptor, (const void*)address, size, offset));
  // Only standard output's SIGPIPE is to end the program.
#ifdef __APPLE__
  if (descriptor != STDOUT_FILENO) fcntl((int)descriptor, F_SETNOSIGPIPE, 1);
  return xo_checked(write((int)descriptor, (const void*)address, size));
#else
  sigset_t broken;
  sigset_t earlier;
  sigemptyset(&broken);
  sigaddset(&broken, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken, &earlier);
  const int64_t count = xo_checked(write((int)descriptor, (const void*)address, size));
  if (count < size) sigtimedwait(&broken, nullptr, &(struct timespec){0});
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  return count;
#endif
}

int64_t xo_file_status(int64_t descriptor, int64_t address, int64_t capacity) {
  struct stat file;
  return fstat((int)descriptor, &file) == 0 ? add_status(&file, address, capacity) : xo_error(errno);
}

int64_t xo_change_file(int64_t change, int64_t descriptor, int64_t operand) {
  switch ((enum XoFileChange)change) {
    case XO_RESIZE: return xo_checked(ftruncate((int)descriptor, operand));
#ifdef __APPLE__
    case XO_ALLOCATE: {
      struct stat file;
      if (fstat((int)descriptor, &file) != 0) return xo_error(errno);
      return file.st_size < operand ? xo_checked(ftruncate((int)descriptor, operand)) : 0;
    }
    case XO_SYNC_DATA:
#else
    case XO_ALLOCATE: {
      const int error = posix_fallocate((int)descriptor, 0, operand);
      return error == 0 ? 0 : xo_error(error);
    }
    case XO_SYNC_DATA: return xo_checked(fdatasync((int)descriptor));
#endif
    case XO_SYNC: return xo_checked(fsync((int)descriptor));
  }
  abort();
}
