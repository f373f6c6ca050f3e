"irdl.dialect"() <{sym_name = "pipe"}> ({
  "irdl.type"() <{sym_name = "stream"}> ({
    %0 = "irdl.is"() <{expected = i8}> : () -> !irdl.attribute
    %1 = "irdl.is"() <{expected = f32}> : () -> !irdl.attribute
    %2 = "irdl.any_of"(%0, %1) : (!irdl.attribute, !irdl.attribute) -> !irdl.attribute
    "irdl.parameters"(%2) <{names = ["item"]}> : (!irdl.attribute) -> ()
  }) : () -> ()
  "irdl.operation"() <{sym_name = "pop"}> ({
    %0 = "irdl.any"() : () -> !irdl.attribute
    %1 = "irdl.parametric"(%0) <{base_type = @pipe::@stream}> : (!irdl.attribute) -> !irdl.attribute
    %2 = "irdl.base"() <{base_name = "!builtin.integer"}> : () -> !irdl.attribute
    %3 = "irdl.base"() <{base_name = "#builtin.string"}> : () -> !irdl.attribute
    %4 = "irdl.c_pred"() <{pred = "isOdd($_self)"}> : () -> !irdl.attribute
    "irdl.operands"(%1, %2) <{names = ["from", "wait"], variadicity = #irdl<variadicity_array[single, optional]>}> : (!irdl.attribute, !irdl.attribute) -> ()
    "irdl.results"(%0) <{names = ["item"], variadicity = #irdl<variadicity_array[single]>}> : (!irdl.attribute) -> ()
    "irdl.attributes"(%3, %4) <{attributeValueNames = ["label", "odd"]}> : (!irdl.attribute, !irdl.attribute) -> ()
  }) : () -> ()
}) : () -> ()
