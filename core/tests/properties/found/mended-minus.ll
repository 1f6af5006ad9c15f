@g = global i8 −1
