#include "analysis/exports/tables.h"

#include "analysis/diagnosis/diagnosis.h"
#include "analysis/exports/series.h"
#include "analysis/exports/strategies.h"
#include "analysis/exports/table_list.h"
#include "support/fields.h"
#include "support/hash.h"
#include "traces/reader.h"
#include "traces/stream.h"

namespace jalad::exports {
namespace {

using support::Json;
using support::to_json;

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

class Tabulator : public diagnosis::Detector {
 public:
  Tabulator(const GameFile& file, const TableOptions& options,
            const behaviors::Vocabulary& vocabulary, const RowSink& sink)
      : Detector(options.catalog, vocabulary),
        file_(file),
        period_(options.unit_period),
        sink_(sink),
        series_(vocabulary.rules()) {}

  void begin(const traces::Header& header) override {
    Detector::begin(header);
    series_.begin(header);
  }

  void record(const game::State& state, const traces::Events& events) override {
    Detector::record(state, events);
    series_.record(state, events);
    if (state.cycle >= due_) {
      due_ = state.cycle + period_;
      for (const auto& unit : state.units) {
        add(Place::units, {state.cycle.count(), to_json(unit.id), rules()[unit.type].name,
                           rules().role_of(unit.type), unit.owner, unit.tile.x, unit.tile.y,
                           unit.hit_points, to_json(unit.activity)});
        add_magic(unit, state.cycle);
      }
    }
    for (const auto& event : events) {
      if (const auto* given = std::get_if<traces::OrderGiven>(&event))
        add_order(*given, state.cycle);
      if (const auto* thought = std::get_if<traces::Thought>(&event)) {
        add(Place::plans, {state.cycle.count(), thought->node, thought->steps,
                           thought->abstractness, thought->duration.count()});
      }
      if (const auto* interrupt = std::get_if<traces::Interrupt>(&event)) {
        add(Place::interrupts,
            {state.cycle.count(), interrupt->node, to_json(interrupt->effect), interrupt->cause});
      }
      const auto* retrieval = std::get_if<traces::Retrieval>(&event);
      if (retrieval == nullptr) continue;
      if (retrieval->rehearsal) add_rehearsal(*retrieval, state.cycle);
      for (const auto& [behavior, score, relevance, excluded] : retrieval->candidates) {
        add(Place::retrievals,
            {state.cycle.count(), retrieval->node, retrieval->goal, behavior, score, relevance,
             behavior == retrieval->chosen ? 1 : 0, to_json(excluded)});
      }
    }
  }

  void finish(const RunEntry& entry) {
    const auto& game = trace();
    const auto& header = game.header;
    const auto strategies = strategies_in(game.tree);
    add(Place::games,
        {file_.path.string(), file_.hash, header.engine, header.map, header.players[0].player,
         header.slot(), header.players.size() > 1 ? Json(header.players[1].player) : Json(),
         header.seed, to_json(header.difficulty),
         game.ending ? to_json(game.ending->result) : Json(), std::max(0, game.end.count() - 1),
         to_json(entry.run), to_json(entry.configuration),
         header.config ? header.config->dump() : Json(),
         to_json(header.case_base ? header.case_base : entry.case_base),
         to_json(header.case_base_hash ? header.case_base_hash : entry.case_base_hash),
         strategies.empty() ? Json() : strategies[0].plan(), tables_version});
    for (const auto& player : header.players) {
      add(Place::seats, {player.slot, player.player, player.ally.value_or(false) ? 1 : 0,
                         to_json(header.resources), header.exact.value_or(true) ? 1 : 0});
      add(Place::sides, {player.slot, team_of(player.slot), to_json(eyes_of(header, player))});
    }
    for (const auto& [slot, unit, from, to] : game.sightings)
      add(Place::sightings, {slot, to_json(unit), from.count(), to.count()});
    for (const auto& [cycle, slot, stock, supply, demand] : game.resources)
      add(Place::resources,
          {cycle.count(), slot, stock.gold, stock.wood, stock.oil, supply, demand});
    for (const auto& [id, node] : game.tree.nodes()) {
      const auto& last = node.changes.back();
      const auto* owner = game.tree.owner(node, node.added());
      add(Place::goals,
          {id, node.parent, to_json(node.kind), node.text,
           owner != nullptr && node.depth > 0 ? Json(owner->text) : Json(), node.added().count(),
           ended(last.status) ? Json(last.cycle.count()) : Json(), to_json(last.status),
           text_or_null(last.reason), to_json(last.failure)});
    }
    add_findings();
    add_deaths();
    add_plan_changes(strategies);
    add_unit_types();
    add_series();
  }

