#include "arena/opponents/model.h"

#include <algorithm>

#include "support/error.h"
#include "support/fields.h"
#include "support/installation.h"
#include "support/text.h"

namespace jalad::opponents {
namespace {

void check(const Model& model, const game::Rules& rules) {
  if (model.timetables.empty()) throw support::InputError("it has no timetable");
  for (const auto& timetable : model.timetables) {
    if (timetable.watched <= game::Cycle())
      throw support::InputError("\"watched\" must be a number of cycles above 0");
    for (const auto* all : {&timetable.begun, &timetable.set_out}) {
      for (const auto& [role, at] : *all) {
        if (!rules.resolve(role, game::Race::human))
          throw support::InputError("{}",
                                    support::unknown("role", role, rules.role_and_type_names()));
        if (!at.empty() && at[0] < game::Cycle())
          throw support::InputError("the cycles of '{}' cannot be below 0", role);
        if (!std::ranges::is_sorted(at))
          throw support::InputError("the cycles of '{}' must be in rising order", role);
      }
    }
  }
}

}  // namespace

int Series::by(game::Cycle cycle) const {
  return static_cast<int>(std::ranges::upper_bound(at, cycle) - at.begin());
}

Model Model::load(const std::string& name, const game::Rules& rules) {
  const auto known = bundled_models();
  const bool bundled = game::contains(known, name);
  if (std::error_code ignored; !bundled && !std::filesystem::exists(name, ignored))
    throw support::InputError("{}; 'jalad model' makes one",
                              support::unknown("model", name, known));
  const auto file =
      bundled ? support::bundled("data/models") / (name + ".json") : support::Path(name);
  const auto json = support::Json::read(file, support::largest_small_file);
  try {
    if (json["version"].integer() > format_version)
      throw support::InputError("it is from a newer Jalad");
    auto model = support::from_json<Model>(json);
    check(model, rules);
    return model;
  } catch (const support::InputError& error) {
    throw support::InputError("{}: {}", file.string(), error.what());
  }
}

const Timetable& Model::at(std::optional<int> difficulty) const {
  return *std::ranges::min_element(timetables, {}, [&](const Timetable& one) {
    return std::abs(static_cast<long>(one.difficulty) - difficulty.value_or(0));
  });
}

std::vector<std::string> bundled_models() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(support::bundled("data/models")))
    names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return names;
}

}  // namespace jalad::opponents
