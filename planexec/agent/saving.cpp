#include "planexec/agent/agent.h"
#include "support/archive.h"

namespace jalad::agent {

std::string Agent::save() const { return support::pack(*this); }

void Agent::restore(const std::string& saved) { support::unpack(saved, *this); }

}  // namespace jalad::agent
