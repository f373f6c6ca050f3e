// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%a: i32) {
  // expected-error @below {{i32 where f32 is expected}}
  cf.br ^next(%a : i32)
^next(%b: f32):
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{one weight for each}}
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{not zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{expected an integer type}}
  cf.switch %a : f32, [default: ^next]
^next:
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{one type for each operand}}
  cf.switch %a : i8, [default: ^next(%a, %a : i8)]
^next(%b: i8):
  return
}

// -----

func.func @f(%a: i8) {
  cf.switch %a : i8, [default: ^next,
    // expected-error @below {{expected an integer}}
    one: ^next]
^next:
  return
}
