// RUN: infimum print --dialect %S/Inputs/ops.inf %s > %t
// RUN: FileCheck %s --strict-whitespace < %t
// RUN: infimum print --dialect %S/Inputs/ops.inf --generic %s > %t.generic
// RUN: FileCheck %s --check-prefix=GENERIC < %t.generic
// RUN: infimum print --dialect %S/Inputs/ops.inf %t.generic | diff %t -
// RUN: infimum print --dialect %S/Inputs/ops.inf --generic %t | diff %t.generic -

// CHECK: %0:4 = ops.values : i32, index, !ops.stream<f32>, tensor<3xf32>
%i, %n, %s, %v = ops.values : i32, index, !ops.stream<f32>, tensor<3xf32>

// CHECK: ops.spacing(%0#0) []x<y> -> =,  z{{$}}
// CHECK-NEXT: {{^}}   - ...
ops.spacing (%i) [] x <y> -> = , z - ...

// CHECK: ops.scalars -4 1.500000e+00 true "s" @"a b" @m::@f i8, 3 : i16 attributes {rest = 2 : i64}
// GENERIC: <{any = 3 : i16, b = true, f = 1.500000e+00 : f32, fixed = 1 : i64, n = -4 : i32,
// GENERIC-SAME: name = "a b", rest = 2 : i64, s = "s", t = i8, to = @m::@f}>
ops.scalars -4 1.5 true "s" @"a b" @m::@f i8, 3 : i16 attributes {rest = 2, fixed = 1}

// CHECK: ops.enums down read
// CHECK: ops.enums "side-ways" "read | write"
// GENERIC: <{access = 3 : i32, direction = 2 : i32}>
ops.enums "down" read
ops.enums "side-ways" "write|read"

// CHECK: ops.lists [1, 2] 3, 4, [up, down] [5 : i32] "x", "y"
// GENERIC: <{a = array<i64: 1, 2>, b = array<i32: 3, 4>, c = [0 : i32, 1 : i32], d = [5 : i32],
ops.lists [1, 2] 3, 4, [up, down] [5 : i32] "x", "y"

// CHECK-COUNT-2: ops.stripped %0#2 <up> #ops.mode<down> : <f32> -> !ops.stream<i1>
#up = #ops.mode<up>
%a = ops.stripped %s <up> #ops.mode<down> : <f32> -> !ops.stream<i1>
%b = ops.stripped %s#0 #up #ops.mode<down> : !ops.stream<f32> -> !ops.stream<i1>

// CHECK: ops.groups none{{$}}
// CHECK: ops.groups %0#0 : i32 with %0#1, %0#1 level 2 "n" fast{{$}}
// GENERIC: <{fast, level = 2 : i64, note = "n", operandSegmentSizes = array<i32: 1, 2>}>
ops.groups none level 1
ops.groups %i : i32 with %n, %n level 2 "n" fast

// The note would be lost with its group.
// CHECK: "ops.groups"() <{level = 1 : i64, note = "n",
ops.groups none {note = "n"}

// CHECK: ops.clauses{{$}}
// CHECK: ops.clauses on(%0#0 : i32) times 3 quick{{$}}
ops.clauses
ops.clauses quick times 3 on(%i : i32)

// CHECK: ops.nested[]
// CHECK: ops.nested[(%0#0, %0#1), () : (i32, index), ()]
// GENERIC: "ops.nested"() <{lengths = array<i32>}>
// GENERIC: <{lengths = array<i32: 2, 0>}>
ops.nested []
ops.nested [(%i, %n), () : (i32, index), ()]

// CHECK: ops.all %0#0 : (i32) -> ()
// CHECK: ops.all %0#0, %0#1, %0#1 : (i32, index, index) -> (() -> ())
// CHECK: ops.all %0#0 : (i32) -> (i1, i2)
!signature = (i32) -> (i1, i2)
ops.all %i : (i32) -> ()
%c = ops.all %i, %n, %n : (i32, index, index) -> (() -> ())
%d:2 = ops.all %i : !signature

// CHECK: ops.segments(%0#0) (%0#1, %0#1) : i32, index, index
ops.segments (%i) (%n, %n) : i32, index, index

// CHECK: ops.shared %0#0, %0#1
// CHECK: "ops.shared"(%0#0, %0#1) <{operandSegmentSizes = array<i32: 2, 0>}>
ops.shared %i, %n
"ops.shared"(%i, %n) <{operandSegmentSizes = array<i32: 2, 0>}> : (i32, index) -> ()

// CHECK: {{^}}  ops.maybe{{$}}
// CHECK: = ops.maybe -> f32
ops.maybe
%e = ops.maybe -> f32

// CHECK: ops.properties 1{{$}}
// CHECK: ops.properties 1 <{a = "a", z = 2 : i64}> {x.y}
ops.properties 1
ops.properties 1 <{z = 2, a = "a"}> {x.y}

// CHECK: ops.regions {
// CHECK-NEXT: } else {
// CHECK-NEXT: "x.second"
// CHECK-NEXT: } cases {
// CHECK-NEXT: }, {
// CHECK-NEXT: } {x.y}
ops.regions {} else { "x.second"() : () -> () } cases {}, {} {x.y}

// CHECK: ops.all_regions {
// CHECK-NEXT: }, {
ops.all_regions {}, {}

// CHECK: ops.jump ^bb1[^bb2, ^bb1]
// CHECK: ops.jump_all ^bb2, ^bb1
// CHECK: ops.jump ^bb1[]
"x.blocks"() ({
  ops.jump ^one [^two, ^one]
^one:
  ops.jump_all ^two, ^one
^two:
  ops.jump ^one []
}) : () -> ()

// CHECK: = ops.same %0#0, %0#0{{$}}
// GENERIC: "ops.same"(%0#0, %0#0) : (i32, i32) -> (i32, i1)
%f:2 = ops.same %i, %i

// The second result is not what the rule infers.
// CHECK: = ops.double %0#3{{$}}
// CHECK: = "ops.double"(%0#3) : (tensor<3xf32>) -> tensor<?xf32>
// GENERIC: "ops.double"(%0#3) : (tensor<3xf32>) -> tensor<6xf32>
%g = ops.double %v
%h = "ops.double"(%v) : (tensor<3xf32>) -> tensor<?xf32>

// CHECK: ops.index (%0#1, 4) {{\[\[}}%0#1], 2, [8]]
// GENERIC: scalable = array<i1: true, false, true>, sizes = array<i64: -9223372036854775808, 4>
ops.index (%n, 4) [[%n], 2, [8]]

// No value stands for the dynamic entry.
// CHECK: "ops.index"()
ops.index (-9223372036854775808) []
