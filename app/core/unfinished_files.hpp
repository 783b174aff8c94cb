#pragma once

#include "core/files.hpp"

namespace vf {

/// AtomicFile lists its temporary files here, for a program that must end without running destructors.
void note_unfinished_file(const fs::path& path);
void forget_unfinished_file(const fs::path& path);

/// It neither waits nor allocates, so a signal handler may call it.
void remove_unfinished_files();

}  // namespace vf
