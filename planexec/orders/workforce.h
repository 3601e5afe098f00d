#pragma once

#include <array>

#include "planexec/turn.h"

namespace jalad::planexec {

constexpr std::array land_resources{game::Resource::gold, game::Resource::wood};

/// Works out how many workers each resource should have, for the plan, its queues and the reflexes.
///
/// The plan's maintained goals for gatherers give the usual shares. These bend toward what the
/// ledger is about to lack, and away from what piles up. A plan without such goals goes by its
/// first queue. An order to harvest that serves no such goal gets its number before any share.
void review_workforce(Turn& turn);

/// Those who gather a resource, with those sent to it in this beat, whom the state does not show.
int staff_of(const Turn& turn, game::Resource resource);
/// The resource with the least part of the workers that it should have, unless none can be had.
std::optional<game::Resource> most_understaffed(const Turn& turn);

/// Whether an order to harvest only fills a maintained goal's share, which the workforce may bend.
bool fills_a_share(const Turn& turn, const Node& order);

/// A resource that a product costs more of than we have, and that can no longer be gathered.
std::optional<game::Resource> lacking_for_good(const Turn& turn, game::TypeId product);

/// The goal of one more hall, if the mines by ours would be spent before it stood, and there is a
/// free one on our side of the map that would pay for it.
std::optional<behaviors::Call> hall_for_a_new_mine(const Turn& turn);

}  // namespace jalad::planexec
