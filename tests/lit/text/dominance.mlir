// Which definitions a use can see.
// RUN: infimum check --local --split-input-file --verify-diagnostics %s

// A module is a graph, and so may be the one block of an op that has no definition.
%self = "a.cycle"(%self) : (i8) -> i8
"a.graph"() ({
  "a.take"(%later) : (i8) -> ()
  %later = "a.make"() : () -> i8
}) : () -> ()

// The order of blocks in the text does not matter, and dead blocks are not checked.
func.func @shuffled() {
  "a.jump"()[^define] : () -> ()
^use:
  "a.take"(%x) : (i8) -> ()
  return
^dead:
  "a.take"(%y, %x) : (i8, i8) -> ()
  %y = "a.make"() : () -> i8
  return
^define:
  %x = "a.make"() : () -> i8
  "a.jump"()[^use] : () -> ()
}

// -----

func.func @too_early() {
  // expected-error @+1 {{'%x#1' is used before it is defined}}
  "a.take"(%x#1) : (i8) -> ()
  // expected-note @+1 {{it is defined here}}
  %x:2 = "a.make"() : () -> (i8, i8)
  return
}

func.func @one_arm() {
  "a.branch"()[^arm, ^join] : () -> ()
^arm:
  // expected-note @+1 {{it is defined here}}
  %x = "a.make"() : () -> i8
  "a.jump"()[^join] : () -> ()
^join:
  // expected-error @+1 {{the definition of '%x' does not dominate this use}}
  "a.take"(%x) : (i8) -> ()
  return
}

func.func @own_result() {
  // expected-note @+1 {{it is defined here}}
  %x = "a.scope"() ({
    // expected-error @+1 {{does not dominate}}
    "a.take"(%x) : (i8) -> ()
  }) : () -> i8
  return
}

// -----

// expected-note @+1 {{it is defined here}}
%outside = "a.make"() : () -> i8
func.func @isolated() -> i8 {
  // expected-error @+1 {{'%outside' is defined outside the 'func.func'}}
  return %outside : i8
}
