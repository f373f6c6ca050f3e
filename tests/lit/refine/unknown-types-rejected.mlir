// A program is not written if it does not verify with the types inferred for the unknown ones.
// RUN: not infimum refine %s 2>&1 | FileCheck %s --implicit-check-not=func.func

ml_program.global private @table(dense<1> : tensor<2xi32>) : tensor<?xi32>

// CHECK: [[#@LINE+3]]:8: error[type-conflict]: 'ml_program.global_load_const' needs the type of
// CHECK: note: this is with the types that were inferred for !infimum.unknown
func.func @main() {
  %0 = "ml_program.global_load_const"() <{global = @table}> : () -> !infimum.unknown
  return
}
