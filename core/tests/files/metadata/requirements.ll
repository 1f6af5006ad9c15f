; dialect: 22
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5}
!0 = !{i32 1, !"abi", !{i32 1}}
; Equal nodes are one node, and requirements may share a name.
!1 = !{i32 3, !"needs", !{!"abi", !{i32 1}}}
!2 = !{i32 3, !"needs", !{!"abi", !{i32 2}}}
;                                 ^^^^^^^^ error[unmet-module-flag]: the module flag `"abi"` is required to be a tuple, but it is a tuple
;| at `!{i32 1}`: set here
!3 = !{i32 3, !"needs", !{!"absent", i32 1}}
;                         ^^^^^^^^^ error[unmet-module-flag]: the module flag `"absent"` is required, but the module does not set it
;| at `i32 3`: behaviour 3 makes this a requirement
!4 = !{i32 1, !"aarch64-elf-pauthabi-version", i32 1}
;             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[unmet-module-flag]: the module flag `"aarch64-elf-pauthabi-version"` needs `"aarch64-elf-pauthabi-platform"` beside it
!5 = !{i32 8, !"least", i32 0}
