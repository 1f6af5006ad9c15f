; dialect: 22
source_filename = “a.c”
