#include "casebase/revision.h"

#include <algorithm>

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "casebase/coverage.h"
#include "casebase/merging.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::casebase {
namespace {

using namespace behaviors;
using support::InputError;
using Names = std::vector<std::string>;

/// A behavior that the demonstration showed.
struct Shown {
  Behavior present;
  Behavior learned;  ///< Before any edit.
  bool own = false;
  const Behavior* again = nullptr;  ///< In the new lesson, if that shows the same.

  [[nodiscard]] bool survives() const { return !own || !present.also_shown.empty(); }
};

Names shown_by(const Behavior& behavior) {
  Names games = behavior.also_shown;
  if (!behavior.demonstration.empty()) games.insert(games.begin(), behavior.demonstration);
  return games;
}

bool same_steps(const Behavior& a, Behavior b) {
  b.name = a.name;
  b.demonstration = a.demonstration;
  b.demonstrated_at = a.demonstrated_at;
  return wording(a) == wording(b);
}

/// Release 1 did not note where an episode came from.
bool anonymous(const Episode& episode) {
  return episode.demonstration.empty() && episode.engine.empty() && episode.trial_against.empty();
}

/// The place of the episode that a game gave a behavior, if that can be told. `fresh` is what the
/// game gives today.
std::optional<long> episode_of(const std::string& game, const Behavior& behavior,
                               const Episode* fresh = nullptr) {
  auto unplaced = shown_by(behavior);
  std::vector<long> places;
  for (long place = 0; const auto& episode : behavior.episodes) {
    if (episode.demonstration == game) return place;
    std::erase(unplaced, episode.demonstration);
    if (anonymous(episode)) places.push_back(place);
    ++place;
  }
  // The first game's episode stays the first. Without experience the others follow in order.
  const auto rank = static_cast<std::size_t>(std::find(unplaced.begin(), unplaced.end(), game) -
                                             unplaced.begin());
  if (rank < places.size() && (game == behavior.demonstration || places.size() == unplaced.size()))
    return places[rank];
  for (const long place : places) {
    const auto& episode = behavior.episodes[place];
    if (fresh != nullptr && episode.outcome == fresh->outcome &&
        episode.situation == fresh->situation)
      return place;
  }
  return std::nullopt;
}

class Reviser {
 public:
  Reviser(Store& store, const std::string& name, const Library& lesson,
          const Vocabulary& vocabulary)
      : store_(store),
        name_(name),
        lesson_(lesson),
        vocabulary_(vocabulary),
        records_(store.demonstrations()),
        before_(store.snapshot(vocabulary)),
        comments_(store.comments()),
        result_{name} {
    if (record_of(name) == nullptr) {
      Names known;
      for (const auto& record : records_) known.push_back(record.name);
      throw InputError("{}", support::unknown("demonstration", name, known));
    }
    for (const auto& entry : before_.cases) consider(entry.behavior);
  }

  Revision run(const ExperienceConfig& config, const Names& corrected_alike) {
    for (const auto& goal : lesson_.goals) check_definition(goal, corrected_alike);
    pair_with_lesson();
    for (const auto& shown : shown_) {
      if (shown.again != nullptr) {
        renew(shown);
      } else if (shown.survives()) {
        withdraw_from(shown);
      } else {
        note_losses(shown);
      }
    }
    add_the_rest(config);
    remove_unused_goals();
    return std::move(result_);
  }

 private:
  [[nodiscard]] const DemonstrationRecord* record_of(const std::string& name) const {
    const auto found = std::find_if(records_.begin(), records_.end(),
                                    [&](const auto& record) { return record.name == name; });
    return found != records_.end() ? &*found : nullptr;
  }

