// Uses that come before their definitions make the writer store the order of each value's uses.
"toy.graph"() ({
  "toy.use"(%pair#0, %pair#1, %one) : (i8, i8, i8) -> ()
  "toy.use"(%pair#1, %pair#0, %one) : (i8, i8, i8) -> ()
  %pair:2 = "toy.pair"() : () -> (i8, i8)
  %one = "toy.one"() : () -> i8
  "toy.use"(%pair#0, %pair#1, %one) : (i8, i8, i8) -> ()
}) : () -> ()

{-# external_resources: {tool: {verbose: true}} #-}
