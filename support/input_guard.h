#pragma once

#include "support/files.h"

namespace jalad::support {

/// While one exists, no file that the program has read is replaced, in any thread and under any
/// name. A command has one for as long as it runs. Without one, the functions below do nothing.
///
/// read_bytes() notes what it reads, and a Draft claims what it is to replace. So only code that
/// opens a file in another way, or has another program read it, calls these functions.
class InputGuard {
 public:
  InputGuard();
  InputGuard(const InputGuard&) = delete;
  InputGuard& operator=(const InputGuard&) = delete;
  ~InputGuard();
};

/// Throws OutputError if the file has been claimed.
void note_input(const Path& file);

/// Throws OutputError if the file has been noted as an input.
void claim_output(const Path& file);

/// Lets the file be both read and replaced: the command has written it, or is there to change it.
void allow_rewriting(const Path& file);

}  // namespace jalad::support
