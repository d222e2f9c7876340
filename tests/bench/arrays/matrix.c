// Multiplies square matrices, a row at a time.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static double* matrix(int64_t size, int64_t seed) {
  double* cells = malloc(size * size * sizeof(double));
  for (int64_t i = 0; i < size; ++i) {
    for (int64_t j = 0; j < size; ++j) cells[i * size + j] = (double)((i * seed + j) % 17);
  }
  return cells;
}

static double* multiply(const double* left, const double* right, int64_t size) {
  double* product = calloc(size * size, sizeof(double));
  for (int64_t i = 0; i < size; ++i) {
    for (int64_t k = 0; k < size; ++k) {
      double factor = left[i * size + k];
      for (int64_t j = 0; j < size; ++j) product[i * size + j] += factor * right[k * size + j];
    }
  }
  return product;
}

int main(void) {
  double total = 0;
  for (int64_t round = 1; round <= 40; ++round) {
    int64_t size = 300 + round;
    double* left = matrix(size, 3);
    double* right = matrix(size, round);
    double* product = multiply(left, right, size);
    for (int64_t i = 0; i < size; ++i) total += product[i * size + i];
    free(left);
    free(right);
    free(product);
  }
  printf("%" PRId64 "\n", (int64_t)total);
}
