#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Not from getrusage, whose peak includes that of the process that started this one.
static long peak_kilobytes(void) {
  static const char label[] = "VmHWM:";
  FILE* status = fopen("/proc/self/status", "r");
  char line[256];
  while (status && fgets(line, sizeof line, status)) {
    if (strncmp(line, label, strlen(label)) != 0) continue;
    fclose(status);
    return strtol(line + strlen(label), NULL, 10);
  }
  abort();
}
