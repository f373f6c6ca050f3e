// Each op is printed as it is written here, and means the same in generic form.
// RUN: infimum print --generic %s | infimum print - > %t
// RUN: grep -v "^//" %s | diff - %t
module attributes {tosa.notes = [#tosa.level<"8k">, #tosa.conv_quant<input_zp = -2, weight_zp = 1>], tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = none, profiles = [pro_int, pro_fp], extensions = [int4]>} {
  tosa.variable @counts = dense<1> : tensor<2xi32>
  tosa.variable @state {tosa.note} : tensor<?x3xf32>
  "tosa.variable"() <{initial_value = dense<1> : tensor<2xi8>, sym_name = "loose", type = i8, var_shape = dense<-1> : tensor<1xindex>}> : () -> ()
  "tosa.variable"() <{sym_name = "odd", type = i8, var_shape = dense<-2> : tensor<1xindex>}> : () -> ()
  "tosa.variable"() <{sym_name = "square", type = i8, var_shape = dense<1> : tensor<1x1xindex>}> : () -> ()
  func.func @modes(%arg0: tensor<2x64xf32>, %arg1: i32, %arg2: i8) {
    %0 = tosa.maximum %arg0, %arg0 {a = 1 : i64, nan_mode = IGNORE, z = unit} : (tensor<2x64xf32>, tensor<2x64xf32>) -> tensor<2x64xf32>
    %1 = tosa.minimum %arg0, %arg0 : (tensor<2x64xf32>, tensor<2x64xf32>) -> tensor<2x64xf32>
    %2 = tosa.apply_scale %arg1, %arg1, %arg2 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
    %3:2 = tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} : (tensor<2x64xf32>) -> (tensor<2x64x!tosa.mxint8>, tensor<2x2xf8E8M0FNU>)
    %4 = tosa.variable_read @state : tensor<5x3xf32>
    tosa.variable_write @state, %4 : tensor<5x3xf32>
    return
  }
  func.func @control(%arg0: tensor<i1>, %arg1: tensor<3xf32>) {
    %0 = tosa.cond_if %arg0 : tensor<i1> -> tensor<?xf32> {
      tosa.yield %arg1 : tensor<3xf32>
    } else {
      tosa.yield %arg1 : tensor<3xf32>
    } {tosa.note}
    %1 = tosa.cond_if %arg0 (%arg2 = %arg1) : tensor<i1> (tensor<3xf32>) -> tensor<3xf32> {
    ^bb0(%arg2: tensor<3xf32>):
      tosa.yield %arg2 : tensor<3xf32>
    } else {
    ^bb0(%arg2: tensor<?xf32>):
      tosa.yield %arg2 : tensor<?xf32>
    }
    tosa.cond_if %arg0 : tensor<i1> -> () {
      "tosa.yield"() : () -> ()
    } else {
      "tosa.yield"() : () -> ()
    }
    %2 = tosa.while_loop (%arg2 = %arg1) : (tensor<3xf32>) -> tensor<?xf32> {
      tosa.yield %arg0 : tensor<i1>
    } do {
    ^bb0(%arg2: tensor<3xf32>):
      tosa.yield %arg2 : tensor<3xf32>
    } attributes {tosa.note}
    %3 = "tosa.while_loop"(%arg1) ({
    ^bb0(%arg2: tensor<?xf32>):
      tosa.yield %arg0 : tensor<i1>
    }, {
    ^bb0(%arg2: tensor<3xf32>):
      tosa.yield %arg2 : tensor<3xf32>
    }) : (tensor<3xf32>) -> tensor<3xf32>
    return
  }
}

