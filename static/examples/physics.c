// The source of physics.bc:
//   clang --target=x86_64-linux-gnu -O1 -g -fdebug-compilation-dir=. -emit-llvm -c physics.c

struct particle {
  char symbol;
  double mass;
  short charge;
};

const long double planck = 6.62607015e-34L;
const struct particle electron = {'e', 9.1093837139e-31, -1};

double rest_energy(const struct particle *p) {
  const double c = 299792458.0;
  return p ? p->mass * c * c : 0;
}
