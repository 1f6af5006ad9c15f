; dialect: 22
source_filename = “a.c”
;                 ^ error[expected-token]
