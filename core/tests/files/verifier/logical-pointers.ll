; dialect: 23
define ptr @second(ptr %pair) {
  %slot = alloca i16
;         ^^^^^^ error[physical-pointer]: the module flag `require-logical-pointer` rules out `alloca`
;| use `llvm.structured.alloca`
  %second = getelementptr i16, ptr %pair, i32 1
;           ^^^^^^^^^^^^^ error[physical-pointer]: the module flag `require-logical-pointer` rules out `getelementptr`
;| use `llvm.structured.gep`
  ret ptr %second
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"require-logical-pointer", i1 true}
