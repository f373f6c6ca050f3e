// The multiply-adds of each dialect's products and convolutions.

// RUN: infimum summary %s --split-input-file | grep '^Multiply' | FileCheck %s --match-full-lines
// RUN: infimum summary %s --split-input-file --json > %t
// RUN: infimum summary %s --split-input-file --json --no-cache | diff %t -

// CHECK: Multiply-adds 20*b*t + 40*b
func.func @main(%x: tensor<{b}x{t}x4xf32>, %w: tensor<{b}x4x5xf32>, %y: tensor<{b}x8xf32>, %v: tensor<8x5xf32>) {
  %0 = stablehlo.dot_general %x, %w, batching_dims = [0] x [0], contracting_dims = [2] x [1]
     : (tensor<?x?x4xf32>, tensor<?x4x5xf32>) -> tensor<?x?x5xf32>
  %1 = stablehlo.dot %y, %v : (tensor<?x8xf32>, tensor<8x5xf32>) -> tensor<?x5xf32>
  return
}

// -----
// Each of 6 filters sees 2 of the 4 channels, and padding counts.
// CHECK-NEXT: Multiply-adds 108*b*h*w
func.func @main(%x: tensor<{b}x{h}x{w}x4xf32>, %k: tensor<3x3x2x6xf32>) {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
       window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64}
     : (tensor<?x?x?x4xf32>, tensor<3x3x2x6xf32>) -> tensor<?x?x?x6xf32>
  return
}

// -----
// CHECK-NEXT: Multiply-adds 15*n
func.func @main(%x: tensor<{n}x3xf32>, %y: tensor<3x5xf32>) {
  %0 = "mhlo.einsum"(%x, %y) {einsum_config = "ab,bc->ac"} : (tensor<?x3xf32>, tensor<3x5xf32>) -> tensor<?x5xf32>
  return
}

// -----
// A row meets the matrix of one group, not of all three.
// CHECK-NEXT: Multiply-adds 35*t
func.func @main(%x: tensor<{t}x5xf32>, %w: tensor<3x5x7xf32>, %groups: tensor<3xi32>) {
  %0 = "chlo.ragged_dot"(%x, %w, %groups) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
         lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1],
         lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}
     : (tensor<?x5xf32>, tensor<3x5x7xf32>, tensor<3xi32>) -> tensor<?x7xf32>
  return
}

