// In a compiler, a service that needs a library is a shared object, which the VM or the JIT loads when it is first
// called.
#include <dlfcn.h>
#include <stdio.h>

#include "../services/services.h"
#include "../streams.h"

typedef int64_t (*Service)(int64_t request);

static Service load(const char* path, const char* symbol, const char* library, const char* package) {
  void* object = dlopen(path, RTLD_NOW);
  if (object) return (Service)dlsym(object, symbol);
  char message[1024];
  snprintf(message, sizeof message, "error: this program needs %s: %s\nhint: install it; Debian's package is %s\n",
           library, dlerror(), package);
  xo_fail(message);
}

#define XO_LIBRARY(name, library, package, ...)                                                       \
  int64_t xo_##name(int64_t request) {                                                                \
    static Service service;                                                                           \
    if (!service) service = load("$ORIGIN/../lib/xo/xo_" #name ".so", "xo_" #name, library, package); \
    return service(request);                                                                          \
  }
#include "../services/libraries.def"
