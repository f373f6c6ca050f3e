// Faults in what every op has: its names, operands, type, attributes, regions and blocks.
// RUN: infimum check --local --split-input-file --verify-diagnostics %s

%x = "a.b"() : () -> i8
// expected-error @+1 {{expected the number of a result after '#'}}
"a.c"(%x#first) : (i8) -> ()

// -----
// expected-error @+1 {{a name must stand for at least one result}}
%x:0 = "a.b"() : () -> ()

// -----
// expected-error @+1 {{the op names too many results}}
%x:2147483647, %y = "a.b"() : () -> ()

// -----
%x = "a.b"() : () -> i8
// expected-error @+1 {{expected another operand}}
"a.c"(%x,) : (i8) -> ()

// -----
%x = "a.b"() : () -> i8
// expected-error @+1 {{the op has 1 operand, but its type lists 2}}
"a.c"(%x) : (i8, i8) -> ()

// -----
// expected-error @+1 {{expected the op's type as '(operands) -> results', found i8}}
"a.b"() : i8

// -----
// expected-error @+1 {{the name of an op cannot be empty}}
""() : () -> ()

// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{'arith.negf' is not a terminator, so it cannot have successors}}
  %0 = "arith.negf"(%x)[^next] : (f32) -> f32
^next:
  return
}

// -----
func.func @f(%x: i8) {
  // expected-error @+1 {{'func.return' has 2 operands for}}
  return %x, %x : i8
}

// -----
// expected-error @+1 {{the properties of 'arith.constant' must be a dictionary, not 3 : i64}}
%0 = "arith.constant"() <3> : () -> i8

// -----
// expected-warning @+1 {{'arith.constant' has no property 'other', so it is dropped}}
%0 = "arith.constant"() <{value = 1 : i8, other}> : () -> i8

// -----
// expected-note @+1 {{it is used here}}
"a.b"(%later) : (i8) -> ()
// expected-error @+1 {{'%later' has type i16 here, but is used as i8}}
"a.b"(%later) : (i16) -> ()
%later = "a.c"() : () -> i8

// -----
// expected-error @+1 {{'%pair#1' is not defined here}}
"a.b"(%pair#1) : (i8) -> ()

// -----
// expected-error @+1 {{the name of an argument cannot have a result number}}
func.func @f(%x#0: i8) { return }

// -----
func.func @f(%x: i8) {
// expected-error @+1 {{the first block cannot have a label}}
^entry:
  return
}

// -----
func.func @f(%n: index) {
  // expected-error @+1 {{the name '%n' is already in use}}
  scf.for %n = %n to %n step %n {}
  return
}

// -----
// expected-error @+1 {{can have only one block, but has 2}}
"builtin.module"() ({
^first:
^second:
}) : () -> ()

// -----
// expected-error @+1 {{is a symbol table, so its region needs a block}}
"builtin.module"() ({}) : () -> ()

// -----
// A branch in mid-block is the one error, though a faulty op comes before it.
func.func @f(%x: f32) {
  %0 = "arith.negf"(%x, %x) : (f32, f32) -> f32
  // expected-error @+1 {{'a.jump' has successors, so it must be the last op of its block}}
  "a.jump"()[^next] : () -> ()
  return
^next:
  return
}
