#include "errors.h"

#include <errno.h>
#include <stddef.h>

static const int wasi_input_output = 29;

// In the order of their numbers in WASI.
static const uint8_t errors[] = {0,
                                 E2BIG,
                                 EACCES,
                                 EADDRINUSE,
                                 EADDRNOTAVAIL,
                                 EAFNOSUPPORT,
                                 EAGAIN,
                                 EALREADY,
                                 EBADF,
                                 EBADMSG,
                                 EBUSY,
                                 ECANCELED,
                                 ECHILD,
                                 ECONNABORTED,
                                 ECONNREFUSED,
                                 ECONNRESET,
                                 EDEADLK,
                                 EDESTADDRREQ,
                                 EDOM,
                                 EDQUOT,
                                 EEXIST,
                                 EFAULT,
                                 EFBIG,
                                 EHOSTUNREACH,
                                 EIDRM,
                                 EILSEQ,
                                 EINPROGRESS,
                                 EINTR,
                                 EINVAL,
                                 EIO,
                                 EISCONN,
                                 EISDIR,
                                 ELOOP,
                                 EMFILE,
                                 EMLINK,
                                 EMSGSIZE,
                                 EMULTIHOP,
                                 ENAMETOOLONG,
                                 ENETDOWN,
                                 ENETRESET,
                                 ENETUNREACH,
                                 ENFILE,
                                 ENOBUFS,
                                 ENODEV,
                                 ENOENT,
                                 ENOEXEC,
                                 ENOLCK,
                                 ENOLINK,
                                 ENOMEM,
                                 ENOMSG,
                                 ENOPROTOOPT,
                                 ENOSPC,
                                 ENOSYS,
                                 ENOTCONN,
                                 ENOTDIR,
                                 ENOTEMPTY,
                                 ENOTRECOVERABLE,
                                 ENOTSOCK,
                                 ENOTSUP,
                                 ENOTTY,
                                 ENXIO,
                                 EOVERFLOW,
                                 EOWNERDEAD,
                                 EPERM,
                                 EPIPE,
                                 EPROTO,
                                 EPROTONOSUPPORT,
                                 EPROTOTYPE,
                                 ERANGE,
                                 EROFS,
                                 ESPIPE,
                                 ESRCH,
                                 ESTALE,
                                 ETIMEDOUT,
                                 ETXTBSY,
                                 EXDEV};

int64_t xo_error(int number) {
  for (size_t index = 1; index < sizeof errors; ++index) {
    if (errors[index] == number) return -(int64_t)index;
  }
  return -wasi_input_output;
}

int64_t xo_checked(int64_t result) {
  return result < 0 ? xo_error(errno) : result;
}
