#include "analysis/exports/tables.h"

#include "analysis/diagnosis/diagnosis.h"
#include "support/fields.h"
#include "support/hash.h"
#include "traces/reader.h"
#include "traces/stream.h"

namespace jalad::exports {
namespace {

using support::Json;
using support::to_json;

enum Place : std::size_t {
  games,
  units,
  resources,
  orders,
  goals,
  retrievals,
  findings,
  plans,
  interrupts,
  rehearsals,
  seats,
  casts,
  magic,
  sides,
  sightings
};

class Tabulator : public diagnosis::Detector {
 public:
  Tabulator(const GameFile& file, const TableOptions& options,
            const behaviors::Vocabulary& vocabulary, const RowSink& sink)
      : Detector(options.catalog, vocabulary),
        file_(file),
        period_(options.unit_period),
        sink_(sink) {}

  void record(const game::State& state, const traces::Events& events) override {
    Detector::record(state, events);
    if (state.cycle >= due_) {
      due_ = state.cycle + period_;
      for (const auto& unit : state.units) {
        add(units, {state.cycle.count(), to_json(unit.id), rules()[unit.type].name,
                    rules().role_of(unit.type), unit.owner, unit.tile.x, unit.tile.y,
                    unit.hit_points, to_json(unit.activity)});
        add_magic(unit, state.cycle);
      }
    }
    for (const auto& event : events) {
      if (const auto* given = std::get_if<traces::OrderGiven>(&event))
        add_order(*given, state.cycle);
      if (const auto* thought = std::get_if<traces::Thought>(&event)) {
        add(plans, {state.cycle.count(), thought->node, thought->steps, thought->abstractness,
                    thought->duration.count()});
      }
      if (const auto* interrupt = std::get_if<traces::Interrupt>(&event)) {
        add(interrupts,
            {state.cycle.count(), interrupt->node, to_json(interrupt->effect), interrupt->cause});
      }
      const auto* retrieval = std::get_if<traces::Retrieval>(&event);
      if (retrieval == nullptr) continue;
      if (retrieval->rehearsal) add_rehearsal(*retrieval, state.cycle);
      for (const auto& [behavior, score, relevance, excluded] : retrieval->candidates) {
        add(retrievals, {state.cycle.count(), retrieval->node, retrieval->goal, behavior, score,
                         relevance, behavior == retrieval->chosen ? 1 : 0, to_json(excluded)});
      }
    }
  }

