func.func @main(%p: !ptr.ptr<#ptr.generic_space>, %n: index) {
  %q = ptr.ptr_add nuw %p, %n : !ptr.ptr<#ptr.generic_space>, index
  return
}