// -----
// A generic op counts if it sums products. Pooling and elementwise work do not.
// CHECK-NEXT: Multiply-adds 2*k*m*n + 27*m
#maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
func.func @main(%a: tensor<{m}x{k}xf32>, %b: tensor<{k}x{n}xf32>, %c: tensor<{m}x{n}xf32>,
                %x: tensor<{m}x5x1xf32>, %f: tensor<3x1x3xf32>, %y: tensor<{m}x3x3xf32>,
                %window: tensor<3xf32>, %z: tensor<{m}x3x1xf32>) {
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = linalg.generic {indexing_maps = #maps, iterator_types = ["parallel", "parallel", "reduction"]}
       ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%0 : tensor<?x?xf32>) {
  ^bb0(%p: f32, %q: f32, %sum: f32):
    %product = arith.mulf %p, %q : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<?x?xf32>
  %2 = linalg.mul ins(%0, %1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%0 : tensor<?x?xf32>) -> tensor<?x?xf32>
  %3 = linalg.conv_1d_nwc_wcf ins(%x, %f : tensor<?x5x1xf32>, tensor<3x1x3xf32>) outs(%y : tensor<?x3x3xf32>) -> tensor<?x3x3xf32>
  %4 = linalg.pooling_nwc_sum ins(%x, %window : tensor<?x5x1xf32>, tensor<3xf32>) outs(%z : tensor<?x3x1xf32>) -> tensor<?x3x1xf32>
  return
}

// -----
// 4 * 4 places, with 8 * 27 for the convolution and 6 * 9 for the depthwise one; and 2 * 3 * 5.
// CHECK-NEXT: Multiply-adds 4350*b
func.func @main(%x: tensor<{b}x6x6x3xf32>, %w: tensor<8x3x3x3xf32>, %d: tensor<3x3x3x2xf32>,
                %bias: tensor<1xf32>, %p: tensor<{b}x2x3xf32>, %q: tensor<{b}x3x5xf32>) {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
     : (tensor<?x6x6x3xf32>, tensor<8x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x4x4x8xf32>
  %1 = tosa.depthwise_conv2d %x, %d, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
     : (tensor<?x6x6x3xf32>, tensor<3x3x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x4x4x6xf32>
  %2 = tosa.matmul %p, %q, %zero, %zero : (tensor<?x2x3xf32>, tensor<?x3x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x2x5xf32>
  return
}

// -----
// Attention is two products, with 8 features of a key and 4 of a value.
// CHECK-NEXT: Multiply-adds 48*s*t + 48*t
func.func @main(%q: !torch.vtensor<[1,2,{t},8],f32>, %k: !torch.vtensor<[1,2,{s},8],f32>,
                %v: !torch.vtensor<[1,2,{s},4],f32>, %w: !torch.vtensor<[3,8],f32>) {
  %none = torch.constant.none
  %zero = torch.constant.float 0.0
  %no = torch.constant.bool false
  %0 = torch.aten.scaled_dot_product_attention %q, %k, %v, %none, %zero, %no, %none, %no
     : !torch.vtensor<[1,2,?,8],f32>, !torch.vtensor<[1,2,?,8],f32>, !torch.vtensor<[1,2,?,4],f32>,
       !torch.none, !torch.float, !torch.bool, !torch.none, !torch.bool -> !torch.vtensor
  %1 = torch.aten.linear %q, %w, %none : !torch.vtensor<[1,2,?,8],f32>, !torch.vtensor<[3,8],f32>, !torch.none -> !torch.vtensor
  %equation = torch.constant.str "...td,...sd->...ts"
  %pair = torch.prim.ListConstruct %q, %k : (!torch.vtensor<[1,2,?,8],f32>, !torch.vtensor<[1,2,?,8],f32>) -> !torch.list<vtensor>
  %2 = torch.aten.einsum %equation, %pair, %none : !torch.str, !torch.list<vtensor>, !torch.none -> !torch.vtensor
  %3 = torch.operator "onnx.Einsum"(%v, %0) {torch.onnx.equation = "bhsd,bhtd->bhst"}
     : (!torch.vtensor<[1,2,?,4],f32>, !torch.vtensor) -> !torch.vtensor
  return
}

// -----
// A transposed convolution spreads each element of its input over a kernel.
// CHECK-NEXT: Multiply-adds 96*n*n + 128*n
func.func @main(%x: tensor<1x4x{n}x{n}xf32>, %w: tensor<4x6x2x2xf32>, %s: tensor<{n}x1x4xf32>,
                %in: tensor<1x16x4xf32>, %hidden: tensor<1x16x4xf32>) {
  %0 = "onnx.ConvTranspose"(%x, %w) {strides = [2, 2]} : (tensor<1x4x?x?xf32>, tensor<4x6x2x2xf32>) -> tensor<*xf32>
  %1 = "onnx.LSTM"(%s, %in, %hidden) : (tensor<?x1x4xf32>, tensor<1x16x4xf32>, tensor<1x16x4xf32>) -> tensor<*xf32>
  return
}

// -----
// Neither 64 bits nor the degree of a size is a limit.
// CHECK-NEXT: Multiply-adds 1329227995784915872903807060280344576*a*b*c*d*e*f*g*h*i
func.func @main(%x: tensor<{a}x{b}x{c}x{d}x{e}x{f}x{g}x{h}x{i}x1099511627776x1099511627776xf32>,
                %w: tensor<1099511627776x1099511627776xf32>) {
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x?x?x?x?x?x?x?x?x1099511627776x1099511627776xf32>, tensor<1099511627776x1099511627776xf32>) -> tensor<*xf32>
  return
}

// -----
// An einsum goes from left to right: 20*b*t and then 30*b*t.
// CHECK-NEXT: Multiply-adds 50*b*t
func.func @main(%x: tensor<{b}x{t}x4xf32>, %v: tensor<4x5xf32>, %w: tensor<5x6xf32>) {
  %0 = "onnx.Einsum"(%x, %v, %w) {equation = "...i,ij,jk->...k"}
     : (tensor<?x?x4xf32>, tensor<4x5xf32>, tensor<5x6xf32>) -> tensor<*xf32>
  return
}

// -----
// With a path, the matrices meet first: 120 and then 24*b. Without, it is 50*b.
// CHECK-NEXT: Multiply-adds 74*b + 120
func.func @main(%x: !torch.vtensor<[{b},4],f32>, %v: !torch.vtensor<[4,5],f32>, %w: !torch.vtensor<[5,6],f32>) {
  %none = torch.constant.none
  %c0 = torch.constant.int 0
  %c1 = torch.constant.int 1
  %c2 = torch.constant.int 2
  %equation = torch.constant.str "bi,ij,jk"
  %all = torch.prim.ListConstruct %x, %v, %w
       : (!torch.vtensor<[?,4],f32>, !torch.vtensor<[4,5],f32>, !torch.vtensor<[5,6],f32>) -> !torch.list<vtensor>
  %path = torch.prim.ListConstruct %c1, %c2, %c0, %c1 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.einsum %equation, %all, %path : !torch.str, !torch.list<vtensor>, !torch.list<int> -> !torch.vtensor
  %1 = torch.aten.einsum %equation, %all, %none : !torch.str, !torch.list<vtensor>, !torch.none -> !torch.vtensor
  return
}

// -----
// CHECK-NEXT: Multiply-adds at least 0
func.func @main(%all: !torch.list<vtensor>) {
  %none = torch.constant.none
  %equation = torch.constant.str "ij,jk"
  %0 = torch.aten.einsum %equation, %all, %none : !torch.str, !torch.list<vtensor>, !torch.none -> !torch.vtensor
  return
}

// -----
// CHECK-NEXT: Multiply-adds 20*b
func.func @main(%x: !torch.vtensor<[{b},5],f32>, %a: !torch.vtensor<[{b},4],f32>,
                %w: !torch.vtensor<[4,5],f32>) {
  %one = torch.constant.int 1
  %0 = torch.aten.addmm_ %x, %a, %w, %one, %one
     : !torch.vtensor<[?,5],f32>, !torch.vtensor<[?,4],f32>, !torch.vtensor<[4,5],f32>, !torch.int, !torch.int -> !torch.vtensor
  return
}

// -----
// A token meets two matrices of 32 weights: in two experts, and then in one that packs them.
// CHECK-NEXT: Multiply-adds 192*t
func.func @main(%x: tensor<{t}x4xf32>, %routes: tensor<{t}x3xf32>, %up: tensor<3x8x4xf32>, %down: tensor<3x4x8xf32>,
                %up4: tensor<3x8x2xui8>, %down4: tensor<3x4x4xui8>, %a: tensor<3x8xf32>, %b: tensor<3x4xf32>) {
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.com.microsoft.MoE"(%x, %routes, %up, %a, %down, %none, %none) {k = 2 : si64}
     : (tensor<?x4xf32>, tensor<?x3xf32>, tensor<3x8x4xf32>, tensor<3x8xf32>, tensor<3x4x8xf32>, none, none) -> tensor<*xf32>
  %1 = "onnx.com.microsoft.QMoE"(%x, %routes, %up4, %a, %none, %down4, %b)
     : (tensor<?x4xf32>, tensor<?x3xf32>, tensor<3x8x2xui8>, tensor<3x8xf32>, none, tensor<3x4x4xui8>, tensor<3x4xf32>) -> tensor<*xf32>
  return
}

// -----
// A product counts if it is widened first, or subtracted.
// CHECK-NEXT: Multiply-adds 2*n
func.func @main(%x: tensor<{n}xf16>, %sum: tensor<f32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
       ins(%x : tensor<?xf16>) outs(%sum : tensor<f32>) {
  ^bb0(%a: f16, %out: f32):
    %square = arith.mulf %a, %a : f16
    %wide = arith.extf %square : f16 to f32
    %more = arith.addf %out, %wide : f32
    %scaled = arith.mulf %wide, %wide : f32
    %less = arith.subf %more, %scaled : f32
    linalg.yield %less : f32
  } -> tensor<f32>
  return
}
