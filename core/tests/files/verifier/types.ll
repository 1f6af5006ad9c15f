; dialect: 22
%opaque = type opaque
%holder = type { i8, %opaque }
%lanes = type { <vscale x 1 x i32>, <vscale x 1 x i32> }
%mixed = type { i32, <vscale x 1 x i32> }

%list = type { i32, ptr }

%endless = type { i32, [2 x %endless] }
;                      ^^^^^^^^^^^^^^ error[recursive-type]: the struct `%endless` holds itself
;| this field leads back to it

%ping = type { %pong }
;              ^^^^^ error[recursive-type]: the struct `%ping` holds itself
;| this field leads back to it
;| at `%pong = type { %ping }`: this holds `%ping`
%pong = type { %ping }

define void @alloca_opaque() {
  %a = alloca %holder
;      ^^^^^^ error[unsized-type]: `alloca` needs a type that has a size, but `%holder` has none
  ret void
}

define void @alloca_function() {
  %a = alloca void ()
;      ^^^^^^ error[unsized-type]: `alloca` needs a type that has a size, but `void ()` has none
  ret void
}

define void @alloca_token() {
  %a = alloca token
;      ^^^^^^ error[unsized-type]: `alloca` needs a type that has a size, but `token` has none
  ret void
}

define void @alloca_mixed() {
  %a = alloca %mixed
;      ^^^^^^ error[unsized-type]: `alloca` needs a type that has a size, but `%mixed` has none
  ret void
}

define void @alloca_lanes() {
  %a = alloca %lanes
  ret void
}

define void @alloca_scalable_array() {
  %a = alloca [2 x <vscale x 1 x i32>]
  ret void
}

define void @alloca_amx() {
  %a = alloca x86_amx
;      ^^^^^^ error[unsized-type]: an `x86_amx` lives in a register, so `alloca` cannot hold one
  ret void
}

define void @load_holder(ptr %p) {
  %v = load %holder, ptr %p, align 1
;      ^^^^ error[unsized-type]: `load` needs a type that has a size, but `%holder` has none
  ret void
}

define void @load_lanes(ptr %p) {
  %v = load %lanes, ptr %p
  ret void
}

define void @store_mixed(ptr %p, %mixed %v) {
  store %mixed %v, ptr %p
; ^^^^^ error[unsized-type]: `store` needs a type that has a size, but `%mixed` has none
  ret void
}

define void @step_over_opaque(ptr %p) {
  %q = getelementptr %opaque, ptr %p
;      ^^^^^^^^^^^^^ error[unsized-type]: `getelementptr` needs a type that has a size, but `%opaque` has none
  ret void
}

define void @step_into_lanes(ptr %p) {
  %q = getelementptr %lanes, ptr %p, i32 0, i32 1
;      ^^^^^^^^^^^^^ error[scalable-type]: the fields of `%lanes` are scalable, so they have no fixed offsets
  ret void
}

define void @step_over_scalable(ptr %p) {
  %q = getelementptr <vscale x 1 x i32>, ptr %p, i32 1
  ret void
}

define void @step_over_array_of_lanes(ptr %p) {
  %q = getelementptr [2 x %lanes], ptr %p, i32 1
  ret void
}

define void @alloca_unknown_target() {
  %a = alloca target("mine")
;      ^^^^^^ error[unsized-type]: `alloca` needs a type that has a size, but `target("mine")` has none
  ret void
}

define void @alloca_barrier() {
  %a = alloca target("amdgcn.named.barrier", 0)
;      ^^^^^^ error[target-type-storage]: a `target("amdgcn.named.barrier", 0)` cannot be kept on the stack
  ret void
}

define void @alloca_image() {
  %a = alloca target("spirv.Image")
  ret void
}

define void @alloca_padding() {
  %a = alloca target("dx.Padding", 4)
;      ^^^^^^ error[target-type-storage]: a `target("dx.Padding", 4)` cannot be kept on the stack
  ret void
}