 private:
  [[nodiscard]] const game::Rules& rules() const { return vocabulary().rules(); }

  /// A team goes by its lowest slot.
  [[nodiscard]] int team_of(int slot) const {
    int lowest = slot;
    for (const auto& player : opening().players) {
      if (game::contains(player.allies, slot)) lowest = std::min(lowest, player.slot);
    }
    return lowest;
  }

  void add(std::size_t table, Json::Array row) const {
    row.emplace(row.begin(), file_.game);
    sink_(table, row);
  }

  void add_rehearsal(const traces::Retrieval& retrieval, game::Cycle cycle) {
    const auto& rehearsal = *retrieval.rehearsal;
    rehearsed_at_.push_back(cycle);
    for (const auto& plan : rehearsal.plans) {
      const auto add_game = [&](Json against, Json result, Json judged_at, Json score) {
        add(Place::rehearsals,
            {cycle.count(), to_json(rehearsal.occasion), plan.behavior, plan.value,
             plan.behavior == retrieval.chosen ? 1 : 0, std::move(against), std::move(result),
             std::move(judged_at), std::move(score), rehearsed_at_.size(), rehearsal.cause,
             rehearsal.from.count(), rehearsal.work});
      };
      if (plan.games.empty()) add_game({}, {}, {}, {});
      for (const auto& [against, result, judged_at, score] : plan.games)
        add_game(against, to_json(result), judged_at.count(), score);
    }
  }

  void add_findings() const {
    int number = 0;
    for (const auto& finding : diagnose(*this).findings) {
      const bool blamed = !finding.blamed.empty();
      add(Place::findings,
          {++number, finding.pattern, finding.from.count(), finding.to.count(), finding.times,
           finding.weight, blamed ? finding.blamed[0].behavior : Json(),
           !finding.account.empty() ? finding.account
           : blamed                 ? finding.blamed[0].evidence
                                    : Json()});
      double shares = 0;  // They have been rounded.
      for (const auto& suspect : finding.blamed) shares += suspect.share;
      for (const auto& suspect : finding.blamed) {
        add(Place::blame, {number, suspect.behavior, suspect.version, suspect.share,
                           shares > 0 ? suspect.share / shares * finding.stake : 0,
                           to_json(suspect.step), suspect.evidence});
      }
    }
  }

  void add_deaths() const {
    // A unit that became another type has a life as each.
    std::multimap<game::UnitId, const diagnosis::UnitEvent*> lives;
    for (const auto& life : trace().units) lives.emplace(life.unit, &life);
    for (const auto& death : trace().kills) {
      const diagnosis::UnitEvent* killer = nullptr;
      if (death.attacker) {
        for (auto [life, end] = lives.equal_range(*death.attacker); life != end; ++life) {
          if (life->second->from < death.from) killer = life->second;
        }
      }
      add(Place::deaths,
          {death.from.count(), to_json(death.unit), death.type, death.owner, death.tile.x,
           death.tile.y, killer != nullptr ? to_json(killer->unit) : Json(),
           killer != nullptr ? killer->type : Json(), killer != nullptr ? killer->owner : Json()});
    }
  }

  void add_plan_changes(const std::vector<Strategy>& strategies) const {
    for (std::size_t i = 1; i < strategies.size(); ++i) {
      const auto& before = strategies[i - 1];
      const auto& after = strategies[i];
      const auto rehearsed = std::ranges::find(rehearsed_at_, after.from());
      add(Place::plan_changes,
          {after.from().count(), after.nodes[0]->id, before.plan(), after.plan(),
           to_json(before.last().status), text_or_null(before.last().reason),
           rehearsed != rehearsed_at_.end() ? rehearsed - rehearsed_at_.begin() + 1 : Json()});
    }
  }

