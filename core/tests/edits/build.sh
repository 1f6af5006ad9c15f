#!/bin/sh
# Compiles the samples: one with debug info, as text and bitcode, and one without.
set -eu
cd "$(dirname "$0")"
flags="-fno-unroll-loops -fno-discard-value-names -fdebug-compilation-dir=. -emit-llvm sample.c"
clang-22 -O1 -g -S $flags -o debug.ll
clang-22 -O1 -g -c $flags -o debug.bc
clang-22 -O0 -S $flags -o plain.ll
