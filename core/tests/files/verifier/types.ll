; dialect: 22
%opaque = type opaque
%holder = type { i8, %opaque }
%lanes = type { <vscale x 1 x i32>, <vscale x 1 x i32> }
%mixed = type { i32, <vscale x 1 x i32> }

%list = type { i32, ptr }

%endless = type { i32, [2 x %endless] }
;                      ^^^^^^^^^^^^^^ error[recursive-type]

%ping = type { %pong }
;              ^^^^^ error[recursive-type]
%pong = type { %ping }

define void @alloca_opaque() {
  %a = alloca %holder
;      ^^^^^^ error[unsized-type]
  ret void
}

define void @alloca_function() {
  %a = alloca void ()
;      ^^^^^^ error[unsized-type]
  ret void
}

define void @alloca_token() {
  %a = alloca token
;      ^^^^^^ error[unsized-type]
  ret void
}

define void @alloca_mixed() {
  %a = alloca %mixed
;      ^^^^^^ error[unsized-type]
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
;      ^^^^^^ error[unsized-type]
  ret void
}

define void @load_holder(ptr %p) {
  %v = load %holder, ptr %p, align 1
;      ^^^^ error[unsized-type]
  ret void
}

define void @load_lanes(ptr %p) {
  %v = load %lanes, ptr %p
  ret void
}

define void @store_mixed(ptr %p, %mixed %v) {
  store %mixed %v, ptr %p
; ^^^^^ error[unsized-type]
  ret void
}

define void @step_over_opaque(ptr %p) {
  %q = getelementptr %opaque, ptr %p
;      ^^^^^^^^^^^^^ error[unsized-type]
  ret void
}

define void @step_into_lanes(ptr %p) {
  %q = getelementptr %lanes, ptr %p, i32 0, i32 1
;      ^^^^^^^^^^^^^ error[scalable-type]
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
;      ^^^^^^ error[unsized-type]
  ret void
}

define void @alloca_barrier() {
  %a = alloca target("amdgcn.named.barrier", 0)
;      ^^^^^^ error[target-type-storage]
  ret void
}

define void @alloca_image() {
  %a = alloca target("spirv.Image")
  ret void
}

define void @alloca_padding() {
  %a = alloca target("dx.Padding", 4)
;      ^^^^^^ error[target-type-storage]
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
;      ^^^^^^ error[unsized-type]
  ret void
}

@scalable = external global <vscale x 1 x i32>
;<^^^^^^^ error[scalable-type]

@scalable_struct = external global %lanes
;<^^^^^^^^^^^^^^ error[scalable-type]

@unknown_target = external global target("mine")
;<^^^^^^^^^^^^^ error[target-type-storage]

@nested_target = external global [2 x target("mine")]
;<^^^^^^^^^^^^ error[target-type-storage]

@barrier = external addrspace(3) global target("amdgcn.named.barrier", 0)

@buffer = external global target("dx.RawBuffer", i8, 0, 0)

@literal = external global target("spirv.Literal", 1)
;<^^^^^^ error[target-type-storage]

@declared_opaque = external global %opaque

@initialized_holder = global %holder zeroinitializer
;                                    ^^^^^^^^^^^^^^^ error[unsized-type]

@constant_step = global ptr getelementptr (%opaque, ptr null, i32 1)
;                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-constant-expression]

@constant_scalable_step = global ptr getelementptr (<vscale x 1 x i32>, ptr null, i32 1)
;                                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[scalable-type]

declare void @takes_opaque(%opaque)
;                          ^^^^^^^ error[invalid-parameter]

declare %opaque @returns_opaque()

declare void @takes_holder(%holder)

declare void @takes_label(label)
;                         ^^^^^ error[invalid-parameter]

declare void @takes_buffer(target("dx.RawBuffer", i8, 0, 0))
;                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[intrinsic-only-type]

define void @phi_of_buffers() {
  ret void
dead:
  %b = phi target("dx.RawBuffer", i8, 0, 0) [ poison, %dead ]
;      ^^^ error[operand-type]
  br label %dead
end:
  ret void
}

define void @phi_of_opaque() {
  ret void
dead:
  %b = phi %opaque [ %b, %dead ]
;      ^^^ error[operand-type]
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
;      ^^^^^^ error[operand-type]
  ret void
}

define void @next_label(ptr %list) {
  %v = va_arg ptr %list, label
  ret void
}
