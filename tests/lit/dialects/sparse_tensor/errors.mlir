// RUN: infimum check --local --split-input-file --verify-diagnostics %s

// expected-error @+1 {{needs a 'map'}}
#a = #sparse_tensor.encoding<{posWidth = 8}>

// -----

// expected-error @+1 {{'posWidth'}}
#a = #sparse_tensor.encoding<{width = 8}>

// -----

// expected-error @+1 {{must be an integer}}
#a = #sparse_tensor.encoding<{crdWidth = "wide"}>

// -----

// expected-error @+1 {{already declared}}
#a = #sparse_tensor.encoding<{map = [i](i) -> (i: dense)}>

// -----

// expected-error @+1 {{expected a name}}
#a = #sparse_tensor.encoding<{map = (0) -> (0: dense)}>

// -----

// expected-error @+1 {{not a declared dimension}}
#a = #sparse_tensor.encoding<{map = (i) -> (j: dense)}>

// -----

// expected-error @+1 {{an affine expression}}
#a = #sparse_tensor.encoding<{map = (i) -> (: dense)}>

// -----

// expected-error @+1 {{a level format}}
#a = #sparse_tensor.encoding<{map = (i) -> (i: thin)}>

// -----

// expected-error @+1 {{'nonunique'}}
#a = #sparse_tensor.encoding<{map = (i) -> (i: compressed(thin))}>

// -----

// expected-error @+1 {{0 <= n <= m}}
#a = #sparse_tensor.encoding<{map = (i) -> (i: structured[4, 2])}>

// -----

// expected-error @+1 {{next declared level}}
#a = #sparse_tensor.encoding<{map = {a, b} (i, j) -> (b = i: dense, a = j: dense)}>

// -----

// expected-error @+1 {{2 levels are declared}}
#a = #sparse_tensor.encoding<{map = {a, b} (i) -> (a = i: dense)}>

// -----

// expected-error @+1 {{split them into blocks}}
#a = #sparse_tensor.encoding<{map = (i) -> (i floordiv 2: dense, i mod 3: dense)}>

// -----

// expected-error @+1 {{split them into blocks}}
#a = #sparse_tensor.encoding<{map = (i) -> (i floordiv 2: dense)}>

// -----

// expected-error @+1 {{do not undo}}
#a = #sparse_tensor.encoding<{map = {a, b} (i = a, j = b) -> (a = j: dense, b = i: dense)}>

// -----

// expected-error @+1 {{a compressed level before}}
#a = #sparse_tensor.encoding<{map = (i, j) -> (i: dense, j: singleton)}>

// -----

// expected-error @+1 {{blocks of 4}}
#a = #sparse_tensor.encoding<{map = (i) -> (i floordiv 2: dense, i mod 2: structured[2, 4])}>

// -----

// expected-error @+1 {{not negative}}
#a = #sparse_tensor<slice(-1, 1, 1)>

// -----

// expected-error @+1 {{a tensor of rank 1}}
!t = tensor<2x2xf32, #sparse_tensor.encoding<{map = (i) -> (i: dense)}>>

// -----

// expected-error @+1 {{0 <= start < end}}
!t = !sparse_tensor.iterator<#sparse_tensor.encoding<{map = (i) -> (i: dense)}>, lvls = 1 to 1>

// -----

func.func @f(%x: tensor<?xf32>) {
  // expected-error @+1 {{dynamic size static}}
  %0 = sparse_tensor.convert %x : tensor<?xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%x: index) {
  // expected-error @+1 {{an iteration space}}
  sparse_tensor.iterate %it in %x : index { }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i: compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space, %n: index) {
  // expected-error @+1 {{expected 1 type, found 0}}
  sparse_tensor.iterate %it in %s iter_args(%k = %n) : !space { }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i: compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space) {
  // expected-error @+1 {{at most 1 entries}}
  sparse_tensor.coiterate (%s) : (!space) case %a, %b { }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i: compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space) {
  // expected-error @+1 {{more coordinates}}
  sparse_tensor.iterate %it in %s at(_, %j) : !space { }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i: compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%p: tensor<2xindex>, %e: tensor<5xf32>) {
  // expected-error @+1 {{2 tensors of positions}}
  %0 = sparse_tensor.assemble (%p), %e : (tensor<2xindex>), tensor<5xf32> to tensor<9xf32, #v>
  return
}

// -----

// The lowest integer is no `?` here.
#rows = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @lowest(%t: tensor<4xf32, #rows>, %space: !sparse_tensor.iter_space<#rows, lvls = 0>) {
  // expected-error @+1 {{needs at least one level}}
  %0 = "sparse_tensor.extract_iteration_space"(%t) <{loLvl = 0 : index, hiLvl = -9223372036854775808 : index}> : (tensor<4xf32, #rows>) -> !infimum.unknown
  // expected-error @+1 {{names more coordinates or iterators than there are}}
  "sparse_tensor.coiterate"(%space) <{cases = [-9223372036854775808], crdUsedLvls = 0, operandSegmentSizes = array<i32: 1, 0>}> ({
    "sparse_tensor.yield"() : () -> ()
  }) : (!sparse_tensor.iter_space<#rows, lvls = 0>) -> ()
  return
}

// -----

// expected-error @+1 {{needs widths of 0, 8, 16, 32 or 64}}
#lowest = #sparse_tensor.encoding<{map = (i) -> (i : compressed), posWidth = -9223372036854775808}>
