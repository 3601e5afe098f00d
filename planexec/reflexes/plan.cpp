#include "planexec/reflexes/plan.h"

#include <algorithm>
#include <cmath>

namespace jalad::reflexes {
namespace {

std::vector<const Element*> elements_in(const Plan& plan) {
  auto all = plan.collection ? flattened(plan.collection->drives) : std::vector<const Element*>();
  for (const auto& competence : plan.competences) {
    for (const auto* element : flattened(competence.elements)) all.push_back(element);
  }
  return all;
}

}  // namespace

game::Cycle Span::cycles() const {
  constexpr double longest = 1e9;
  constexpr double second = game::Cycle::period::den;
  const std::array lengths{amount * 3600 * second,
                           amount * 60 * second,
                           amount * second,
                           amount > 0 ? second / amount : longest,
                           amount > 0 ? 60 * second / amount : longest,
                           amount * game::beat.count()};
  return game::Cycle(std::lround(std::min(longest, lengths.at(static_cast<std::size_t>(unit)))));
}

std::vector<const Element*> flattened(const Levels& levels) {
  std::vector<const Element*> all;
  for (const auto& level : levels) {
    for (const auto& element : level) all.push_back(&element);
  }
  return all;
}

std::vector<const Sense*> senses_in(const Plan& plan) {
  std::vector<const Sense*> all;
  const auto add = [&](const Senses& senses) {
    for (const auto& sense : senses) all.push_back(&sense);
  };
  if (plan.collection) add(plan.collection->goal);
  for (const auto& pattern : plan.patterns) add(pattern.steps);
  for (const auto& competence : plan.competences) add(competence.goal);
  for (const auto& adoption : plan.adoptions) add(adoption.goal);
  for (const auto* element : elements_in(plan)) add(element->trigger);
  return all;
}

std::vector<const Name*> calls_in(const Plan& plan) {
  std::vector<const Name*> all;
  for (const auto* sense : senses_in(plan)) all.push_back(&sense->name);
  for (const auto* element : elements_in(plan)) all.push_back(&element->action);
  for (const auto& adoption : plan.adoptions) all.push_back(&adoption.action);
  return all;
}

std::vector<const Name*> definitions_in(const Plan& plan) {
  std::vector<const Name*> all;
  all.reserve(plan.patterns.size() + plan.competences.size() + plan.adoptions.size());
  for (const auto& pattern : plan.patterns) all.push_back(&pattern.name);
  for (const auto& competence : plan.competences) all.push_back(&competence.name);
  for (const auto& adoption : plan.adoptions) all.push_back(&adoption.name);
  return all;
}

}  // namespace jalad::reflexes
