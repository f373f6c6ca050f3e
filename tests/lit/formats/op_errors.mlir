// RUN: infimum print --dialect %S/Inputs/ops.inf --split-input-file --verify-diagnostics %s

// expected-error @+1 {{this clause is given twice}}
ops.clauses times 1 quick times 2

// -----
%0 = ops.values : i32
// expected-error @+1 {{expected at least 1 operand type, found 0}}
ops.all %0 : () -> ()

// -----
%0 = ops.values : i32
// expected-error @+1 {{expected a function type, found i32}}
ops.all %0 : i32

// -----
%0 = ops.values : i32
// expected-error @+1 {{expected 2 operand types, found 1}}
ops.segments (%0) (%0) : i32

// -----
%0 = ops.values : i32
// expected-error @+1 {{2 lists cannot share 1 operand equally}}
ops.shared %0

// -----
// expected-error @+1 {{'shown' is not a property that can be given here}}
ops.properties 1 <{shown = 2}>

// -----
// expected-error @+1 {{expected a value or an integer, found 'x'}}
ops.index (x) []

// -----
// expected-error @+1 {{found 'left'}}
ops.enums left read
