; dialect: 22
%opaque = type opaque
%holder = type { i8, %opaque }
%lanes = type { <vscale x 1 x i32>, <vscale x 1 x i32> }
%mixed = type { i32, <vscale x 1 x i32> }

%list = type { i32, ptr }

%endless = type { i32, [2 x %endless] }

%ping = type { %pong }
%pong = type { %ping }

define void @alloca_opaque() {
  %a = alloca %holder
  ret void
}

define void @alloca_function() {
  %a = alloca void ()
  ret void
}

define void @alloca_token() {
  %a = alloca token
  ret void
}

define void @alloca_mixed() {
  %a = alloca %mixed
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
  ret void
}

define void @load_holder(ptr %p) {
  %v = load %holder, ptr %p, align 1
  ret void
}

define void @load_lanes(ptr %p) {
  %v = load %lanes, ptr %p
  ret void
}

define void @store_mixed(ptr %p, %mixed %v) {
  store %mixed %v, ptr %p
  ret void
}

define void @step_over_opaque(ptr %p) {
  %q = getelementptr %opaque, ptr %p
  ret void
}

define void @step_into_lanes(ptr %p) {
  %q = getelementptr %lanes, ptr %p, i32 0, i32 1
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
  ret void
}

define void @alloca_barrier() {
  %a = alloca target("amdgcn.named.barrier", 0)
  ret void
}

define void @alloca_image() {
  %a = alloca target("spirv.Image")
  ret void
}

define void @alloca_padding() {
  %a = alloca target("dx.Padding", 4)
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
  ret void
}

@scalable = external global <vscale x 1 x i32>

@scalable_struct = external global %lanes

@unknown_target = external global target("mine")

@nested_target = external global [2 x target("mine")]

@barrier = external addrspace(3) global target("amdgcn.named.barrier", 0)

@buffer = external global target("dx.RawBuffer", i8, 0, 0)

@literal = external global target("spirv.Literal", 1)

@declared_opaque = external global %opaque

@initialized_holder = global %holder zeroinitializer

@constant_step = global ptr getelementptr (%opaque, ptr null, i32 1)

@constant_scalable_step = global ptr getelementptr (<vscale x 1 x i32>, ptr null, i32 1)

declare void @takes_opaque(%opaque)

declare %opaque @returns_opaque()

declare void @takes_holder(%holder)

declare void @takes_label(label)

declare void @takes_buffer(target("dx.RawBuffer", i8, 0, 0))

define void @phi_of_buffers() {
  ret void
dead:
  %b = phi target("dx.RawBuffer", i8, 0, 0) [ poison, %dead ]
  br label %dead
end:
  ret void
}

define void @phi_of_opaque() {
  ret void
dead:
  %b = phi %opaque [ %b, %dead ]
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
  ret void
}

define void @next_label(ptr %list) {
  %v = va_arg ptr %list, label
  ret void
}
