import type { JSX } from "preact";
import { Code } from "../../editor/Editor";
import { amend, route } from "../../state/route";
import { Tabs } from "../../ui/controls";
import { Panel } from "../../ui/layout";
import { Places } from "./Places";

const reference = `# Before the steps
require count(barracks) >= 1
alive count(worker) >= 1

# Goals
achieve have(2, barracks)
maintain economy(18)

# Orders
build farm at site(hall 3)
train worker up to 12
research melee-damage-1
harvest wood up to 4
attack all with 10 army

# Places
build farm across choke
hold with 6 army at wall behind 3
move via way(50) to left_flank

# Blocks
sequence { … }
parallel { … }
repeat until enemies(all) == 0 { … }
repeat 3 times { … }
if enemies(flyer) >= 1 { … } else { … }
group raiders with 3 melee { … }

# In a group
attack worker at enemy_mine
wait until odds > 150
wait for raiders
withdraw

# After any step
as first
after first
cue count(worker) >= 6
until count(melee) >= 8`;

const helpTabs = ["What it can say", "Places"] as const;

/** Beside a behavior that is not stored, and so has no record. */
export function Help({ text }: { text?: string }): JSX.Element {
  const tab = helpTabs.find((one) => one === route.value.params.panel) ?? helpTabs[0];
  return (
    <Panel
      name={tab}
      heading={<Tabs tabs={helpTabs} value={tab} onChange={(panel) => amend({ panel })} />}
    >
      {tab === "Places" ? (
        <Places text={text} />
      ) : (
        <div class="scroll stack padded">
          <Code text={reference} />
          <p class="muted">Ctrl+Space lists what can come next.</p>
        </div>
      )}
    </Panel>
  );
}
