@text = constant [2 x i8] c"\5C\00"

@other = alias [2 x i8]* @text

; Function Attrs: nounwind readonly argmemonly
define float @f(i1) #0 {
  fence singlethread acquire
  br i1 %0, label %2, label %end

; <label>:2                                       ; preds = %1
  call void @llvm.dbg.value(metadata i1 %0, i64 0, metadata !5, metadata !6), !dbg !7
  br label %end

end:                                              ; preds = %2, %1
  ret float 1.234567e+06
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

attributes #0 = { nounwind readonly argmemonly }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: 1, subprograms: !2)
!1 = !DIFile(filename: "old.c", directory: "")
!2 = !{!3}
!3 = !DISubprogram(name: "f", scope: !1, isLocal: false, isDefinition: true, isOptimized: false, function: float (i1)* @f)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "c", arg: 0, scope: !3)
!6 = !DIExpression(DW_OP_plus, 8, DW_OP_bit_piece, 0, 1)
!7 = !DILocation(line: 1, scope: !3)
