// RUN: infimum check --verify-diagnostics %s

// A body that runs once for each element does not run where there are none.
func.func @generated(%z: f32) -> tensor<0xf32> {
  %g = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %z : f32
  } : tensor<0xf32>
  return %g : tensor<0xf32>
}

// expected-note @+1 {{declared as 0}}
func.func @gathered(%a: tensor<0xf32>, %none: tensor<0xf32>, %some: tensor<2xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%none : tensor<0xf32>) {
  ^bb0(%o: f32):
    %i = linalg.index 0 : index
    %v = tensor.extract %a[%i] : tensor<0xf32>
    linalg.yield %v : f32
  } -> tensor<0xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%some : tensor<2xf32>) {
  ^bb0(%o: f32):
    // expected-note @+1 {{}}
    %i = linalg.index 0 : index
    // expected-error @+1 {{out of bounds}}
    %v = tensor.extract %a[%i] : tensor<0xf32>
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return
}

func.func @padded(%a: tensor<0xf32>) -> tensor<0xf32> {
  %0 = tensor.pad %a low[0] high[0] {
  ^bb0(%i: index):
    %v = tensor.extract %a[%i] : tensor<0xf32>
    tensor.yield %v : f32
  } : tensor<0xf32> to tensor<0xf32>
  return %0 : tensor<0xf32>
}
