// Jalad's command line, with one more sensor, retrieval method and player. README.md runs it.

#include "arena/opponents/players.h"
#include "behaviors/sensors.h"
#include "casebase/retrieval.h"
#include "cli/commands.h"
#include "planexec/knowledge.h"

namespace {

using namespace jalad;

/// By how many soldiers we outnumber the enemy.
int lead(const game::View& view, const std::string& /*argument*/) {
  const auto soldier = [&](const game::Unit& unit) { return view.type(unit).is_soldier(); };
  return game::count_if(view.own(), soldier) - game::count_if(view.enemies(), soldier);
}

/// Whatever the situation, it prefers the case that was added last.
class Newest : public casebase::Predictor {
 public:
  explicit Newest(const casebase::Snapshot& snapshot) : cases_(snapshot.cases) {}

  [[nodiscard]] std::vector<casebase::Score> scores(const casebase::Query& query) const override {
    std::vector<casebase::Score> found;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      if (match(cases_[i].behavior.goal, query.goal))
        found.push_back({i, static_cast<double>(i + 1) / static_cast<double>(cases_.size())});
    }
    return found;
  }

 private:
  const std::vector<casebase::Case>& cases_;
};

class NewestFirst : public casebase::Retriever {
 public:
  [[nodiscard]] std::unique_ptr<const casebase::Predictor> prepare(
      const casebase::Snapshot& cases, const casebase::Features& /*features*/,
      const casebase::RetrievalConfig& /*config*/) const override {
    return std::make_unique<Newest>(cases);
  }
};

/// It sends whatever can walk at the enemy.
class Mob : public game::Player {
 public:
  std::vector<game::Command> act(const game::View& view) override {
    const auto idle = game::only(view.own(), [&](const game::Unit& unit) {
      return unit.idle() && !view.type(unit).is_building();
    });
    if (idle.empty() || view.enemies().empty()) return {};
    return {{{game::OrderKind::attack, game::ids(idle), view.enemies()[0]->tile}, "script"}};
  }
};

}  // namespace

int main(int argc, char** argv) {
  behaviors::add_sensor({"lead", behaviors::Sensor::Argument::none, lead});
  planexec::known_methods().retrievers.add("newest", std::make_shared<NewestFirst>());
  opponents::add_player("mob", [](int /*seed*/) { return std::make_unique<Mob>(); });
  return cli::run(argc, argv);
}
