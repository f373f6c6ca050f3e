// RUN: infimum print --dialect %S/syntax.inf --split-input-file --verify-diagnostics %s | FileCheck %s

func.func @main(%arg0: !s.stream<f32>, %arg1: index) {
  // CHECK: %0 = s.marks(%arg0)x -> ... = + * ? : <f32> to !s.stream<i1>
  %0 = s.marks(%arg0)x -> ... = + * ? : <f32> to !s.stream<i1>
  // CHECK: %1:2 = s.values down <low = 1> #s.list<up, 1, 2> <{hidden = 1 : i64}> : !s.sized<any>, !s.sized<(7) packed>
  %1:2 = s.values down <low = 1> #s.list<up, 1, 2> <{hidden = 1 : i64}> : !s.sized<any>, !s.sized<(7) packed>
  // CHECK: s.clauses[(%arg1), () : (index), ()] on %arg1 times 2 quick
  s.clauses[(%arg1), () : (index), ()] on %arg1 times 2 quick
  // CHECK: s.clauses[] {a = #s.record<@r : marks = a, b, sizes = [1]>, b = #s<full[1 : i32, 2 : i32]>}
  s.clauses[] {a = #s.record<@r : marks = a, b, sizes = [1]>, b = #s<full[1 : i32, 2 : i32]>}
  // CHECK: s.slice (%arg1, 4)
  s.slice (%arg1, 4)
  // CHECK: %2 = s.all %arg1, %arg1 {
  // CHECK-NEXT: } : (index, index) -> i1
  %2 = s.all %arg1, %arg1 {} : (index, index) -> i1
  // CHECK: %3 = s.results
  // CHECK-NEXT: -> (i1)
  %3 = s.results -> i1
  // CHECK: s.jump ^bb1, ^bb1
  s.jump ^bb1, ^bb1
^bb1:
  return
}
