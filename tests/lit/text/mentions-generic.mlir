// The generic form drops an alias that only opaque text names, and with it what the alias names.
// RUN: infimum print %s | FileCheck %s --check-prefix=CUSTOM
// RUN: infimum print --generic %s > %t
// RUN: FileCheck %s --check-prefix=GENERIC --implicit-check-not=dialect_resources < %t
// RUN: infimum print --generic %t | diff - %t

// CUSTOM: #inner = #a.inner<@f, distinct[1]<>, dense_resource<w>>
// CUSTOM: {a = distinct[1]<>, b = #a.outer<#inner>} : () -> !a.outer<#inner>
// CUSTOM: w: "0x0400000001000000"
// GENERIC: {a = distinct[0]<>, b = #a.outer<#inner>} : () -> !a.outer<#inner>
#inner = #a.inner<@f, distinct[1]<>, dense_resource<w>>
%0 = "a.op"() {a = distinct[1]<>, b = #a.outer<#inner>} : () -> !a.outer<#inner>
{-# dialect_resources: {builtin: {w: "0x0400000001000000"}} #-}
