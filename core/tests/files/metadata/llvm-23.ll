; dialect: 23
target triple = "amdgpu12.00-amd-amdhsa"

@note = global i32 1, section ".note", !elf_section_properties !{i32 7, i64 0}
@short = global i32 1, section ".note", !elf_section_properties !{i32 7}
;                                                               ^^^^^^^^ error[malformed-attachment]
@twin = alias void (), ptr @plain

define void @plain() {
  ret void
}

define void @values(ptr %p) {
  load <2 x half>, ptr %p, !nofpclass !{i32 516}, !noundef !{}, !invariant.load !{}
  load i16, ptr %p, !nofpclass !{i32 516}
;                   ^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]
  load half, ptr %p, !nofpclass !{i32 2048}
;                                 ^^^^^^^^ error[malformed-attachment]
  freeze ptr %p, !noundef !{}
;                ^^^^^^^^^^^^ error[misplaced-attachment]
  load i8, ptr %p, !amdgpu.expected.active.lanes !{!"all"}
;                                                  ^^^^^^ error[malformed-attachment]
  call <2 x i8> @llvm.masked.load(ptr %p, <2 x i1> poison, <2 x i8> poison), !invariant.load !{}
  call void @llvm.masked.store(<2 x i8> poison, ptr %p, <2 x i1> poison), !invariant.load !{}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]
  call void @plain() memory(none), !invariant.load !{}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]
  ret void
}

define void @calls(ptr %target) {
  call void %target(), !inline_history !{null, ptr @values, ptr @twin}, !callee_type !{!{!"_ZTSFvvE.generalized"}}
  call void %target(), !inline_history !{ptr @note}
;                                        ^^^^^^^^^ error[malformed-attachment]
  call void %target(), !callee_type !{!{i64 0, !"_ZTSFvvE.generalized"}}
;                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]
  call void %target(), !prof !{!"VP", i32 0, i64 9, i64 77, i64 5, i32 77, i64 4}
;                                                                  ^^^^^^ error[invalid-profile]
  call void %target(), !memprof !{!{!{i64 5}, !"notcold"}}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-profile]
  ret void
}

define void @hints(ptr %to, ptr %from) {
  store i8 0, ptr %to, !mem.cache_hint !{i32 1, !{!"level", i32 2, !"policy", !"keep"}}
  store i8 0, ptr %to, !mem.cache_hint !{i32 0, !{}}
;                                        ^^^^^ error[malformed-attachment]
  store i8 0, ptr %to, !mem.cache_hint !{i32 1, !{!"level", i32 2, !"level", i32 3}}
;                                                                  ^^^^^^^^ error[malformed-attachment]
  call void @llvm.memmove(ptr %to, ptr %from, i32 4, i1 false), !mem.cache_hint !{i32 0, !{}, i32 1, !{}}
  call void @llvm.memmove(ptr %to, ptr %from, i32 4, i1 false), !mem.cache_hint !{i32 1, !{}, i32 1, !{}}
;                                                                                             ^^^^^ error[malformed-attachment]
  call i8 @llvm.ctpop(i8 1), !mem.cache_hint !{}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]
  call void @plain(), !mem.cache_hint !{}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]
  ret void
}

declare !reqd_work_group_size !{i32 16, i32 2, i32 2} void @agrees() "amdgpu-flat-work-group-size"="64, 0x40"
declare !reqd_work_group_size !{i32 16, i32 2, i32 2} void @differs() "amdgpu-flat-work-group-size"="1,64"
;                             ^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]
declare !reqd_work_group_size !{i64 -1, i32 2, i32 1} void @huge()
;                                       ^^^^^ error[malformed-attachment]

!llvm.module.flags = !{!0, !1, !2, !3}
!0 = !{i32 7, !"amdgpu.buffer.oob.mode", i32 5}
;                                        ^^^^^ error[malformed-module-flag]
!1 = !{i32 2, !"amdgpu.tbuffer.oob.mode", i32 1}
;      ^^^^^ error[malformed-module-flag]
!2 = !{i32 1, !"ptrauth-init-fini", i32 0}
!3 = !{i32 1, !"ptrauth-init-fini-address-discrimination", i32 1}
;             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[unmet-module-flag]
