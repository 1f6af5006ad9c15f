declare void @bytes(ptr dereferenceable(0))
declare ptr @sizes(i64) allocsize(0, 0)
declare ptr @kind(i64) allockind("aloc")
declare void @order() memory(argmem: read, write)
declare void @access() memory(raed)
declare void @alone(ptr captures(none, address))
declare void @empty(i8 range(i8 3, 3))
declare void @wide(i8 range(i8 0, 256))
declare void @touching(ptr initializes((0, 4), (4, 8)))
declare void @classes(float nofpclass(0))
attributes #0 = { }
attributes #1 = { nounwnid }
