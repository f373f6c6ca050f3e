// Terminators, parents, symbols and properties.
// RUN: infimum check --local --split-input-file --verify-diagnostics %s

// expected-error @+1 {{a block of 'func.func' is empty}}
func.func @empty(%x: i8) {
}

func.func @open(%x: i8) {
  // expected-error @+1 {{must end in a terminator}}
  %y = builtin.unrealized_conversion_cast %x : i8 to i1
}

func.func @early() {
  // expected-error @+1 {{'func.return' must be the last op of its block}}
  return
  return
}

// expected-error @+1 {{@outside has no body, so it must be private}}
func.func @outside()

func.func @outer() {
  // expected-error @+1 {{@inner cannot be defined in 'func.func'}}
  func.func private @inner()
  return
}

// -----

// expected-error @+1 {{'func.return' must stand directly in 'func.func'}}
func.return

// -----

// expected-error @+1 {{nothing may branch to the first block}}
"a.loop"() ({
^top:
  // expected-note @+1 {{the branch is here}}
  "a.jump"()[^top] : () -> ()
}) : () -> ()

// -----

// expected-note @+1 {{the first definition is here}}
func.func private @same()
// expected-error @+1 {{the symbol @same is already defined}}
"a.global"() {sym_name = "same"} : () -> ()

// -----

// expected-error @+1 {{'func.func' needs the attribute 'function_type'}}
"func.func"() <{sym_name = "f"}> ({}) : () -> ()

// -----

// expected-error @+1 {{'builtin.module' needs 1 region, but has 2}}
"builtin.module"() ({}, {}) : () -> ()

// -----

// expected-error @+1 {{'builtin.unrealized_conversion_cast' has no properties}}
%x = "builtin.unrealized_conversion_cast"() <{exact}> : () -> i8

// -----

// An op that has no definition may be a symbol table.
"a.library"() ({
  func.func @user() {
    call @supplied() : () -> ()
    return
  }
}) : () -> ()
