// The names of values and blocks: scopes, groups, and uses that come before definitions.
// RUN: infimum check --local --split-input-file --verify-diagnostics %s

// Names that differ only in spelling differ, and a region's names end with it.
"a.scope"() ({
  %7 = "a.make"() : () -> i8
  %07 = "a.make"() : () -> i16
  %arg7 = "a.make"() : () -> i32
  %4000000000 = "a.make"() : () -> i64
  "a.take"(%7, %07, %arg7, %4000000000) : (i8, i16, i32, i64) -> ()
}, {
  %7:2, %last = "a.make"() : () -> (f16, f32, f64)
  "a.take"(%last, %7#1, %7) : (f64, f32, f16) -> ()
}) : () -> ()

// -----

// expected-note @+1 {{the first definition is here}}
%x = "a.make"() : () -> i8
"a.scope"() ({
  // expected-error @+1 {{'%x' is already defined}}
  %x = "a.make"() : () -> i8
}) : () -> ()

// -----

"a.scope"() ({
  %inner = "a.make"() : () -> i8
}) : () -> ()
// expected-error @+1 {{'%inner' is not defined here}}
"a.take"(%inner, %inner) : (i8, i8) -> ()

// -----

%pair:2 = "a.make"() : () -> (i8, i8)
// expected-error @+1 {{'%pair' stands for 2 values, so it has no #2}}
"a.take"(%pair#2) : (i8) -> ()

// -----

// expected-error @+1 {{'a.make' has 1 result here, but 3 are named}}
%a, %b:2 = "a.make"() : () -> i8

// -----

// expected-note @+1 {{it is defined here}}
%x = "a.make"() : () -> i8
// expected-error @+1 {{'%x' has type f32 here, but is defined as i8}}
"a.take"(%x) : (f32) -> ()

// -----

// expected-note @+1 {{it is used here}}
"a.take"(%x) : (f32) -> ()
// expected-error @+1 {{'%x' has type i8 here, but is used as f32}}
%x = "a.make"() : () -> i8

// -----

"a.outer"() ({
  "a.inner"() ({
    // expected-error @+1 {{this region has no block '^exit'}}
    "a.jump"()[^exit] : () -> ()
  }) : () -> ()
^exit:
  "a.end"() : () -> ()
}) : () -> ()

// -----

"a.scope"() ({
// expected-note @+1 {{the first definition is here}}
^twice:
  "a.end"() : () -> ()
// expected-error @+1 {{the block '^twice' is already defined}}
^twice:
  "a.end"() : () -> ()
}) : () -> ()

// -----

// expected-error @+1 {{'#nowhere'}}
"a.op"() : () -> () loc(#nowhere)
