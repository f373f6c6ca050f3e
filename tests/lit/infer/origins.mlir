// A diagnostic gives the op's name and the user's own line, where its location has them.
// RUN: infimum check --split-input-file --verify-diagnostics=only-expected --target static %s

#stack = loc(callsite("conv"("/env/site-packages/keras/nn.py":40:2) at "net"("model.py":81:5)))
func.func @main(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  // expected-error @+2 {{dim-conflict}}
  // expected-note @+1 {{this op comes from 'block1/dense/add' at model.py:81:5}}
  %z = stablehlo.add %x, %y : (tensor<2xf32>, tensor<3xf32>) -> tensor<?xf32> loc("jit(net)/block1/transpose(jvp(dense))/add"(#stack))
  return
}

// -----

// A target's error too. A library's line is better than none.
func.func @main() {
  // expected-error @+2 {{target 'static'}}
  // expected-note @+1 {{this op comes from 'source' at site-packages/data.py:7:1}}
  %x = "toy.source"() : () -> tensor<?xf32> loc(fused["Source:", "source", "site-packages/data.py":7:1])
  return
}

// -----

// A helper's ops have no layer, but its call has.
func.func private @add(%x: tensor<?xf32>, %y: tensor<?xf32>) {
  // expected-error @+1 {{dim-conflict}}
  %z = stablehlo.add %x, %y : tensor<?xf32>
  return
}
func.func @main(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  %a = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %b = tensor.cast %y : tensor<3xf32> to tensor<?xf32>
  // expected-note @+1 {{in this call of @add, from 'skip' at model.py:9:1}}
  call @add(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> () loc("jit:"("jit(net)/skip/jit(add)"("model.py":9:1)))
  return
}
