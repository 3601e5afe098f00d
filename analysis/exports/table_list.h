#pragma once

#include <cstddef>

namespace jalad::exports {

/// The places in tables(). Other programs count on them, so a new table goes last.
struct Place {
  enum : std::size_t {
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
    sightings,
    blame,
    deaths,
    plan_changes,
    unit_types,
    series
  };
};

/// It rises when a table or a column is added. Release 1 had 1.
constexpr int tables_version = 2;

/// The place of `cycle` in a row of `series`.
constexpr std::size_t series_cycle_column = 1;

}  // namespace jalad::exports
