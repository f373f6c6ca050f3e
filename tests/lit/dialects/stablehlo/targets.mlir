// The shapes that the targets of custom calls give, without any shape operand.
// RUN: infimum shapes --split-input-file %s | FileCheck %s

// CHECK: @special({{.*}}) -> tensor<{n}x4xf32>
!t = tensor<?x?xf32>
func.func @special(%x: tensor<{n}x4xf32>) -> !t {
  %0 = stablehlo.custom_call @mhlo.acos(%x) : (tensor<?x4xf32>) -> !t
  %1 = stablehlo.custom_call @mhlo.acosh(%0) : (!t) -> !t
  %2 = stablehlo.custom_call @mhlo.asin(%1) : (!t) -> !t
  %3 = stablehlo.custom_call @mhlo.asinh(%2) : (!t) -> !t
  %4 = stablehlo.custom_call @mhlo.atanh(%3) : (!t) -> !t
  %5 = stablehlo.custom_call @mhlo.cosh(%4) : (!t) -> !t
  %6 = stablehlo.custom_call @mhlo.erf(%5) : (!t) -> !t
  %7 = stablehlo.custom_call @mhlo.sinh(%6) : (!t) -> !t
  %8 = stablehlo.custom_call @mhlo.tan(%7) : (!t) -> !t
  return %8 : !t
}

// -----