  /// Nothing for an old version that uses a goal which has changed since.
  [[nodiscard]] std::optional<Behavior> parsed(const std::string& version) const {
    try {
      auto words = before_.vocabulary;
      return parse_library(version, name_, words).behaviors.at(0);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  void consider(const Behavior& behavior) {
    // An edit can take out the `from` line.
    if (!behavior.shown_in(name_) && !behavior.name.starts_with(name_ + "/")) return;
    auto learned = parsed(store_.versions_since_learned(behavior.name).front())
                       .value_or(without_episodes(behavior));
    const bool own = learned.demonstration == name_ && named_after(learned, name_);
    if (!own && !behavior.shown_in(name_)) return;
    auto& shown = shown_.emplace_back(Shown{behavior, std::move(learned), own});
    if (own) shown.present.demonstration = name_;
  }

  /// Without a record of the goals that the game defined, they are taken to be those it used.
  [[nodiscard]] bool defined(const std::string& goal) const {
    if (const auto& record = *record_of(name_); !record.game.empty())
      return game::contains(record.goals, goal);
    return std::any_of(shown_.begin(), shown_.end(), [&](const Shown& shown) {
      return goals_used_by(shown.learned).contains(goal);
    });
  }

  void check_definition(const Goal& goal, Names corrected) {
    constexpr std::size_t most_named = 5;
    if (!before_.vocabulary.goals().contains(goal.name) ||
        before_.vocabulary.goal(goal.name) == goal)
      return;
    if (!record_of(name_)->game.empty() && !defined(goal.name))
      throw InputError("the goal '{}' is already defined in another way; give this one a new name",
                       goal.name);
    corrected.push_back(name_);
    const auto is_corrected = [&](const std::string& game) {
      return game::contains(corrected, game);
    };
    Names users;
    for (const auto& entry : before_.cases) {
      const auto& behavior = entry.behavior;
      const bool own =
          (is_corrected(behavior.demonstration) && named_after(behavior, behavior.demonstration)) ||
          std::any_of(shown_.begin(), shown_.end(), [&](const Shown& shown) {
            return shown.own && shown.present.name == behavior.name;
          });
      if (goals_used_by(behavior).contains(goal.name) &&
          !(own &&
            std::all_of(behavior.also_shown.begin(), behavior.also_shown.end(), is_corrected)))
        users.push_back(behavior.also_shown.empty()
                            ? behavior.name
                            : fmt::format("{} (shown in {})", behavior.name,
                                          support::join(shown_by(behavior), " and ")));
    }
    if (users.size() > most_named) {
      users[most_named] = fmt::format("and {} more", users.size() - most_named);
      users.resize(most_named + 1);
    }
    if (!users.empty())
      throw InputError(
          "the goal '{}' cannot be defined in another way while other behaviors use it: {}; give "
          "it a new name, learn every game that defines it in one command, or take those behaviors "
          "out",
          goal.name, support::join(users, ", "));
    result_.redefined_goals.push_back(goal.name);
  }

  [[nodiscard]] const Shown* paired(const Call& goal) const {
    const auto found = std::find_if(shown_.begin(), shown_.end(), [&](const Shown& shown) {
      return shown.again != nullptr && shown.again->goal == goal;
    });
    return found != shown_.end() ? &*found : nullptr;
  }

  /// Finds the behaviors that the new lesson shows again.
  void pair_with_lesson() {
    for (const auto& fresh : lesson_.behaviors) {
      auto found = std::find_if(shown_.begin(), shown_.end(), [&](const Shown& shown) {
        return shown.own && (same_steps(shown.learned, fresh) || same_steps(shown.present, fresh));
      });
      if (found == shown_.end())
        found = std::find_if(shown_.begin(), shown_.end(), [&](const Shown& shown) {
          return game::contains(shown.present.also_shown, name_) &&
                 (nearly_same(shown.learned, fresh) || nearly_same(shown.present, fresh));
        });
      if (found != shown_.end()) found->again = &fresh;
    }
    // As in merging, games share a behavior only while they share those for its subgoals.
    for (bool parted = true; std::exchange(parted, false);) {
      for (auto& shown : shown_) {
        if (shown.again == nullptr || !shown.survives()) continue;
        bool whole = true;
        for_each_step(shown.again->body, [&](const Step& step) {
          const auto* subgoal = std::get_if<Subgoal>(&step.what);
          whole = whole && (subgoal == nullptr || paired(subgoal->goal) != nullptr);
        });
        if (whole) continue;
        shown.again = nullptr;
        parted = true;
      }
    }
  }

  /// Only the game's episode and the cycle in `from` can be different.
  void renew(const Shown& shown) {
    const auto& fresh = *shown.again;
    auto behavior = before_.find(shown.present.name)->behavior;
    for (const auto& episode : fresh.episodes) {
      const auto place = episode_of(name_, shown.present, &episode);
      if (!place || !match(behavior.goal, episode.goal) || behavior.episodes[*place] == episode)
        continue;
      behavior.episodes[*place] = episode;
      store_.overwrite(behavior);
    }
    if (shown.own && shown.learned.demonstrated_at != fresh.demonstrated_at)
      store_.set_origin(behavior.name, name_, fresh.demonstrated_at);
    result_.unchanged.push_back(behavior.name);
  }

  [[nodiscard]] const Episode* fresh_episode(const Call& goal) const {
    for (const auto& fresh : lesson_.behaviors) {
      if (fresh.goal == goal && !fresh.episodes.empty()) return fresh.episodes.data();
    }
    return nullptr;
  }

  void withdraw_from(const Shown& shown) {
    auto behavior = shown.present;
    auto& episodes = behavior.episodes;
    const auto place = episode_of(name_, behavior, fresh_episode(shown.learned.goal));
    if (place) episodes.erase(episodes.begin() + *place);
    std::erase(behavior.also_shown, name_);
    const bool orphaned = behavior.demonstration == name_;
    std::string heir;
    if (orphaned && !behavior.also_shown.empty()) {
      behavior.demonstration.clear();
      heir = behavior.also_shown.front();
      if (const auto first = episode_of(heir, behavior))
        std::rotate(episodes.begin(), episodes.begin() + *first, episodes.begin() + *first + 1);
      std::erase(behavior.also_shown, heir);
    }
    behavior.demonstration = before_.find(behavior.name)->behavior.demonstration;
    store_.overwrite(behavior);
    if (orphaned) store_.set_origin(behavior.name, heir, start_of(heir, shown.learned.goal));
    const auto now =
        shown.own && !heir.empty() ? free_name(heir, shown.learned.goal) : behavior.name;
    if (now != behavior.name) store_.rename(behavior.name, now);
    result_.survivors.push_back({behavior.name, now});
    if (!place && std::any_of(episodes.begin(), episodes.end(), anonymous))
      result_.episodes_left.push_back(now);
  }

  /// Cycle 0 if it is not on record.
  [[nodiscard]] game::Cycle start_of(const std::string& game, const Call& goal) const {
    if (const auto* record = record_of(game)) {
      for (const auto& start : record->starts) {
        if (start.goal == to_text(goal)) return start.cycle;
      }
    }
    return {};
  }

  [[nodiscard]] std::string free_name(const std::string& heir, const Call& goal) const {
    auto stem = name_for(heir + "/", goal);
    // A text can name a game in a way that no behavior's name could begin.
    if (!parsed(fmt::format("behavior {} for win {{}}", stem))) stem = name_for("inherited/", goal);
    auto name = stem;
    const auto given = [&](const Revision::Survivor& other) { return other.now == name; };
    for (int number = 2; before_.find(name) != nullptr ||
                         std::any_of(result_.survivors.begin(), result_.survivors.end(), given);
         ++number)
      name = fmt::format("{}.{}", stem, number);
    return name;
  }

  void note_losses(const Shown& shown) {
    const auto& behavior = before_.find(shown.present.name)->behavior;
    result_.lost_episodes +=
        static_cast<int>(behavior.episodes.size()) - (episode_of(name_, shown.present) ? 1 : 0);
    const auto learned = wording(shown.learned);
    const auto text = with_comments(to_text(without_episodes(behavior)),
                                    commented_text(comments_.behaviors, behavior.name));
    if (text != learned)
      result_.lost_edits.push_back({behavior.name, text, support::diff(learned, text)});
    result_.removed.push_back(behavior.name);
  }

  /// Merges as for a new game. A behavior that is rewritten keeps its name and its history.
  void add_the_rest(const ExperienceConfig& config) {
    auto known = store_.snapshot(vocabulary_);
    std::erase_if(known.cases, [&](const Case& entry) {
      return game::contains(result_.removed, entry.behavior.name);
    });
    const auto others = std::ssize(known.cases);
    Library rest;
    for (const auto& fresh : lesson_.behaviors) {
      if (paired(fresh.goal) == nullptr) rest.behaviors.push_back(fresh);
    }
    for (const auto& goal : result_.redefined_goals) store_.remove_goal(goal);
    store_.put(Library{lesson_.goals});
    const auto changed = merge(rest, known, config);
    for (const auto& behavior : changed.behaviors) {
      const bool is_known = known.find(behavior.name) - known.cases.data() < others;
      if (is_known && !game::contains(behavior.also_shown, name_))
        throw InputError(
            "the behavior {} was not learned from this game, and is in the way of one that is; "
            "remove it, or give it another name",
            behavior.name);
      if (is_known) {
        store_.overwrite(behavior);
        continue;
      }
      (std::erase(result_.removed, behavior.name) > 0 ? result_.rewritten : result_.added)
          .push_back(behavior.name);
      store_.start_over(behavior);
    }
    for (const auto& name : result_.removed) store_.remove(name);
  }

  /// A goal stays while another game defines it, or undoing could bring back a use of it.
  void remove_unused_goals() {
    // Reading the whole also shows that every behavior fits the goals as they are defined now.
    const auto after = store_.snapshot(vocabulary_);
    std::set<std::string> unused;
    for (const auto& goal : before_.goals) {
      if (defined(goal.name)) unused.insert(goal.name);
    }
    for (const auto& goal : lesson_.goals) unused.erase(goal.name);
    for (const auto& record : records_) {
      if (record.name == name_) continue;
      for (const auto& goal : record.goals) unused.erase(goal);
    }
    for (const auto& entry : after.cases) {
      if (unused.empty()) return;
      for (const auto& version : store_.versions_since_learned(entry.behavior.name)) {
        for (const auto& goal : goals_used_by(parsed(version).value_or(entry.behavior)))
          unused.erase(goal);
      }
    }
    for (const auto& goal : unused) store_.remove_goal(goal);
    result_.removed_goals.assign(unused.begin(), unused.end());
  }

  Store& store_;
  const std::string& name_;
  const Library& lesson_;
  const Vocabulary& vocabulary_;
  std::vector<DemonstrationRecord> records_;
  Snapshot before_;
  Comments comments_;
  std::vector<Shown> shown_;
  Revision result_;
};

}  // namespace

bool named_after(const Behavior& behavior, const std::string& demonstration) {
  const auto stem = name_for(demonstration + "/", behavior.goal);
  return behavior.name == stem || behavior.name.starts_with(stem + ".");
}

Revision forget(Store& store, const std::string& demonstration, const Vocabulary& vocabulary) {
  Revision revision;
  store.transaction([&] {
    revision = Reviser(store, demonstration, {}, vocabulary).run({}, {});
    store.remove_demonstration(demonstration);
  });
  return revision;
}

Revision replace_lesson(Store& store, const DemonstrationRecord& record, const Library& lesson,
                        const Vocabulary& vocabulary, const ExperienceConfig& config,
                        const std::vector<std::string>& corrected_alike) {
  Revision revision;
  store.transaction([&] {
    revision = Reviser(store, record.name, lesson, vocabulary).run(config, corrected_alike);
    store.put_demonstration(record);
  });
  return revision;
}

}  // namespace jalad::casebase
