// What came between StableHLO 1.1 and 1.13.
func.func @main(%x: tensor<4x4xf32>, %small: tensor<2xf4E2M1FN>, %buffer: memref<2xi2>) {
  %0 = stablehlo.tan %x {result_accuracy = #stablehlo.result_accuracy<ulps = 2,
    mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4x4xf32>
  %1 = stablehlo.dot_general %0, %x, contracting_dims = [1] x [0], algorithm = <lhs_precision_type = tf32,
    rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1,
    num_primitive_operations = 3, allow_imprecise_accumulation = false>
    : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = stablehlo.custom_call @typed(%1) {api_version = 4 : i32, a.flag, output_operand_aliases = [
    #stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]}
    : (tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}
