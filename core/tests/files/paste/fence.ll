Why does this fail?
;<^^^^^^^^^^^^^^^^^ note[pasted-surroundings]
```llvm
@g = global i8 0, align 3
;                       ^ error[invalid-alignment]
```