  void add_unit_types() const {
    for (const auto id : rules().all()) {
      const auto& type = rules()[id];
      const bool upgrade = type.kind == game::Kind::upgrade;
      add(Place::unit_types,
          {type.name, rules().role_of(id), class_of(type), upgrade ? Json() : to_json(type.domain),
           type.cost.gold, type.cost.wood, type.cost.oil, value_of(type), type.demand,
           type.time.count(), upgrade ? Json() : type.hit_points});
    }
  }

  void add_series() const {
    const auto& header = trace().header;
    auto moments = series_.moments();
    for (std::size_t i = 0; i < moments.size(); ++i) {
      for (std::size_t seat = 0; seat < header.players.size(); ++seat) {
        const auto& player = header.players[seat];
        Json::Array row{i * series_period.count(), player.slot, to_json(side_of(header, player)),
                        i + 1 < moments.size() ? 1 : 0};
        moments[i][seat].fields([&](const char* /*key*/, long value) { row.emplace_back(value); });
        add(Place::series, std::move(row));
      }
    }
  }

  void add_order(const traces::OrderGiven& given, game::Cycle cycle) const {
    const auto& [order, layer, node, labels, origin] = given.command;
    const auto& tree = trace().tree;
    const auto* owner = tree.nodes().contains(node) ? tree.owner(tree[node], cycle) : nullptr;
    add(Place::orders,
        {cycle.count(), given.slot, to_json(order.kind),
         order.product ? rules()[*order.product].name : Json(), order.actors.size(),
         order.tile ? order.tile->x : Json(), order.tile ? order.tile->y : Json(),
         to_json(order.target), layer, node != 0 ? node : Json(),
         owner != nullptr ? owner->text : Json(), to_json(given.refused), text_or_null(origin)});
    if (order.spell.empty() || given.refused || !order.on) return;
    for (const auto caster : order.actors) {
      add(Place::casts,
          {cycle.count(), given.slot, to_json(order.kind), order.spell, to_json(caster),
           order.tile ? order.tile->x : Json(), order.tile ? order.tile->y : Json(),
           to_json(order.target), node != 0 ? node : Json()});
    }
  }

  void add_magic(const game::Unit& unit, game::Cycle cycle) const {
    std::vector<std::string> charms;
    for (const auto charm : game::all_charms) {
      if (unit.charms[charm]) charms.emplace_back(support::name_of(charm));
    }
    const bool caster = rules().has(unit.type, game::Trait::has_mana);
    if (caster || !charms.empty())
      add(Place::magic, {cycle.count(), to_json(unit.id), caster ? unit.mana : Json(),
                         charms.empty() ? Json() : support::join(charms, " ")});
  }

  const GameFile& file_;
  game::Cycle period_;
  game::Cycle due_{};
  const RowSink& sink_;
  Series series_;
  std::vector<game::Cycle> rehearsed_at_;
};

}  // namespace

std::string naming_file(const std::string& error, const support::Path& file) {
  return error.find(file.filename().string()) != std::string::npos ? error
                                                                   : file.string() + ": " + error;
}

GameFile GameFile::of(long game, const support::Path& path) {
  support::Hash hash;
  traces::read_stream(path, [&](std::string_view text) {
    for (const auto line : support::split(text, '\n')) {
      if (!line.empty()) hash.add(line);
    }
  });
  return {game, std::filesystem::weakly_canonical(path), hash.hex()};
}

void tabulate(const GameFile& file, const TableOptions& options, const RowSink& sink,
              const RunEntry& entry) {
  auto vocabulary = options.vocabulary;
  Tabulator tabulator(file, options, vocabulary, sink);
  stream_trace(file.path, vocabulary, tabulator);
  tabulator.finish(entry);
}

}  // namespace jalad::exports
