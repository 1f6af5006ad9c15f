// padding.ll comes from:
//   clang-22 -target x86_64-linux-gnu -g -fdebug-compilation-dir=. -S -emit-llvm padding.c
typedef struct { char tag; int value; } pair;
struct { char kind; char blank[3]; char flag; const pair pairs[2]; } record = {1, "", 2, {{3, 4}, {5, 6}}};
