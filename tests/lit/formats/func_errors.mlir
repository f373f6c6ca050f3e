// RUN: infimum print --split-input-file --verify-diagnostics %s

// expected-error @+1 {{has the attribute 'plain', which lacks a dialect prefix}}
module attributes {plain} {}

// -----
// expected-error @+1 {{cannot have block arguments}}
module {
^entry(%x: i1):
}

// -----
// expected-error @+1 {{needs at least one result}}
"builtin.unrealized_conversion_cast"() : () -> ()

// -----
// expected-error @+1 {{has the argument attribute 'plain'}}
func.func private @f(i1 {plain})

// -----
// expected-error @+1 {{has attributes for 0 results, but its type has 1}}
func.func private @f() -> i1 attributes {res_attrs = []}

// -----
// expected-error @+1 {{'sym_name' comes from the signature}}
func.func private @f() attributes {sym_name = "g"}

// -----
// expected-error @+1 {{the body is empty}}
func.func @f() {}

// -----
// expected-error @+1 {{expected a type}}
func.func private @f(i1, %x: i1)

// -----
// expected-error @+1 {{has 0 block arguments, but its type has 1}}
func.func @f(i1) {
  return
}

// -----
// expected-error @+1 {{differs from its signature}}
func.func @f(i1) {
^entry(%x: i2):
  return
}

// -----
// expected-error @+1 {{which is not a function}}
%0 = func.constant @missing : () -> ()

// -----
func.func private @f()
// expected-error @+1 {{must have the type of @f}}
%0 = func.constant @f : () -> i1

// -----
func.func @f(%g: (i1) -> ()) {
  // expected-error @+1 {{must pass the types that its callee takes}}
  "func.call_indirect"(%g) : ((i1) -> ()) -> ()
  return
}

// -----
func.func @f(%g: () -> ()) {
  // expected-error @+1 {{must have the types that its callee returns}}
  %0 = "func.call_indirect"(%g) : (() -> ()) -> i1
  return
}

// -----
func.func @f(%g: i1) {
  // expected-error @+1 {{expected a function type, found i1}}
  call_indirect %g() : i1
  return
}

// -----
// expected-error @+1 {{must stand directly in}}
func.return
