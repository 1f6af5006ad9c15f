; One function, copied out of a larger module.

define void @greet(ptr %person) #0 {
entry:
  %name = load ptr, ptr %person, align 8, !tbaa !5
  %written = call i32 (ptr, ...) @printf(ptr @.str, ptr %name)
  ret void
}
