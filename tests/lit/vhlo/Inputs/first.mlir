// What StableHLO 1.0 had. No attribute is at its default, since an artifact does not keep those.
!q = !quant.uniform<i8:f32, 0.5:-3>
!axis = !quant.uniform<u8<0:200>:f32:0, {0.25:1, 0.75:2}>
func.func private @types(tensor<2x!q>, tensor<2x!axis>, tuple<tensor<complex<f32>>, !stablehlo.token>,
                         tensor<?xbf16, #stablehlo.bounds<4>>, tensor<*xui4>)
func.func @windows(%x: tensor<1x8x3xf32> {a.name = "x"}, %k: tensor<2x3x5xf32>, %zero: tensor<f32>)
    -> (tensor<1x4x5xf32> {a.count = 2 : i32, a.scale = 0.5 : f32}) {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
    window = {stride = [2], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
    : (tensor<1x8x3xf32>, tensor<2x3x5xf32>) -> tensor<1x4x5xf32>
  %1 = "stablehlo.reduce_window"(%0, %zero) <{window_dimensions = array<i64: 1, 2, 1>,
      padding = dense<[[0, 0], [1, 0], [0, 0]]> : tensor<3x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<1x4x5xf32>, tensor<f32>) -> tensor<1x4x5xf32>
  return %1 : tensor<1x4x5xf32>
}
func.func @others(%x: tensor<4x4xf32>, %i: tensor<2x1xi32>, %t: !stablehlo.token) {
  %bits = stablehlo.constant dense<[true, false, true]> : tensor<3xi1>
  %ones = stablehlo.constant dense<true> : tensor<20xi1>
  %0 = stablehlo.exponential %x : tensor<4x4xf32>
  %1 = stablehlo.dot_general %0, %x, contracting_dims = [1] x [0], precision = [HIGH, DEFAULT]
    : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = "stablehlo.gather"(%1, %i) <{slice_sizes = array<i64: 1, 4>, dimension_numbers =
    #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
    : (tensor<4x4xf32>, tensor<2x1xi32>) -> tensor<2x4xf32>
  %3 = "stablehlo.all_gather"(%2) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>,
    channel_handle = #stablehlo.channel_handle<handle = 3, type = 0>, use_global_device_ids}>
    : (tensor<2x4xf32>) -> tensor<4x4xf32>
  %4 = "stablehlo.send"(%3, %t) <{channel_handle = #stablehlo.channel_handle<handle = 0, type = 1>}>
    : (tensor<4x4xf32>, !stablehlo.token) -> !stablehlo.token
  %5 = stablehlo.compare LT, %3, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  stablehlo.custom_call @log(%5) {api_version = 2 : i32, called_computations = [@types], note = [1, true],
    operand_layouts = [dense<[1, 0]> : tensor<2xindex>], result_layouts = []} : (tensor<4x4xi1>) -> ()
  call @others(%x, %i, %4) : (tensor<4x4xf32>, tensor<2x1xi32>, !stablehlo.token) -> ()
  return
}
