#!/bin/sh
# Rebuilds the binary inputs of the bitcode tests from the sources beside them. The tests themselves need no LLVM.
set -eu
cd "$(dirname "$0")"

# Each source is rewritten as llvm-dis prints it, since the tests expect exactly that.
assemble() {
  "llvm-as-$1" < "$2.ll" > "$2.bc"
  "llvm-dis-$1" < "$2.bc" | sed -e '/^;/d' -e 's/ *; preds.*//' | sed '/./,$!d' > "$2.ll"
}

embed() {
  printf '.section %s\n.incbin "twice.bc"\n' "$2" | llvm-mc-22 -triple "$1" -filetype obj -o "$3"
}

assemble 22 modern
assemble 22 twice
assemble 14 typed
assemble 22 summary
assemble 22 index
llvm-cat-22 twice.bc modern.bc -o two-modules.bc
embed x86_64-linux .llvmbc elf.o
embed arm64-apple-macos __LLVM,__bitcode macho.o
embed x86_64-windows .llvmbc coff.obj
llvm-mc-22 -triple x86_64-linux -filetype obj -o no-bitcode.o < /dev/null
