// What only a run would show.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local --split-input-file %s

func.func @index(%table: tensor<4xf32>, %out: tensor<8x2xf32>) {
  %c4 = arith.constant 4 : index
  %open = tensor.cast %out : tensor<8x2xf32> to tensor<?x?xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>],
                       iterator_types = ["parallel", "parallel"]} outs(%open : tensor<?x?xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %fits = tensor.extract %table[%i] : tensor<4xf32>
    %c2 = arith.constant 2 : index
    %before = arith.subi %i, %c2 : index
    // CHECK: :[[@LINE+1]]:{{.*}}is out of bounds in dimension 0
    %x = tensor.extract %table[%before] : tensor<4xf32>
    linalg.yield %x : f32
  } -> tensor<?x?xf32>
  return
}

// -----

func.func @past_the_end(%table: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %table, %c0 : tensor<?xf32>
  %0 = linalg.map outs(%table : tensor<?xf32>) (%old: f32) {
    %i = linalg.index 0 : index
    %past = arith.addi %i, %n : index
    // CHECK: :[[@LINE+1]]:{{.*}}is out of bounds in dimension 0
    %x = tensor.extract %table[%past] : tensor<?xf32>
    linalg.yield %x : f32
  }
  return
}

// -----

// An op without elements has no index, and that is no error.
func.func @no_trips(%low: f64, %high: f64, %seed: i32, %out: tensor<0x2xf32>) {
  %0 = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%out : tensor<0x2xf32>)
    -> tensor<0x2xf32>
  return
}
