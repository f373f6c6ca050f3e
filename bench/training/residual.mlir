// A residual block with open sizes, from bench/open_sizes.py. The release build trains on it.
func.func @main(%x0: tensor<?x?x?x8xf32>, %k: tensor<8x3x3x8xf32>, %zero: f32) -> tensor<?x?x?x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %u0_d0 = tensor.dim %x0, %c0 : tensor<?x?x?x8xf32>
  %u0_d1 = tensor.dim %x0, %c1 : tensor<?x?x?x8xf32>
  %u0_d2 = tensor.dim %x0, %c2 : tensor<?x?x?x8xf32>
  %u0_a1 = arith.subi %u0_d1, %c1 : index
  %u0_q1 = arith.divui %u0_a1, %c1 : index
  %u0_s1 = arith.addi %u0_q1, %c1 : index
  %u0_a2 = arith.subi %u0_d2, %c1 : index
  %u0_q2 = arith.divui %u0_a2, %c1 : index
  %u0_s2 = arith.addi %u0_q2, %c1 : index
  %u0_p = tensor.pad %x0 low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<?x?x?x8xf32> to tensor<?x?x?x8xf32>
  %u0_e = tensor.empty(%u0_d0, %u0_s1, %u0_s2) : tensor<?x?x?x8xf32>
  %u0 = linalg.conv_2d_nhwc_fhwc ins(%u0_p, %k : tensor<?x?x?x8xf32>, tensor<8x3x3x8xf32>) outs(%u0_e : tensor<?x?x?x8xf32>) -> tensor<?x?x?x8xf32>
  %v0_d0 = tensor.dim %u0, %c0 : tensor<?x?x?x8xf32>
  %v0_d1 = tensor.dim %u0, %c1 : tensor<?x?x?x8xf32>
  %v0_d2 = tensor.dim %u0, %c2 : tensor<?x?x?x8xf32>
  %v0_a1 = arith.subi %v0_d1, %c1 : index
  %v0_q1 = arith.divui %v0_a1, %c1 : index
  %v0_s1 = arith.addi %v0_q1, %c1 : index
  %v0_a2 = arith.subi %v0_d2, %c1 : index
  %v0_q2 = arith.divui %v0_a2, %c1 : index
  %v0_s2 = arith.addi %v0_q2, %c1 : index
  %v0_p = tensor.pad %u0 low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<?x?x?x8xf32> to tensor<?x?x?x8xf32>
  %v0_e = tensor.empty(%v0_d0, %v0_s1, %v0_s2) : tensor<?x?x?x8xf32>
  %v0 = linalg.conv_2d_nhwc_fhwc ins(%v0_p, %k : tensor<?x?x?x8xf32>, tensor<8x3x3x8xf32>) outs(%v0_e : tensor<?x?x?x8xf32>) -> tensor<?x?x?x8xf32>
  %v0_o0 = tensor.dim %v0, %c0 : tensor<?x?x?x8xf32>
  %v0_o1 = tensor.dim %v0, %c1 : tensor<?x?x?x8xf32>
  %v0_o2 = tensor.dim %v0, %c2 : tensor<?x?x?x8xf32>
  %m0_0 = arith.maxui %u0_d0, %v0_o0 : index
  %m0_1 = arith.maxui %u0_d1, %v0_o1 : index
  %m0_2 = arith.maxui %u0_d2, %v0_o2 : index
  %l0_0_d0 = tensor.dim %x0, %c0 : tensor<?x?x?x8xf32>
  %l0_0_d1 = tensor.dim %x0, %c1 : tensor<?x?x?x8xf32>
  %l0_0_d2 = tensor.dim %x0, %c2 : tensor<?x?x?x8xf32>
  %l0_0_c = arith.cmpi eq, %l0_0_d0, %c1 : index
  %l0_0 = scf.if %l0_0_c -> tensor<?x?x?x8xf32> {
    %wide_e = tensor.empty(%m0_0, %l0_0_d1, %l0_0_d2) : tensor<?x?x?x8xf32>
    %wide = linalg.generic {indexing_maps = [affine_map<(n, h, w, c) -> (0, h, w, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%x0 : tensor<?x?x?x8xf32>) outs(%wide_e : tensor<?x?x?x8xf32>) {
    ^bb0(%in0: f32, %out: f32):
      %y = arith.addf %in0, %zero : f32
      linalg.yield %y : f32
    } -> tensor<?x?x?x8xf32>
    scf.yield %wide : tensor<?x?x?x8xf32>
  } else {
    scf.yield %x0 : tensor<?x?x?x8xf32>
  }
  %l0_1_d0 = tensor.dim %l0_0, %c0 : tensor<?x?x?x8xf32>
  %l0_1_d1 = tensor.dim %l0_0, %c1 : tensor<?x?x?x8xf32>
  %l0_1_d2 = tensor.dim %l0_0, %c2 : tensor<?x?x?x8xf32>
  %l0_1_c = arith.cmpi eq, %l0_1_d1, %c1 : index
  %l0_1 = scf.if %l0_1_c -> tensor<?x?x?x8xf32> {
    %wide_e = tensor.empty(%l0_1_d0, %m0_1, %l0_1_d2) : tensor<?x?x?x8xf32>
    %wide = linalg.generic {indexing_maps = [affine_map<(n, h, w, c) -> (n, 0, w, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%l0_0 : tensor<?x?x?x8xf32>) outs(%wide_e : tensor<?x?x?x8xf32>) {
    ^bb0(%in0: f32, %out: f32):
      %y = arith.addf %in0, %zero : f32
      linalg.yield %y : f32
    } -> tensor<?x?x?x8xf32>
    scf.yield %wide : tensor<?x?x?x8xf32>
  } else {
    scf.yield %l0_0 : tensor<?x?x?x8xf32>
  }
  %l0_2_d0 = tensor.dim %l0_1, %c0 : tensor<?x?x?x8xf32>
  %l0_2_d1 = tensor.dim %l0_1, %c1 : tensor<?x?x?x8xf32>
  %l0_2_d2 = tensor.dim %l0_1, %c2 : tensor<?x?x?x8xf32>
  %l0_2_c = arith.cmpi eq, %l0_2_d2, %c1 : index
  %l0_2 = scf.if %l0_2_c -> tensor<?x?x?x8xf32> {
    %wide_e = tensor.empty(%l0_2_d0, %l0_2_d1, %m0_2) : tensor<?x?x?x8xf32>
    %wide = linalg.generic {indexing_maps = [affine_map<(n, h, w, c) -> (n, h, 0, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%l0_1 : tensor<?x?x?x8xf32>) outs(%wide_e : tensor<?x?x?x8xf32>) {
    ^bb0(%in0: f32, %out: f32):
      %y = arith.addf %in0, %zero : f32
      linalg.yield %y : f32
    } -> tensor<?x?x?x8xf32>
    scf.yield %wide : tensor<?x?x?x8xf32>
  } else {
    scf.yield %l0_1 : tensor<?x?x?x8xf32>
  }
  %r0_0_d0 = tensor.dim %v0, %c0 : tensor<?x?x?x8xf32>
  %r0_0_d1 = tensor.dim %v0, %c1 : tensor<?x?x?x8xf32>
  %r0_0_d2 = tensor.dim %v0, %c2 : tensor<?x?x?x8xf32>
  %r0_0_c = arith.cmpi eq, %r0_0_d0, %c1 : index
  %r0_0 = scf.if %r0_0_c -> tensor<?x?x?x8xf32> {
    %wide_e = tensor.empty(%m0_0, %r0_0_d1, %r0_0_d2) : tensor<?x?x?x8xf32>
    %wide = linalg.generic {indexing_maps = [affine_map<(n, h, w, c) -> (0, h, w, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%v0 : tensor<?x?x?x8xf32>) outs(%wide_e : tensor<?x?x?x8xf32>) {
    ^bb0(%in0: f32, %out: f32):
      %y = arith.addf %in0, %zero : f32
      linalg.yield %y : f32
    } -> tensor<?x?x?x8xf32>
    scf.yield %wide : tensor<?x?x?x8xf32>
  } else {
    scf.yield %v0 : tensor<?x?x?x8xf32>
  }
  %r0_1_d0 = tensor.dim %r0_0, %c0 : tensor<?x?x?x8xf32>
  %r0_1_d1 = tensor.dim %r0_0, %c1 : tensor<?x?x?x8xf32>
  %r0_1_d2 = tensor.dim %r0_0, %c2 : tensor<?x?x?x8xf32>
  %r0_1_c = arith.cmpi eq, %r0_1_d1, %c1 : index
  %r0_1 = scf.if %r0_1_c -> tensor<?x?x?x8xf32> {
    %wide_e = tensor.empty(%r0_1_d0, %m0_1, %r0_1_d2) : tensor<?x?x?x8xf32>
    %wide = linalg.generic {indexing_maps = [affine_map<(n, h, w, c) -> (n, 0, w, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%r0_0 : tensor<?x?x?x8xf32>) outs(%wide_e : tensor<?x?x?x8xf32>) {
    ^bb0(%in0: f32, %out: f32):
      %y = arith.addf %in0, %zero : f32
      linalg.yield %y : f32
    } -> tensor<?x?x?x8xf32>
    scf.yield %wide : tensor<?x?x?x8xf32>
  } else {
    scf.yield %r0_0 : tensor<?x?x?x8xf32>
  }
  %r0_2_d0 = tensor.dim %r0_1, %c0 : tensor<?x?x?x8xf32>
  %r0_2_d1 = tensor.dim %r0_1, %c1 : tensor<?x?x?x8xf32>
  %r0_2_d2 = tensor.dim %r0_1, %c2 : tensor<?x?x?x8xf32>
  %r0_2_c = arith.cmpi eq, %r0_2_d2, %c1 : index
  %r0_2 = scf.if %r0_2_c -> tensor<?x?x?x8xf32> {
    %wide_e = tensor.empty(%r0_2_d0, %r0_2_d1, %m0_2) : tensor<?x?x?x8xf32>
    %wide = linalg.generic {indexing_maps = [affine_map<(n, h, w, c) -> (n, h, 0, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%r0_1 : tensor<?x?x?x8xf32>) outs(%wide_e : tensor<?x?x?x8xf32>) {
    ^bb0(%in0: f32, %out: f32):
      %y = arith.addf %in0, %zero : f32
      linalg.yield %y : f32
    } -> tensor<?x?x?x8xf32>
    scf.yield %wide : tensor<?x?x?x8xf32>
  } else {
    scf.yield %r0_1 : tensor<?x?x?x8xf32>
  }
  %x1_e = tensor.empty(%m0_0, %m0_1, %m0_2) : tensor<?x?x?x8xf32>
  %x1 = linalg.generic {indexing_maps = [affine_map<(n, h, w, c) -> (n, h, w, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%l0_2, %r0_2 : tensor<?x?x?x8xf32>, tensor<?x?x?x8xf32>) outs(%x1_e : tensor<?x?x?x8xf32>) {
  ^bb0(%in0: f32, %in1: f32, %out: f32):
    %y = arith.addf %in0, %in1 : f32
    linalg.yield %y : f32
  } -> tensor<?x?x?x8xf32>
  return %x1 : tensor<?x?x?x8xf32>
}
