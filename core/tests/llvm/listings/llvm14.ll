source_filename = "typed.c"

%list = type { %list*, i32 (i8*, ...)* }

@head = global %list zeroinitializer
@table = constant { [2 x i8*] } zeroinitializer
@slot = global i8** getelementptr inbounds ({ [2 x i8*] }, { [2 x i8*] }* @table, i32 0, inrange i32 0, i32 1)
@third = global i64 udiv exact (i64 ptrtoint (%list* @head to i64), i64 3)
@same = global i1 icmp ugt (%list* inttoptr (i64 8 to %list*), %list* @head)

; Function Attrs: argmemonly uwtable willreturn
define <2 x i8> @f(%list* nocapture byval(%list) %l, <2 x i8> %v) #0 {
  %1 = getelementptr %list, %list* %l, i64 0, i32 1
  %2 = load i32 (i8*, ...)*, i32 (i8*, ...)** %1, align 8
  %3 = call i32 (i8*, ...) %2(i8* null, i32 1)
  %4 = shufflevector <2 x i8> %v, <2 x i8> <i8 1, i8 1>, <2 x i32> <i32 3, i32 undef>
  ret <2 x i8> %4
}

attributes #0 = { argmemonly uwtable willreturn }
