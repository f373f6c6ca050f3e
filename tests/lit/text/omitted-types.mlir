// Types that syntax leaves out come from definitions and rules, in whatever order they are read.
// RUN: infimum print --generic --dialect %S/Inputs/terse.inf --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: "terse.wrap"(%{{.*}}) : (f16) -> f16
// CHECK: "terse.pair"({{.*}}) <{operandSegmentSizes = array<i32: 2, 1>}> : (f16, f16, f16) -> ()
// CHECK: "terse.wrap"(%{{.*}}) : (f16) -> f16
func.func @backward(%x: f16) {
  "a.jump"()[^first] : () -> ()
^second:
  %z = terse.wrap %y
  terse.pair (%z, %y) (%x)
  return
^first:
  %y = terse.wrap %x
  "a.jump"()[^second] : () -> ()
}

// -----

// One typed operand is enough to type a cycle of ops whose types are all the same.
// CHECK: "terse.add"({{.*}}) : (i4, i4) -> i4
// CHECK: "terse.add"({{.*}}) : (i4, i4) -> i4
// CHECK: "terse.pair"({{.*}}) <{operandSegmentSizes = array<i32: 0, 1>}>
%a = terse.add %b, %b
%b = terse.add %a, %seed
%seed = "a.make"() : () -> i4
"terse.pair"(%seed) {operand_segment_sizes = array<i32: 0, 1>} : (i4) -> ()

// -----

// expected-error @+1 {{no type is written for any of them}}
%a = terse.wrap %b
%b = terse.wrap %a

// -----

%x = "a.make"() : () -> i4
// expected-error @+1 {{has 1 operand, but its 'operandSegmentSizes' add up to 2}}
"terse.pair"(%x) <{operandSegmentSizes = array<i32: 1, 1>}> : (i4) -> ()
