source_filename = “a.c”
;                 ^^^^^ warning[pasted-characters]
@g = global i8 −1
; ^ warning[pasted-characters]
;              ^ warning[pasted-characters]