define void @alloca_buffer() {
  %a = alloca target("dx.RawBuffer", i8, 0, 0)
  ret void
}

define void @alloca_count() {
  %a = alloca target("aarch64.svcount")
  ret void
}

define void @alloca_tuple() {
  %a = alloca target("riscv.vector.tuple", <vscale x 8 x i8>, 2)
  ret void
}

define void @alloca_literal() {
  %a = alloca target("spirv.Literal", 1)
;      ^^^^^^ error[unsized-type]: `alloca` needs a type that has a size, but `target("spirv.Literal", 1)` has none
  ret void
}

@scalable = external global <vscale x 1 x i32>
;<^^^^^^^ error[scalable-type]: `@scalable` cannot hold `<vscale x 1 x i32>`: its size is known only at run time

@scalable_struct = external global %lanes
;<^^^^^^^^^^^^^^ error[scalable-type]: `@scalable_struct` cannot hold `%lanes`: its size is known only at run time

@unknown_target = external global target("mine")
;<^^^^^^^^^^^^^ error[target-type-storage]: a `target("mine")` cannot be kept in a global variable

@nested_target = external global [2 x target("mine")]
;<^^^^^^^^^^^^ error[target-type-storage]: a `target("mine")` cannot be kept in a global variable

@barrier = external addrspace(3) global target("amdgcn.named.barrier", 0)

@buffer = external global target("dx.RawBuffer", i8, 0, 0)

@literal = external global target("spirv.Literal", 1)
;<^^^^^^ error[target-type-storage]: a `target("spirv.Literal", 1)` cannot be kept in a global variable

@declared_opaque = external global %opaque

@initialized_holder = global %holder zeroinitializer
;                                    ^^^^^^^^^^^^^^^ error[unsized-type]: `%holder` has no size, so it cannot be initialized

@constant_step = global ptr getelementptr (%opaque, ptr null, i32 1)
;                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-constant-expression]: `getelementptr` steps through a type that has a size
;| this has `ptr`, `i32`

@constant_scalable_step = global ptr getelementptr (<vscale x 1 x i32>, ptr null, i32 1)
;                                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[scalable-type]: a constant `getelementptr` cannot step over the scalable type `<vscale x 1 x i32>`

declare void @takes_opaque(%opaque)
;                          ^^^^^^^ error[invalid-parameter]: a parameter cannot be `%opaque`: no argument has that type

declare %opaque @returns_opaque()

declare void @takes_holder(%holder)

declare void @takes_label(label)
;                         ^^^^^ error[invalid-parameter]: a parameter cannot be `label`: no argument has that type

declare void @takes_buffer(target("dx.RawBuffer", i8, 0, 0))
;                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-only-type]: `@takes_buffer` cannot take `target("dx.RawBuffer", i8, 0, 0)`: only intrinsics can

define void @phi_of_buffers() {
  ret void
dead:
  %b = phi target("dx.RawBuffer", i8, 0, 0) [ poison, %dead ]
;      ^^^ error[operand-type]: a `phi` cannot choose a `target("dx.RawBuffer", i8, 0, 0)`
  br label %dead
end:
  ret void
}

define void @phi_of_opaque() {
  ret void
dead:
  %b = phi %opaque [ %b, %dead ]
;      ^^^ error[operand-type]: a `phi` cannot choose a `%opaque`
  br label %dead
end:
  ret void
}

define void @select_buffer(i1 %c) {
  %b = select i1 %c, target("dx.RawBuffer", i8, 0, 0) poison, target("dx.RawBuffer", i8, 0, 0) poison
  ret void
}

define void @next_opaque(ptr %list) {
  %v = va_arg ptr %list, %opaque
;      ^^^^^^ error[operand-type]: `va_arg` cannot give `%opaque`, which no value has
  ret void
}

define void @next_label(ptr %list) {
  %v = va_arg ptr %list, label
  ret void
}
