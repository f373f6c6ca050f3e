// RUN: not infimum check %s 2>&1 | FileCheck %s

func.func @never() {
  %false = arith.constant false
  // CHECK: [[@LINE+1]]:3: error[assertion]: 'cf.assert' fails: no luck
  cf.assert %false, "no luck"
  return
}
