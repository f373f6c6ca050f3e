// RUN: infimum print --dialect %S/dataflow.inf --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s
// RUN: infimum check --dialect %S/dataflow.inf --split-input-file --verify-diagnostics --allow-unregistered-dialect %s

func.func @kernel() {
  // CHECK: %0 = dfcir.constant : !dfcir.constI<0>
  %i = dfcir.constant : !dfcir.constI<0>
  // CHECK: %1 = dfcir.constant : !dfcir.constF<2.5{{0*}}e+00>
  %f = dfcir.constant : !dfcir.constF<2.5>
  // CHECK: %2 = dfcir.less(%0, %1) : !dfcir.constI<1>
  %r = dfcir.less(%i, %f) : !dfcir.constI<1>

  %samples = dfcir.input "samples" : !dfcir.stream<f32>
  %limit = dfcir.input "limit" : !dfcir.scalar<f32>
  // CHECK: dfcir.less(%3, %4) : !dfcir.stream<i1>
  %quiet = dfcir.less(%samples, %limit) : !dfcir.stream<i1>
  // CHECK: dfcir.less(%4, %1) : !dfcir.scalar<i1>
  %low = dfcir.less(%limit, %f) : !dfcir.scalar<i1>
  %latest = dfcir.sample %quiet
  // CHECK: "other.use"(%7) : (!dfcir.scalar<i1>) -> ()
  "other.use"(%latest) : (!dfcir.scalar<i1>) -> ()
  return
}

// -----

func.func @errors(%i: !dfcir.constI<3>, %f: !dfcir.constF<2.5>, %plain: i32) {
  // expected-error @below {{!dfcir.constI<0>}}
  %0 = dfcir.less(%i, %f) : !dfcir.constI<1>
  // expected-error @below {{needs 'rhs' to be a constant, a stream or a scalar, but it is i32}}
  %1 = dfcir.less(%i, %plain) : !dfcir.scalar<i1>
  return
}
