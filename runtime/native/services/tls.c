#include "request.h"
#include "services.h"

int64_t xo_tls(int64_t request) {
  static const struct XoOperation operations[] = {{}};
  return xo_dispatch(request, operations);
}
