// Faults in the section of resources.
// RUN: infimum check --local --split-input-file --verify-diagnostics %s

// expected-error @+1 {{two digits for each byte}}
{-# dialect_resources: {builtin: {odd: "0x01000000A"}} #-}

// -----

// expected-error @+1 {{must begin with its alignment}}
{-# dialect_resources: {builtin: {three: "0x03000000AB"}} #-}

// -----

// expected-error @+1 {{only the dialect 'builtin' can have resources}}
{-# dialect_resources: {func: {}} #-}

// -----

// expected-error @+1 {{found 'resources'}}
{-# resources: {} #-}

// -----

// expected-warning @+1 {{the external resources of 'tool' are ignored}}
{-# external_resources: {tool: {pipeline: "any", threads: false}} #-}
