; dialect: 22
target datalayout = "e-i64:60"
;<^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-data-layout]
