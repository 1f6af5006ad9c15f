; dialect: 22
source_filename = “a.c”
;                 ^ error[expected-token]: expected a quoted string, found the character U+201C
