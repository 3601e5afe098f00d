#include "arena/experiments/manifest.h"

#include "support/encodings.h"
#include "support/fields.h"
#include "support/hash.h"

namespace jalad::arena {

using support::InputError;

Manifest Manifest::read(const support::Path& path) {
  const auto json = support::Json::read(path, support::largest_record);
  Manifest manifest;
  try {
    if (const auto* format = json.find("manifest")) {
      if (format->integer() > manifest.version)
        throw InputError("this manifest is in format {}, which needs a newer Jalad",
                         format->integer());
      support::read_into(json, manifest);
    } else {
      // As with --resources, "default" leaves them to the map.
      auto experiment = json;
      if (const auto* level = json.find("resources"); level != nullptr && *level == "default")
        experiment.set("resources", {});
      support::read_into(experiment, manifest.experiment);
    }
    manifest.experiment.check();
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
  manifest.experiment.anchor(std::filesystem::absolute(path).parent_path());
  return manifest;
}

std::string Manifest::hash() const {
  return support::Hash().add(support::to_json(*this).dump()).hex();
}

void Manifest::require(const std::vector<Fingerprint>& found) const {
  for (const auto& wanted : fingerprints) {
    // The name of a map is in UTF-8 once it has been in a file.
    const auto alike = [&](const Fingerprint& one) {
      return support::as_utf8(one.of) == support::as_utf8(wanted.of);
    };
    if (std::ranges::any_of(
            found, [&](const auto& one) { return alike(one) && one.value == wanted.value; }))
      continue;
    const auto other = std::ranges::find_if(found, alike);
    throw InputError(
        "the manifest's {} is {}, but here it is {}; for a new run with what is here, take "
        "\"fingerprints\" out of a copy of the manifest",
        wanted.of, wanted.value, other != found.end() ? other->value : "absent");
  }
}

}  // namespace jalad::arena
