#pragma once

#include "learning/deeds.h"

namespace jalad::learning {

/// Makes an attack of an order to unload, if the transport went on to set soldiers down where they
/// could walk to the enemy. They become its actors. False for any other landing.
bool read_landing(Deed& deed, const Demonstration& demonstration);

/// Takes out the orders that only brought soldiers to their transports. The planner does that
/// itself.
void drop_embarkations(std::vector<Deed>& deeds, const Demonstration& demonstration,
                       Omissions& omissions);

/// Gives an attack the transports and the escort that its landings showed, if it had any.
void add_ferries(behaviors::Action& attack, const std::vector<const Deed*>& attacks);

}  // namespace jalad::learning
