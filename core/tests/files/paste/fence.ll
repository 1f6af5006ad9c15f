Why does this fail?
```llvm
;<^^^^^ note[pasted-surroundings]
@g = global i8 0, align 3
;                       ^ error[invalid-alignment]
```
