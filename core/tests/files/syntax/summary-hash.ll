^0 = module: (path: "a.bc", hash: (1, 2, 3, 4, 4294967296))
;                                              ^^^^^^^^^^ error[number-out-of-range]: a word of a hash can be at most 4294967295
