// Each `NAME_layout` is what Clang says of `NAME`: its size, its alignment and the offset of each field.
// The three listings beside this file come from:
//   clang-22 -target TARGET -S -emit-llvm layouts.c -o layouts-TARGET.ll
#define AT(type, field) __builtin_offsetof(struct type, field)
#define REPORT(type) \
  struct type type; \
  const unsigned type##_layout[] = {sizeof(struct type), _Alignof(struct type), AT(type, a), AT(type, b), AT(type, c), AT(type, d)}

struct integers { char a; long long b; short c; int d; };
struct floats { char a; long double b; float c; double d; };
struct __attribute__((packed)) packed { char a; double b; short c; void *d; };
struct nested { char a; struct integers b[3]; struct packed c; void *d; };
struct vectors { short a; float __attribute__((vector_size(8))) b; char c[5]; _Complex double d; };

REPORT(integers);
REPORT(floats);
REPORT(packed);
REPORT(nested);
REPORT(vectors);
