Why does this fail?
```llvm
@g = global i8 0, align 3
```
