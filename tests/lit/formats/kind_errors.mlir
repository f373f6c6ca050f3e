// RUN: infimum print --dialect %S/Inputs/kinds.inf --split-input-file --verify-diagnostics %s

// expected-error @+1 {{the dialect 'kinds' has no type 'straem'; did you mean 'stream'?}}
!t = !kinds.straem<i1>

// -----
// expected-error @+1 {{expected 'up', 'down' or 'side-ways', found 'dwon'}}
#a = #kinds<direction dwon>

// -----
// expected-error @+1 {{found 'walk'}}
#a = #kinds.access<read | walk>

// -----
// expected-error @+1 {{there is no parameter 'size'; did you mean 'sizes'?}}
#a = #kinds.record<name = "r", size = 1>

// -----
// expected-error @+1 {{the parameter 'name' is given twice}}
#a = #kinds.record<name = "r", name = "s">

// -----
// expected-error @+1 {{the parameter 'name' is missing}}
#a = #kinds.record<sizes = 1>

// -----
// expected-error @+1 {{expected 'i64', found unit}}
!t = !kinds.pair<unit, i1>

// -----
// expected-error @+1 {{expected ','}}
!t = !kinds.pair<1>
