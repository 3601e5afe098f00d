#include "cli/jobs.h"

#include "support/fields.h"
#include "support/text.h"

namespace jalad::cli {

Outcome jobs_for(const std::string& command, const std::string& more, const Options& options) {
  std::vector<std::string> jobs;
  for (int part = 1; part <= *options.split; ++part) {
    jobs.push_back(fmt::format("{} {} --out {} --part {}/{} --jobs 1{}",
                               support::shell_word(std::filesystem::read_symlink("/proc/self/exe")),
                               command, support::shell_word(std::filesystem::absolute(options.out)),
                               part, *options.split, more));
  }
  // Whatever runs the jobs takes a line at a time.
  if (jobs.at(0).find('\n') != std::string::npos)
    throw support::InputError(
        "a job's line cannot hold a path that ends in a line break; rename it");
  return {support::Json::object({{"jobs", support::to_json(jobs)}}),
          support::join(jobs, "\n") + "\n"};
}

Outcome part_played(const Options& options) {
  return {support::Json::object({{"part", options.part[0]}, {"parts", options.part[1]}}),
          fmt::format("Part {} of {} is played\n", options.part[0], options.part[1])};
}

}  // namespace jalad::cli
