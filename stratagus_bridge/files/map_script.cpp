#include "stratagus_bridge/files/map_script.h"

#include "stratagus_bridge/files/map_paths.h"
#include "support/error.h"
#include "support/installation.h"

namespace jalad::wargus_files {
namespace {

using support::Json;

/// Its files and strings together.
constexpr std::size_t most_chunks = 64;

support::Path own_script(const std::string& name) {
  return support::bundled("stratagus_bridge/files") / name;
}

}  // namespace

MapScript::MapScript(const support::Path& map)
    : map_(map),
      chunks_(std::make_shared<Chunks>()),
      script_(own_script("map.lua"),
              [chunks = chunks_](const std::string& name) {
                const auto found = chunks->find(name);
                return found != chunks->end() ? found->second.text
                                              : support::read_text(own_script(name));
              },
              {}) {
  auto texts = map_texts(map);
  const auto setup = setup_file(map);
  *chunks_ = {{"presentation", {map, std::move(texts.presentation)}},
              {"setup", {setup, std::move(texts.setup)}}};
  try {
    description_ = script_.call({"read", map.filename().string(), setup.filename().string()},
                                [&](const Json::Array& question) { return answer(question); });
    description_.set("unconverted", Json::Array(texts.left_out.begin(), texts.left_out.end()));
  } catch (const support::LimitError& error) {
    throw support::LimitError("{}", explained(error.what()));
  } catch (const support::InputError& error) {
    throw support::InputError("{}", explained(error.what()));
  }
}

Json MapScript::run_triggers(int slot, int cycle, const std::function<Json()>& state) {
  return script_.call({"triggers", slot, cycle}, [&](const Json::Array& question) {
    return question.at(0) == "state" ? state() : answer(question);
  });
}

Json MapScript::answer(const Json::Array& question) {
  Chunk chunk{chunks_->at("setup").file, question.at(1).string()};
  if (question[0] == "file") {
    const auto file = script_beside(chunk.file, chunk.text);
    if (!file) return {};
    for (const auto& [name, known] : *chunks_) {
      if (known.file == *file && !name.starts_with("text")) return name;
    }
    chunk = {*file, read_map_text(*file)};
  }
  if (chunks_->size() >= most_chunks)
    throw support::InputError("a map can load at most {} files and strings", most_chunks);
  const auto name = fmt::format("{}{}", question[0].string(), chunks_->size());
  chunks_->emplace(name, std::move(chunk));
  return name;
}

std::string MapScript::explained(std::string message) const {
  // Lua's message begins with the name of the chunk.
  const auto name = message.substr(0, message.find(':'));
  if (const auto found = chunks_->find(name); found != chunks_->end()) {
    message.replace(0, name.size(), found->second.file);
  } else {
    message = map_.string() + ": " + message;
  }
  if (message.find(" global '") != std::string::npos) {
    message +=
        "\nThis is a map for a special mode, with scripts of its own. Choose a skirmish map, or "
        "try --engine stratagus.";
  }
  return message;
}

}  // namespace jalad::wargus_files
