#pragma once

#include "planexec/turn.h"

// No game may end with the agent waiting. These are the rules by which a plan gets past what will
// not come.
namespace jalad::planexec {

/// Whether a failure of this kind is the game's doing, so that no other behavior would do better.
bool is_denial(FailureKind kind);
/// Whether a node that has ended was, or had below it, a step that this game could not give.
bool denied(const Turn& turn, const Node& node);
/// Lets the steps after a failed one go on, if it was denied, or was a group or a goal that
/// `means done`. Otherwise it gives false.
bool drop(Turn& turn, Node& step);

/// Whether a step that has not started may do so: its cue holds, or has stopped coming closer.
bool cue_has_come(Turn& turn, Node& step);
/// Whether an attack has so much more than its cue asks for that it need not wait for other steps.
bool overdue(Turn& turn, const Node& step);
/// Lets the steps after an unmet maintained goal go on once it has stopped coming closer.
void pass_if_stuck(Turn& turn, Node& goal);

/// Whether the plan has done all that it can: for a long time nothing has been made or saved up
/// for, no way has been cut, and no enemy has fallen. It is asked once a beat.
bool spent(Turn& turn);

}  // namespace jalad::planexec
