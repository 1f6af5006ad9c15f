; dialect: 23
target triple = "amdgpu12.00-amd-amdhsa"

@note = global i32 1, section ".note", !elf_section_properties !{i32 7, i64 0}
@short = global i32 1, section ".note", !elf_section_properties !{i32 7}
;                                                               ^^^^^^^^ error[malformed-attachment]: `!elf_section_properties` must hold the section's type and the size of its entries, but this one has 1 element
;| at `!elf_section_properties !{i32 7}`: attached here
@twin = alias void (), ptr @plain

define void @plain() {
  ret void
}

define void @values(ptr %p) {
  load <2 x half>, ptr %p, !nofpclass !{i32 516}, !noundef !{}, !invariant.load !{}
  load i16, ptr %p, !nofpclass !{i32 516}
;                   ^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]: `!nofpclass` needs a result that is floating-point, but this `load` gives `i16`
  load half, ptr %p, !nofpclass !{i32 2048}
;                                 ^^^^^^^^ error[malformed-attachment]: the mask of classes of `!nofpclass` must be from 1 to 1023, but it is `i32 2048`
;| at `!nofpclass !{i32 2048}`: attached here
  freeze ptr %p, !noundef !{}
;                ^^^^^^^^^^^^ error[misplaced-attachment]: `!noundef` is only for `load`, not for `freeze`
  load i8, ptr %p, !amdgpu.expected.active.lanes !{!"all"}
;                                                  ^^^^^^ error[malformed-attachment]: the number of lanes of `!amdgpu.expected.active.lanes` must be an `i32`, but it is the string `"all"`
;| at `!amdgpu.expected.active.lanes !{!"all"}`: attached here
  call <2 x i8> @llvm.masked.load(ptr %p, <2 x i1> poison, <2 x i8> poison), !invariant.load !{}
  call void @llvm.masked.store(<2 x i8> poison, ptr %p, <2 x i1> poison), !invariant.load !{}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]: `!invariant.load` is for loads and for intrinsics that only read, but this call may write
;| at `!invariant.load !{}`: attached here
  call void @plain() memory(none), !invariant.load !{}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[misplaced-attachment]: `!invariant.load` is for loads and for intrinsics that only read, but this call is of another function
;| at `!invariant.load !{}`: attached here
  ret void
}

define void @calls(ptr %target) {
  call void %target(), !inline_history !{null, ptr @values, ptr @twin}, !callee_type !{!{!"_ZTSFvvE.generalized"}}
  call void %target(), !inline_history !{ptr @note}
;                                        ^^^^^^^^^ error[malformed-attachment]: each element of `!inline_history` must be a function or `null`, but it is `ptr @note`
;| at `!inline_history !{ptr @note}`: attached here
  call void %target(), !callee_type !{!{i64 0, !"_ZTSFvvE.generalized"}}
;                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]: a callee type must hold only a type name since LLVM 23, but this one has 2 elements
;| at `!callee_type !{!{i64 0, !"_ZTSFvvE.generalized"}}`: attached here
  call void %target(), !prof !{!"VP", i32 0, i64 9, i64 77, i64 5, i32 77, i64 4}
;                                                                  ^^^^^^ error[invalid-profile]: a value profile counts each value once: add the counts up
;| at `i64 77`: the same value
;| at `!prof !{!"VP", i32 0, i64 9, i64 77, i64 5, i32 77, i64 4}`: attached here
  call void %target(), !memprof !{!{!{i64 5}, !"notcold"}}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-profile]: since LLVM 23, a call with `!memprof` also needs `!callsite`
;| at `!memprof !{!{!{i64 5}, !"notcold"}}`: attached here
  ret void
}

define void @hints(ptr %to, ptr %from) {
  store i8 0, ptr %to, !mem.cache_hint !{i32 1, !{!"level", i32 2, !"policy", !"keep"}}
  store i8 0, ptr %to, !mem.cache_hint !{i32 0, !{}}
;                                        ^^^^^ error[malformed-attachment]: each number of `!mem.cache_hint` must be the position, from 0, of an operand that is a pointer, but it is `i32 0`
;| at `!mem.cache_hint !{i32 0, !{}}`: attached here
  store i8 0, ptr %to, !mem.cache_hint !{i32 1, !{!"level", i32 2, !"level", i32 3}}
;                                                                  ^^^^^^^^ error[malformed-attachment]: the cache hint `"level"` is given twice
;| at `!"level"`: the first
;| at `!mem.cache_hint !{i32 1, !{!"level", i32 2, !"level", i32 3}`: attached here
  call void @llvm.memmove(ptr %to, ptr %from, i32 4, i1 false), !mem.cache_hint !{i32 0, !{}, i32 1, !{}}
  call void @llvm.memmove(ptr %to, ptr %from, i32 4, i1 false), !mem.cache_hint !{i32 1, !{}, i32 1, !{}}
;                                                                                             ^^^^^ error[malformed-attachment]: each operand number of `!mem.cache_hint` must be greater than the one before, but it is `i32 1`
;| at `!mem.cache_hint !{i32 1, !{}, i32 1, !{}}`: attached here
  call i8 @llvm.ctpop(i8 1), !mem.cache_hint !{}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]: `!mem.cache_hint` is for accesses to memory, and this call makes none
;| at `!mem.cache_hint !{}`: attached here
  call void @plain(), !mem.cache_hint !{}
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]: of calls, only those of intrinsics that LLVM knows can have `!mem.cache_hint`
;| at `!mem.cache_hint !{}`: attached here
  ret void
}

declare !reqd_work_group_size !{i32 16, i32 2, i32 2} void @agrees() "amdgpu-flat-work-group-size"="64, 0x40"
declare !reqd_work_group_size !{i32 16, i32 2, i32 2} void @differs() "amdgpu-flat-work-group-size"="1,64"
;                             ^^^^^^^^^^^^^^^^^^^^^^^ error[malformed-attachment]: on AMDGPU, a function with this size needs the attribute `"amdgpu-flat-work-group-size"="64,64"`
;| at `!reqd_work_group_size !{i32 16, i32 2, i32 2}`: attached here
declare !reqd_work_group_size !{i64 -1, i32 2, i32 1} void @huge()
;                                       ^^^^^ error[malformed-attachment]: the number of work items in a group must fit in 64 bits
;| at `!reqd_work_group_size !{i64 -1, i32 2, i32 1}`: attached here

!llvm.module.flags = !{!0, !1, !2, !3}
!0 = !{i32 7, !"amdgpu.buffer.oob.mode", i32 5}
;                                        ^^^^^ error[malformed-module-flag]: the value of a flag for accesses out of bounds must be 0, 1 or 2, but it is `i32 5`
;| at `!0`: listed as a flag here
!1 = !{i32 2, !"amdgpu.tbuffer.oob.mode", i32 1}
;      ^^^^^ error[malformed-module-flag]: the behaviour of a flag for accesses out of bounds must be 7 (max), but it is `i32 2`
;| at `!1`: listed as a flag here
!2 = !{i32 1, !"ptrauth-init-fini", i32 0}
!3 = !{i32 1, !"ptrauth-init-fini-address-discrimination", i32 1}
;             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[unmet-module-flag]: the module flag `"ptrauth-init-fini-address-discrimination"` needs `"ptrauth-init-fini"` to be 1 too
