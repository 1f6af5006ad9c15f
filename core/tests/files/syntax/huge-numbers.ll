@4294967296 = global ptr @0
;<^^^^^^^^^ warning[integer-wraps]
^4294967297 = flags: 8
;<^^^^^^^^^ warning[integer-wraps]
!4294967296 = !{}
;<^^^^^^^^^ error[number-out-of-range]
