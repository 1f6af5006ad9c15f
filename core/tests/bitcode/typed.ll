source_filename = "typed.ll"

%node = type { %node*, i32 }

@head = global %node { %node* @head, i32 1 }
@table = global { [2 x i8*] } zeroinitializer
@slot = global i8** getelementptr inbounds ({ [2 x i8*] }, { [2 x i8*] }* @table, i32 0, inrange i32 0, i32 1)
@chosen = global i32 select (i1 icmp ult (i32 ptrtoint (%node* @head to i32), i32 9), i32 1, i32 2)
@negated = global float fneg (float bitcast (i32 ptrtoint (%node* @head to i32) to float))
@lane = global i32 extractelement (<2 x i32> <i32 1, i32 2>, i32 ptrtoint (%node* @head to i32))
@lanes = global <2 x i32> insertelement (<2 x i32> <i32 1, i32 2>, i32 3, i32 ptrtoint (%node* @head to i32))
@mixed = global <2 x i32> <i32 udiv (i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (%node* @head to i64) to <2 x i32>), i32 0), i32 3), i32 udiv (i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (%node* @head to i64) to <2 x i32>), i32 1), i32 5)>

define i32 @second(%node* nocapture readonly %list) #0 {
  %link = getelementptr inbounds %node, %node* %list, i64 0, i32 0
  %next = load %node*, %node** %link, align 8
  %bytes = bitcast %node* %next to i32*
  %value = load i32, i32* %bytes, align 4
  call void asm "nop", ""()
  ret i32 %value
}

attributes #0 = { argmemonly }
