// Each op is printed as it is written here, and means the same in generic form.
// RUN: infimum print --generic %s | infimum print - > %t
// RUN: grep -v "^//" %s | diff - %t
#extern = #ml_program.extern : tensor<4xi32>
module {
  ml_program.global private mutable @state(#extern) : tensor<?xi32>
  ml_program.global nested @limit(7 : i32) : i32 {a.note}
  "ml_program.global"() <{is_mutable, sym_name = "plain", type = i32}> : () -> ()
  module {
    ml_program.func @inner() -> i32 {
      %0 = ml_program.global_load @plain : i32
      ml_program.global_store @plain = %0 : i32
      ml_program.return %0 : i32
    }
  }
  ml_program.subgraph @graph() -> i32 {
    %0:2 = ml_program.global_load_graph @state ordering(() -> !ml_program.token) : tensor<?xi32>
    %1 = ml_program.global_store_graph @state = %0#0 ordering(%0#1, %2 -> !ml_program.token) : tensor<?xi32>
    %2 = ml_program.token
    %3 = ml_program.global_load_const @limit : i32
    ml_program.output %3 : i32
  }
}