// CHECK: @ragged({{.*}}) -> (tensor<30x6xf32>, tensor<4x8x8xf32>)
#no = dense<> : tensor<0xi64>
#d0 = dense<0> : tensor<1xi64>
#d1 = dense<1> : tensor<1xi64>
func.func @ragged(%x: tensor<30x8xf32>, %w: tensor<4x8x6xf32>, %g: tensor<4xi32>)
    -> (tensor<?x?xf32>, tensor<?x?x?xf32>) {
  %0 = stablehlo.custom_call @chlo.ragged_dot(%x, %w, %g)
      {mhlo.attributes = {ragged_dot_dimension_numbers = [#no, #no, #d1, #d1, #d0, #d0]}}
      : (tensor<30x8xf32>, tensor<4x8x6xf32>, tensor<4xi32>) -> tensor<?x?xf32>
  %1 = stablehlo.custom_call @chlo.ragged_dot(%x, %x, %g)
      {mhlo.attributes = {ragged_dot_dimension_numbers = [#no, #no, #d0, #d0, #d0, #no]}}
      : (tensor<30x8xf32>, tensor<30x8xf32>, tensor<4xi32>) -> tensor<?x?x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x?x?xf32>
}

// -----

!a = tensor<2x6x4xf32>
!m = tensor<?x?x?xf32>
!v = tensor<?x?xf32>
!p = tensor<?x?xi32>
!s = tensor<?xi32>

// CHECK: @lu({{.*}}) -> (tensor<2x4xi32>, tensor<2xi32>, tensor<2x6xi32>)
func.func @lu(%a: !a) -> (!p, !s, !p) {
  %0:3 = stablehlo.custom_call @hipsolver_getrf_ffi(%a) : (!a) -> (!m, !p, !s)
  %1:3 = stablehlo.custom_call @LuDecomposition(%a) : (!a) -> (!m, !p, !p)
  return %0#1, %0#2, %1#2 : !p, !s, !p
}

// CHECK: @qr({{.*}}) -> (tensor<2x4xf32>, tensor<2x6x4xf32>)
func.func @qr(%a: !a) -> (!v, !m) {
  %0:2 = stablehlo.custom_call @Qr(%a) : (!a) -> (!m, !v)
  %1 = stablehlo.custom_call @lapack_sorgqr_ffi(%0#0, %0#1) : (!m, !v) -> !m
  return %0#1, %1 : !v, !m
}

// CHECK: @svd({{.*}}) -> (tensor<2x6x6xf32>, tensor<2x6x4xf32>, tensor<2x4x4xf32>)
func.func @svd(%a: !a) -> (!m, !m, !m) {
  %0:5 = stablehlo.custom_call @lapack_sgesdd_ffi(%a) {mhlo.backend_config = {mode = 65 : ui8}}
      : (!a) -> (!m, !v, !m, !m, !s)
  %1:5 = stablehlo.custom_call @cusolver_gesvdj_ffi(%a)
      {api_version = 4 : i32, backend_config = {compute_uv = true, full_matrices = false}}
      : (!a) -> (!m, !v, !m, !m, !s)
  return %0#2, %1#2, %1#3 : !m, !m, !m
}

// Vectors that are not computed may have any shape.
// CHECK: @singular_values({{.*}}) -> tensor<2x4xf32>
func.func @singular_values(%a: !a) -> !v {
  %0:5 = stablehlo.custom_call @cusolver_gesvd_ffi(%a) {mhlo.backend_config = {compute_uv = false}}
      : (!a) -> (!m, !v, tensor<f32>, tensor<f32>, !s)
  return %0#1 : !v
}

// CHECK: @square({{.*}}) -> (tensor<2x5xf32>, tensor<2x4xf32>, tensor<2x5xf32>)
func.func @square(%a: tensor<2x5x?xf32>) -> (!v, !v, !v) {
  %0:2 = stablehlo.custom_call @lapack_spotrf_ffi(%a) : (tensor<2x5x?xf32>) -> (!m, !s)
  %1:3 = stablehlo.custom_call @cusolver_syevd_ffi(%0#0) : (!m) -> (!m, !v, !s)
  %2:5 = stablehlo.custom_call @lapack_ssytrd_ffi(%1#0) : (!m) -> (!m, !v, !v, !v, !s)
  %3:6 = stablehlo.custom_call @lapack_sgees_ffi(%2#0) : (!m) -> (!m, !m, !v, !v, !s, !s)
  return %1#1, %2#2, %3#3 : !v, !v, !v
}

// -----

// The operands have their positions before their heads.
// CHECK: @attention({{.*}}) -> (tensor<{b}x4x16x64xbf16>, tensor<{b}x4x16xf32>, tensor<{b}x4x16x64xbf16>)
!q = tensor<?x16x4x64xbf16>
!o = tensor<?x4x16x64xbf16>
!s = tensor<?x4x16xf32>
!w = tensor<0xui8>
#plain = dense<[3, 2, 1, 0]> : tensor<4xindex>
#swapped = dense<[3, 1, 2, 0]> : tensor<4xindex>
#rows = dense<[2, 1, 0]> : tensor<3xindex>
#flat = dense<0> : tensor<1xindex>
func.func @attention(%q: tensor<{b}x16x4x64xbf16>) -> (!o, !s, !o) {
  %0:3 = stablehlo.custom_call @__cudnn$fmhaSoftmax(%q, %q, %q)
      {operand_layouts = [#plain, #plain, #plain], result_layouts = [#swapped, #rows, #flat]}
      : (!q, !q, !q) -> (!o, !s, !w)
  %1:4 = stablehlo.custom_call @__cudnn$fmhaSoftmaxBackward(%q, %q, %q, %0#1, %q, %q)
      {operand_layouts = [#plain, #plain, #plain, #rows, #plain, #plain],
       result_layouts = [#swapped, #swapped, #swapped, #flat]}
      : (!q, !q, !q, !s, !q, !q) -> (!o, !o, !o, !w)
  return %0#0, %0#1, %1#2 : !o, !s, !o
}

// -----

// CHECK: @tiles({{.*}}) -> (tensor<{3*b}x2xf32>, tensor<{6*b}x2xf32>)
!t = tensor<?x?xf32>
func.func @tiles(%x: tensor<{6*b}x8xf32>) -> (!t, !t) {
  %0 = stablehlo.custom_call @Sharding(%x) {mhlo.sharding = "{devices=[2,4]<=[8]}"}
      : (tensor<?x8xf32>) -> !t
  %1 = stablehlo.custom_call @SPMDFullToShardShape(%0) {mhlo.sharding = "{manual}"} : (!t) -> !t
  %2 = stablehlo.custom_call @Sharding(%1) {mhlo.sharding = "{manual}"} : (!t) -> !t
  %3 = stablehlo.custom_call @SPMDShardToFullShape(%2)
      {mhlo.sharding = "{devices=[2,1,4]<=[8] last_tile_dim_replicate}"} : (!t) -> !t
  return %1, %3 : !t, !t
}

// XLA pads the last tile.
// CHECK: @padded_tile({{.*}}) -> tensor<3xf32>
func.func @padded_tile(%x: tensor<5xf32>) -> tensor<3xf32> {
  %0 = stablehlo.custom_call @Sharding(%x) {mhlo.sharding = "{devices=[2]0,1}"}
      : (tensor<5xf32>) -> tensor<5xf32>
  %1 = stablehlo.custom_call @SPMDFullToShardShape(%0) {mhlo.sharding = "{manual}"}
      : (tensor<5xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// -----

// CHECK: @round_trip({{.*}}) -> (tensor<3xf32>, tensor<12xf32>, tensor<?xf32>)
!t = tensor<?xf32>
module attributes {
    mhlo.frontend_attributes = {xla.sdy.meshes = "{mesh = #sdy.mesh<[\"a\"=2, \"b\"=4]>}"}} {
  func.func @round_trip(%x: tensor<6xf32>) -> (!t, !t, !t) {
    %0 = stablehlo.custom_call @xla.sdy.GlobalToLocalShape(%x) {mhlo.frontend_attributes = {
        xla.sdy.in_shardings = "#sdy.sharding_per_value<[<@mesh, [{\"a\"}]>]>",
        xla.sdy.manual_axes = "#sdy<manual_axes{\"a\", \"b\"}>"}} : (tensor<6xf32>) -> !t
    %1 = stablehlo.custom_call @xla.sdy.LocalToGlobalShape(%0) {mhlo.frontend_attributes = {
        xla.sdy.out_shardings = "#sdy.sharding_per_value<[<@mesh, [{\"b\"}]>]>",
        xla.sdy.manual_axes = "#sdy<manual_axes{\"a\", \"b\"}>"}} : (!t) -> !t
    %2 = stablehlo.custom_call @xla.sdy.LocalToGlobalShape(%0)
        {mhlo.frontend_attributes = {xla.sdy.out_shardings = "#sdy.sharding_per_value<["}}
        : (!t) -> !t
    return %0, %1, %2 : !t, !t, !t
  }
}
