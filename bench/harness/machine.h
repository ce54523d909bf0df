// The conditions of a run.
#pragma once

namespace lanewise::bench {

/// Makes malloc keep what is freed. Otherwise every large result is a fresh mapping, and its page
/// faults cost several times the kernel.
void keep_freed_memory();

/// Adds the CPU, the compiler, the targets and the peers to the JSON's context, and prints them.
void describe_machine();

}  // namespace lanewise::bench
