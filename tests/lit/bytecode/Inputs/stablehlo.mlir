"toy.attributes"() {
  enums = [#stablehlo<comparison_direction LT>, #stablehlo<comparison_type SIGNED>,
           #stablehlo<fft_type IRFFT>, #stablehlo<precision HIGH>, #stablehlo<rng_algorithm PHILOX>,
           #stablehlo<rng_distribution NORMAL>, #stablehlo<transpose ADJOINT>,
           #chlo<comparison_direction GE>, #chlo<comparison_type FLOAT>, #chlo<precision HIGHEST>],
  channel = #stablehlo.channel_handle<handle = 5, type = 2>,
  conv = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[f, 1, 0, b]>,
  dot = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_contracting_dimensions = [2, 1]>,
  gather = #stablehlo.gather<offset_dims = [1], start_index_map = [0, 2], index_vector_dim = 3>,
  scatter = #stablehlo.scatter<update_window_dims = [1], input_batching_dims = [4], index_vector_dim = 2>,
  alias = #stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 2, operand_tuple_indices = []>,
  algorithm = #stablehlo.dot_algorithm<lhs_precision_type = bf16, rhs_precision_type = bf16,
    accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1,
    num_primitive_operations = 3, allow_imprecise_accumulation = false>,
  accuracy = #stablehlo.result_accuracy<atol = 0.5, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>,
  types = [!stablehlo.token, tensor<?x3xf32, #stablehlo.bounds<8, ?>>]
} : () -> ()
