irdl.dialect @pipe {
  irdl.type @stream {
    %0 = irdl.is i8
    %1 = irdl.is f32
    %2 = irdl.any_of(%0, %1)
    irdl.parameters(item: %2)
  }
  irdl.operation @merge {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.region with size 1
    irdl.operands(items: variadic %0)
    irdl.regions(body: %1)
  }
  irdl.operation @pop {
    %0 = irdl.any
    %1 = irdl.parametric @pipe::@stream<%0>
    %2 = irdl.base "!builtin.integer"
    %3 = irdl.base "#builtin.string"
    %4 = irdl.c_pred "isOdd($_self)"
    irdl.operands(from: %1, wait: optional %2)
    irdl.results(item: %0)
    irdl.attributes {"label" = %3, "odd" = %4}
  }
}
