// Each op is printed as it is written here, and means the same in generic form.
// RUN: infimum print --generic %s | infimum print - > %t
// RUN: grep -v "^//" %s | diff - %t
