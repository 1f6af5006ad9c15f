; dialect: 22
; LLVM makes more flags from these as it reads them.
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6}
!0 = !{i32 1, !"amdgpu_code_object_version", i32 600}
!1 = !{i32 1, !"amdhsa_code_object_version", i32 600}
;             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[duplicate-module-flag]: the module flag `"amdhsa_code_object_version"` is set twice: LLVM also makes it from `"amdgpu_code_object_version"`
;| at `!"amdgpu_code_object_version"`: upgraded as the module is read
!2 = !{i32 1, !"Objective-C Garbage Collection", i32 83953408}
!3 = !{i32 1, !"Swift Major Version", i8 5}
;             ^^^^^^^^^^^^^^^^^^^^^^ error[duplicate-module-flag]: the module flag `"Swift Major Version"` is set twice: LLVM also makes it from `"Objective-C Garbage Collection"`
;| at `!"Objective-C Garbage Collection"`: upgraded as the module is read
!4 = !{i32 3, !"needs", !{!"Swift ABI Version", i32 7}}
!5 = !{i32 1, !"Objective-C Image Info Version", i32 0}
!6 = !{i32 3, !"needs", !{!"Objective-C Class Properties", i32 0}}
