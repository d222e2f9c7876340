// Opens descriptors with flags, which only Linux does in one step.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "../portability.h"

#ifdef __linux__
#define XO_CLOSED_ON_EXEC SOCK_CLOEXEC
#define XO_NEVER_BLOCKS SOCK_NONBLOCK
#else
#define XO_CLOSED_ON_EXEC 0
#define XO_NEVER_BLOCKS 0
#define MSG_CMSG_CLOEXEC 0
#endif

// Sets what the call that gave the descriptor could not. `flags` has `O_NONBLOCK`, or is 0.
static inline int xo_with_flags(int descriptor, XO_UNUSED int flags) {
#ifndef __linux__
  if (descriptor >= 0) {
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(descriptor, F_SETFL, flags);
    fcntl(descriptor, F_SETNOSIGPIPE, 1);
  }
#endif
  return descriptor;
}

#ifndef __linux__
static inline int xo_pipe(int ends[2], int flags) {
  if (pipe(ends) != 0) return -1;
  for (int index = 0; index < 2; ++index) xo_with_flags(ends[index], flags & O_NONBLOCK);
  return 0;
}
#define pipe2 xo_pipe
#define accept4(listener, address, size, flags) accept(listener, address, size)
#endif