  void finish() {
    const auto& game = trace();
    const auto& header = game.header;
    add(games,
        {file_.path.string(), file_.hash, header.engine, header.map, header.players[0].player,
         header.slot(), header.players.size() > 1 ? Json(header.players[1].player) : Json(),
         header.seed, to_json(header.difficulty),
         game.ending ? to_json(game.ending->result) : Json(), std::max(0, game.end.count() - 1)});
    for (const auto& player : header.players) {
      add(seats, {player.slot, player.player, player.ally.value_or(false) ? 1 : 0,
                  to_json(header.resources), header.exact.value_or(true) ? 1 : 0});
      add(sides, {player.slot, team_of(player.slot), to_json(eyes_of(header, player))});
    }
    for (const auto& [slot, unit, from, to] : game.sightings)
      add(sightings, {slot, to_json(unit), from.count(), to.count()});
    for (const auto& [cycle, slot, stock, supply, demand] : game.resources)
      add(resources, {cycle.count(), slot, stock.gold, stock.wood, stock.oil, supply, demand});
    for (const auto& [id, node] : game.tree.nodes()) {
      const auto& last = node.changes.back();
      const auto* owner = game.tree.owner(node, node.added());
      add(goals,
          {id, node.parent, to_json(node.kind), node.text,
           owner != nullptr && node.depth > 0 ? Json(owner->text) : Json(), node.added().count(),
           ended(last.status) ? Json(last.cycle.count()) : Json(), to_json(last.status),
           last.reason.empty() ? Json() : last.reason, to_json(last.failure)});
    }
    int number = 0;
    for (const auto& finding : diagnose(*this).findings) {
      const bool blamed = !finding.blamed.empty();
      add(findings, {++number, finding.pattern, finding.from.count(), finding.to.count(),
                     finding.times, finding.weight, blamed ? finding.blamed[0].behavior : Json(),
                     !finding.account.empty() ? finding.account
                     : blamed                 ? finding.blamed[0].evidence
                                              : Json()});
    }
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

  void add(Place table, Json::Array row) const {
    row.emplace(row.begin(), file_.game);
    sink_(table, row);
  }

  void add_rehearsal(const traces::Retrieval& retrieval, game::Cycle cycle) {
    for (const auto& plan : retrieval.rehearsal->plans) {
      for (const auto& [against, result, judged_at, score] : plan.games) {
        add(rehearsals, {cycle.count(), to_json(retrieval.rehearsal->occasion), plan.behavior,
                         plan.value, plan.behavior == retrieval.chosen ? 1 : 0, against,
                         to_json(result), judged_at.count(), score});
      }
    }
  }

  void add_order(const traces::OrderGiven& given, game::Cycle cycle) const {
    const auto& [order, layer, node, labels, origin] = given.command;
    const auto& tree = trace().tree;
    const auto* owner = tree.nodes().contains(node) ? tree.owner(tree[node], cycle) : nullptr;
    add(orders, {cycle.count(), given.slot, to_json(order.kind),
                 order.product ? rules()[*order.product].name : Json(), order.actors.size(),
                 order.tile ? order.tile->x : Json(), order.tile ? order.tile->y : Json(),
                 to_json(order.target), layer, node != 0 ? node : Json(),
                 owner != nullptr ? owner->text : Json(), to_json(given.refused),
                 origin.empty() ? Json() : origin});
    if (order.spell.empty() || given.refused || !order.on) return;
    for (const auto caster : order.actors) {
      add(casts, {cycle.count(), given.slot, to_json(order.kind), order.spell, to_json(caster),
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
      add(magic, {cycle.count(), to_json(unit.id), caster ? unit.mana : Json(),
                  charms.empty() ? Json() : support::join(charms, " ")});
  }

  const GameFile& file_;
  game::Cycle period_;
  game::Cycle due_{};
  const RowSink& sink_;
};

}  // namespace

std::vector<std::string> Table::column_names() const {
  auto all = columns;
  for (auto& column : all) column = column.substr(0, column.find(' '));
  return all;
}

const std::vector<Table>& tables() {
  static const std::vector<Table> all{
      {"games",
       {"game INTEGER", "file TEXT", "hash TEXT", "engine TEXT", "map TEXT", "player TEXT",
        "slot INTEGER", "opponent TEXT", "seed INTEGER", "difficulty INTEGER", "result TEXT",
        "cycles INTEGER"}},
      {"units",
       {"game INTEGER", "cycle INTEGER", "unit INTEGER", "type TEXT", "role TEXT", "slot INTEGER",
        "x INTEGER", "y INTEGER", "hit_points INTEGER", "activity TEXT"}},
      {"resources",
       {"game INTEGER", "cycle INTEGER", "slot INTEGER", "gold INTEGER", "wood INTEGER",
        "oil INTEGER", "supply INTEGER", "demand INTEGER"}},
      {"orders",
       {"game INTEGER", "cycle INTEGER", "slot INTEGER", "kind TEXT", "product TEXT",
        "actors INTEGER", "x INTEGER", "y INTEGER", "target INTEGER", "layer TEXT", "node INTEGER",
        "behavior TEXT", "refused TEXT", "origin TEXT"}},
      {"goals",
       {"game INTEGER", "node INTEGER", "parent INTEGER", "kind TEXT", "text TEXT", "behavior TEXT",
        "added INTEGER", "ended INTEGER", "status TEXT", "reason TEXT", "failure TEXT"}},
      {"retrievals",
       {"game INTEGER", "cycle INTEGER", "node INTEGER", "goal TEXT", "behavior TEXT", "score REAL",
        "relevance REAL", "chosen INTEGER", "excluded TEXT"}},
      {"findings",
       {"game INTEGER", "finding INTEGER", "pattern TEXT", "from_cycle INTEGER", "to_cycle INTEGER",
        "times INTEGER", "weight REAL", "blamed TEXT", "evidence TEXT"}},
      {"plans",
       {"game INTEGER", "cycle INTEGER", "node INTEGER", "steps INTEGER", "abstractness INTEGER",
        "duration INTEGER"}},
      {"interrupts",
       {"game INTEGER", "cycle INTEGER", "node INTEGER", "effect TEXT", "cause TEXT"}},
      {"rehearsals",
       {"game INTEGER", "cycle INTEGER", "occasion TEXT", "behavior TEXT", "value REAL",
        "chosen INTEGER", "against TEXT", "result TEXT", "judged_at INTEGER", "score REAL"}},
      {"seats",
       {"game INTEGER", "slot INTEGER", "player TEXT", "ally INTEGER", "resources TEXT",
        "exact INTEGER"}},
      {"casts",
       {"game INTEGER", "cycle INTEGER", "slot INTEGER", "kind TEXT", "spell TEXT",
        "caster INTEGER", "x INTEGER", "y INTEGER", "target INTEGER", "node INTEGER"}},
      {"magic", {"game INTEGER", "cycle INTEGER", "unit INTEGER", "mana INTEGER", "charms TEXT"}},
      {"sides", {"game INTEGER", "slot INTEGER", "team INTEGER", "eyes TEXT"}},
      {"sightings",
       {"game INTEGER", "slot INTEGER", "unit INTEGER", "from_cycle INTEGER", "to_cycle INTEGER"}},
  };
  return all;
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

void tabulate(const GameFile& file, const TableOptions& options, const RowSink& sink) {
  auto vocabulary = options.vocabulary;
  Tabulator tabulator(file, options, vocabulary, sink);
  stream_trace(file.path, vocabulary, tabulator);
  tabulator.finish();
}

}  // namespace jalad::exports
