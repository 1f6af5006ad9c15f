%point = type { i32, i32 }
%point = type { i64 }
;<^^^^ error[redefinition]: `%point` is defined twice
;| defined again here
;| at `%point`: first defined here
$once = comdat any
$once = comdat largest
;<^^^ error[redefinition]: `$once` is defined twice
;| defined again here
;| at `$once`: first defined here
@on_ticks = global i32 0, comdat($never)
;                                ^^^^^^ error[undefined-name]: the comdat `$never` is never defined
@handler = global ptr @on_tick
;                     ^^^^^^^^ error[undefined-name]: `@on_tick` is never declared or defined; did you mean `@on_ticks`?
@corner = external global %piont
;                         ^^^^^^ error[undefined-name]: the type `%piont` is never defined; did you mean `%point`?
@handler = global i8 0
;<^^^^^^ error[redefinition]: `@handler` is defined twice
;| defined again here
;| at `@handler`: first defined here
@"a\00b" = global i8 0
;<^^^^^^ error[invalid-name]: a name cannot hold a NUL byte
@wide = global i64 @on_ticks
;                  ^^^^^^^^^ error[type-mismatch]: `@on_ticks` is an address, so its type is a pointer, not `i64`
@far = global ptr addrspace(1) @on_ticks
;                              ^^^^^^^^^ error[type-mismatch]: `@on_ticks` has type `ptr`, but is used as `ptr addrspace(1)`
;| at `@on_ticks`: defined here
@label = global ptr blockaddress(@locals, %nowhere)

declare void @grouped() #7
;                       ^^ warning[undefined-attribute-group]: the attribute group `#7` is never defined

define i32 @locals(i32 %count, ptr %p) {
entry:
  %count = add i32 1, 2
; ^^^^^^ error[redefinition]: `%count` is already the name of a parameter
;| defined again here
;| at `i32 %count`: first defined here
  %stored = store i32 0, ptr %p
; ^^^^^^^ error[invalid-name]: `store` has no result to name
  %total = add i32 %cuont, 1
;                  ^^^^^^ error[undefined-local]: this function has no value `%cuont`; did you mean `%count`?
  %long = add i64 %total, %total
;                 ^^^^^^ error[type-mismatch]: `%total` has type `i32`, but is used as `i64`
;| expected `i64`
;| at `%total = add i32 %cuont, 1`: defined as `i32` here
  %user = add i32 %long, 1
  br label %exti
;          ^^^^^ error[undefined-local]: this function has no block `%exti`; did you mean `%exit`?
exit:
  ret i32 0, !note !9
;                  ^^ error[undefined-name]: the metadata node `!9` is never defined
}

!0 = !{}
!0 = !{i32 %count}
;< error[redefinition]: `!0` is defined twice
;| defined again here
;| at `!0 = !{}`: first defined here
;          ^^^^^^ error[invalid-name]: `%count` is local to a function, but only a constant can stand here
