"toy.op"() {scope = #llvm.di_file<"a.c" in "/">} : () -> ()
