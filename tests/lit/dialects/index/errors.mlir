// RUN: infimum check --local --split-input-file --verify-diagnostics %s

func.func @f(%a: i8) {
  // expected-error @below {{from index or to index}}
  %0 = index.casts %a : i8 to i16
  return
}
