// The two ways to give `map` and `reduce` their bodies, and the casts that a name implies.
//
// RUN: infimum print %s | infimum print - | FileCheck %s
// RUN: infimum print --generic %s | FileCheck %s --check-prefix=BODY

func.func @main(%x: tensor<4x8xf32>, %row: tensor<4xf32>, %bytes: tensor<1x4x1xi8>,
                %window: tensor<2xi8>, %wide: tensor<1x3x1xi32>) {
  // CHECK: linalg.map ins(%arg0 : tensor<4x8xf32>) outs(%arg0 : tensor<4x8xf32>) (%[[A:.+]]: f32, %{{.+}}: f32) {
  // CHECK-NEXT: math.exp %[[A]]
  %0 = linalg.map ins(%x : tensor<4x8xf32>) outs(%x : tensor<4x8xf32>) (%a: f32, %out: f32) {
    %e = math.exp %a : f32
    linalg.yield %e : f32
  }
  // CHECK: linalg.reduce { arith.maximumf } ins({{.*}}) outs({{.*}}) dimensions = [1]
  %1 = linalg.reduce { arith.maximumf } ins(%x : tensor<4x8xf32>) outs(%row : tensor<4xf32>) dimensions = [1]
  // BODY: linalg.pooling_nwc_max_unsigned
  // BODY: "arith.extui"
  // BODY-NEXT: "arith.maxui"
  %2 = linalg.pooling_nwc_max_unsigned ins(%bytes, %window : tensor<1x4x1xi8>, tensor<2xi8>)
      outs(%wide : tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  return
}
