source_filename = “a.c”
;                 ^^^^^ warning[pasted-characters]: 1 curly-quoted string, which LLVM would refuse, is read with straight quotes
@g = global i8 −1
; ^ warning[pasted-characters]: 1 non-breaking or invisible space, which LLVM would refuse, is read as plain space
;              ^ warning[pasted-characters]: 1 typographic dash, which LLVM would refuse, is read as `-`
