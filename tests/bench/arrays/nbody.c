// Moves bodies under each other's gravity, with an array for each coordinate.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { count = 64 };
static const double step = 0.001;
static double x[count], y[count], z[count], vx[count], vy[count], vz[count], mass[count];

static void spread(double* values, int stride, double scale) {
  for (int i = 0; i < count; ++i) values[i] = (i * stride % 67 - 33) * scale;
}

static void advance(void) {
  for (int i = 0; i < count; ++i) {
    for (int j = i + 1; j < count; ++j) {
      double dx = x[i] - x[j];
      double dy = y[i] - y[j];
      double dz = z[i] - z[j];
      double squared = dx * dx + dy * dy + dz * dz + 0.01;
      double pull = step / (squared * sqrt(squared));
      double on_i = mass[j] * pull;
      double on_j = mass[i] * pull;
      vx[i] -= dx * on_i;
      vy[i] -= dy * on_i;
      vz[i] -= dz * on_i;
      vx[j] += dx * on_j;
      vy[j] += dy * on_j;
      vz[j] += dz * on_j;
    }
  }
  for (int i = 0; i < count; ++i) {
    x[i] += step * vx[i];
    y[i] += step * vy[i];
    z[i] += step * vz[i];
  }
}

int main(void) {
  spread(x, 7, 1);
  spread(y, 11, 1);
  spread(z, 13, 1);
  spread(vx, 17, 0.01);
  spread(vy, 19, 0.01);
  spread(vz, 23, 0.01);
  for (int i = 0; i < count; ++i) mass[i] = 1 + i % 5;
  for (int round = 0; round < 30000; ++round) advance();
  double energy = 0;
  for (int i = 0; i < count; ++i) energy += mass[i] * (vx[i] * vx[i] + vy[i] * vy[i] + vz[i] * vz[i]);
  printf("%" PRId64 "\n", (int64_t)(energy * 1000));
}
