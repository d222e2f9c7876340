#include "request.h"
#include "services.h"

int64_t xo_sqlite(int64_t request) {
  static const struct XoOperation operations[] = {{}};
  return xo_dispatch(request, operations);
}
