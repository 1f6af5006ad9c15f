source_filename = “a.c”
@g = global i8 −1
