#pragma once

#include "learning/manoeuvres.h"
#include "learning/outings.h"

namespace jalad::learning {

/// A manoeuvre, with the indices of its deeds.
struct Finding {
  Manoeuvre manoeuvre;
  std::vector<std::size_t> deeds;
};

/// The places at which soldiers were left to stand, by orders that no other manoeuvre has taken.
/// Those who stayed there while the main attack set out are a group, and others are only posted.
std::vector<Finding> find_posts(const std::vector<Outing>& outings, const std::vector<Deed>& deeds,
                                std::optional<game::Cycle> main_attack,
                                const Demonstration& demonstration);

/// A group of that name with these steps.
behaviors::Step group_step(std::string name, std::vector<behaviors::Share> members,
                           std::vector<behaviors::Step> steps);

}  // namespace jalad::learning
