declare void @f()
;< warning[text-encoding]: the file starts with a byte order mark, which LLVM cannot read; irlens has decoded it
