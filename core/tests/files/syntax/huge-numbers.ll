@4294967296 = global ptr @0
;<^^^^^^^^^ warning[integer-wraps]: a numbered name can be at most 4294967295, and LLVM takes this one for 0
^4294967297 = flags: 8
;<^^^^^^^^^ warning[integer-wraps]: a numbered name can be at most 4294967295, and LLVM takes this one for 1
!4294967296 = !{}
;<^^^^^^^^^ error[number-out-of-range]: a numbered name can be at most 4294967295
