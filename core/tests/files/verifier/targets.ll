; dialect: 22
target datalayout = "e-i64:60"
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-data-layout]: expected an alignment in bits here: 8, 16, 32 or another power of two up to 32768
;| at `60`
