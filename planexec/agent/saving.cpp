#include "support/saving.h"

#include "planexec/agent/agent.h"

namespace jalad::agent {

std::string Agent::save() const { return support::save_state(*this); }

void Agent::restore(const std::string& saved) { support::load_state(saved, *this, "Agent"); }

}  // namespace jalad::agent
