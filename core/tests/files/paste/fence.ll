Why does this fail?
;<^^^^^^^^^^^^^^^^^ note[pasted-surroundings]: what is not IR is skipped (3 lines)
```llvm
@g = global i8 0, align 3
;                       ^ error[invalid-alignment]: the alignment 3 is not a power of two
```
