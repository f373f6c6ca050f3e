// What is found for one loop's counter is reused for the next, and must be put in that one's terms.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error

// Each sum is of its own counter, or the index would always be 8.
func.func @sums(%x: tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %a = arith.addi %i, %c8 : index
    scf.for %j = %c0 to %c8 step %c1 {
      %b = arith.addi %j, %c8 : index
      %apart = arith.subi %b, %i : index
      %0 = tensor.extract %x[%apart] : tensor<8xf32>
    }
  }
  return
}

// -----

func.func @same_counter(%x: tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %a = arith.addi %i, %c8 : index
  }
  scf.for %j = %c0 to %c8 step %c1 {
    %b = arith.addi %j, %c8 : index
    // CHECK: :[[@LINE+1]]:10: error{{.*}}%j + 8 is not less than 8
    %0 = tensor.extract %x[%b] : tensor<8xf32>
  }
  return
}

// -----

// An access bounds an index that was read from memory, the second time as the first.
func.func @data(%x: memref<4xf32>, %y: memref<1xi64>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = memref.load %y[%c0] : memref<1xi64>
  %i = arith.index_cast %0 : i64 to index
  %1 = memref.load %x[%i] : memref<4xf32>
  %2 = memref.load %y[%c0] : memref<1xi64>
  %j = arith.index_cast %2 : i64 to index
  %3 = memref.load %x[%j] : memref<4xf32>
  %far = arith.cmpi sge, %j, %c4 : index
  // CHECK: :[[@LINE+1]]:3: error[assertion]
  cf.assert %far, "far"
  return
}
