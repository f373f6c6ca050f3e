module @library {
  func.func private @"a b"()
}
"user.op"() {callee = @library::@"a b"} : () -> ()
