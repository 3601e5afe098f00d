#include "ide/origin.h"

#include "support/fields.h"

namespace jalad::ide {
namespace {

constexpr int format_version = 1;

struct StoredCases {
  game::Cycle from{};
  std::string text;
  std::vector<int> versions;
  std::vector<std::string> restarted;
  std::optional<reflexes::ReflexConfig> reflexes;

  static StoredCases of(const arena::Leg& leg) {
    arena::SavedPlayer saved;
    saved.keep_cases(leg.cases);
    return {leg.from, std::move(saved.cases), std::move(saved.versions), leg.restarted,
            leg.reflexes};
  }
  [[nodiscard]] arena::Leg leg(const game::Rules& rules) const {
    return {from, arena::SavedPlayer{"", text, versions}.snapshot(rules), restarted, reflexes};
  }

  bool operator==(const StoredCases&) const = default;
  void fields(auto&& visit) {
    visit("from", from);
    visit("text", text);
    visit("versions", versions);
    visit("restarted", restarted);
    visit("reflexes", reflexes);
  }
};

struct Stored {
  int version = format_version;
  std::string case_base;
  std::optional<std::string> resumed_from;
  std::vector<StoredCases> legs;
  std::optional<StoredCases> opponent;

  void fields(auto&& visit) {
    visit("version", version);
    visit("casebase", case_base);
    visit("resumed_from", resumed_from);
    visit("legs", legs);
    visit("opponent", opponent);
  }
};

}  // namespace

Path Origin::file_of(const Workspace& workspace, const std::string& name) {
  const auto plain = workspace.path(name).lexically_relative(workspace.folder());
  return workspace.own("origins/" + plain.string() + ".json.gz");
}

std::optional<Path> Origin::find(const Workspace& workspace, const std::string& trace) {
  auto file = file_of(workspace, trace);
  if (!std::filesystem::exists(file)) file = file.parent_path() += ".json.gz";
  return std::filesystem::exists(file) ? std::optional(file) : std::nullopt;
}

std::string Origin::case_base_in(const Path& file) {
  return support::Json::read(file)["casebase"].string();
}

std::optional<Origin> Origin::read(const Workspace& workspace, const std::string& trace,
                                   const game::Rules& rules) {
  const auto found = find(workspace, trace);
  if (!found) return std::nullopt;
  const auto& file = *found;
  Stored stored;
  support::read_file_into(file, stored);
  if (stored.version > format_version)
    throw support::InputError("{}: it needs a newer Jalad", file.string());
  if (stored.legs.empty())
    throw support::InputError("{}: it has no cases; delete it", file.string());
  Origin origin{stored.case_base, stored.resumed_from};
  for (const auto& cases : stored.legs) origin.legs.push_back(cases.leg(rules));
  if (stored.opponent) origin.opponent = stored.opponent->leg(rules).cases;
  return origin;
}

void Origin::write(const Workspace& workspace, const std::string& name) const {
  Stored stored{.case_base = case_base, .resumed_from = resumed_from};
  for (const auto& leg : legs) stored.legs.push_back(StoredCases::of(leg));
  if (opponent) stored.opponent = StoredCases::of({{}, *opponent});
  support::write_file(file_of(workspace, name), support::gzipped(support::to_json(stored).dump()));
}

void Origin::remove(const Workspace& workspace, const std::string& name, const std::string& kept) {
  const auto file = file_of(workspace, name);
  if (!kept.empty() && std::filesystem::exists(file))
    std::filesystem::rename(file, workspace.folder() / (kept + ".origin.json.gz"));
  std::filesystem::remove(file);
}

}  // namespace jalad::ide
