//! The language server, driven over its standard input and output.

mod client;
mod completion;
mod neovim;
mod protocol;
mod reading;
mod rewriting;

const PICK: &str = "\
%pair = type { i8, i64 }
@count = global i32 0

define i32 @pick(i1 %c, i32 %n) {
entry:
  br i1 %c, label %then, label %join
then:                   ; preds = %entry
  %twice = shl i32 %n, 1
  br label %join
join:                   ; preds = %then, %entry
  %result = phi i32 [ %twice, %then ], [ %n, %entry ]
  %slot = alloca %pair
  store i32 %result, ptr @count
  ret i32 %result
}
";

const SHADER: &str = r#"OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%int = OpTypeInt 32 1
%one = OpConstant %int 1
%action = OpTypeFunction %void
%main = OpFunction %void None %action
%start = OpLabel
%two = OpIAdd %int %one %one
OpReturn
OpFunctionEnd
"#;

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../static/examples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
