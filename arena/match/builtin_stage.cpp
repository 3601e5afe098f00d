#include "arena/match/builtin_stage.h"

#include "simulator/simulator.h"
#include "support/fields.h"
#include "support/hash.h"
#include "support/input_guard.h"
#include "support/installation.h"

namespace jalad::arena {

agent::Playing BuiltinStage::start(const game::Position& position, int seed) const {
  auto engine = std::make_unique<simulator::Simulator>(rules_, position, seed);
  const auto searched = [simulator = engine.get()] { return simulator->searched(); };
  return {std::move(engine), searched};
}

traces::Rehearsal BuiltinStage::opening(const std::string& key,
                                        const std::function<traces::Rehearsal()>& rehearse) const {
  auto& known = [&]() -> Opening& {
    const std::scoped_lock lock(mutex_);
    return openings_[key];
  }();
  const std::scoped_lock lock(known.mutex);
  if (!known.answer) known.answer = folder_.empty() ? rehearse() : from_file_or(key, rehearse);
  return *known.answer;
}

traces::Rehearsal BuiltinStage::from_file_or(
    const std::string& key, const std::function<traces::Rehearsal()>& rehearse) const {
  // The program decides an opening too, with whatever methods and sensors it has added.
  static const auto program =
      support::Hash()
          .add(static_cast<std::int64_t>(std::filesystem::file_size("/proc/self/exe")))
          .add(std::filesystem::last_write_time("/proc/self/exe").time_since_epoch().count());
  const auto file = folder_ / "openings" / (support::Hash(program).add(key).hex() + ".json");
  // A cache that cannot be read or written only costs time.
  try {
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
      support::allow_rewriting(file);
      const auto stored = support::Json::read(file, support::largest_small_file);
      if (stored["checksum"].string() == support::Hash().add(stored["opening"].dump()).hex())
        return support::from_json<traces::Rehearsal>(stored["opening"]);
    }
  } catch (const support::InputError&) {
  }
  auto answer = rehearse();
  try {
    const auto opening = support::to_json(answer);
    if (!answer.plans.empty()) {
      support::write_file(
          file, support::Json::object(
                    {{"checksum", support::Hash().add(opening.dump()).hex()}, {"opening", opening}})
                    .dump());
    }
  } catch (const std::runtime_error&) {
  }
  return answer;
}

support::Path usual_cache_folder() {
  if (const auto named = support::environment("JALAD_CACHE"); !named.empty())
    return named == "off" ? "" : named;
  if (const support::Path caches = support::environment("XDG_CACHE_HOME"); !caches.empty())
    return caches / "jalad";
  const support::Path home = support::environment("HOME");
  return home.empty() ? "" : home / ".cache/jalad";
}

}  // namespace jalad::arena
