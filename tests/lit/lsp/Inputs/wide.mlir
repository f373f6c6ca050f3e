"user.op"() {text = "é😀"} : () -> () "user.op"(%lost) : (i8) -> ()
