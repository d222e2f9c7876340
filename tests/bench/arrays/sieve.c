// Counts primes with the sieve of Eratosthenes.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int64_t count_primes(int64_t limit) {
  uint8_t* composite = calloc(limit + 1, 1);
  int64_t count = 0;
  for (int64_t n = 2; n <= limit; ++n) {
    if (composite[n]) continue;
    ++count;
    for (int64_t multiple = n * n; multiple <= limit; multiple += n) composite[multiple] = 1;
  }
  free(composite);
  return count;
}

int main(void) {
  int64_t total = 0;
  for (int64_t round = 1; round <= 100; ++round) total += count_primes(1000000 + round);
  printf("%" PRId64 "\n", total);
}
