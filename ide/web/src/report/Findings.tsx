import type { JSX } from "preact";
import { count, period, sentence } from "../model/format";
import { Diff } from "../ui/layout";
import { Suspects } from "../views/failures/Suspects";
import type { GameReport } from "./data";
import { Section } from "./Section";

function Finding({ finding }: { finding: GameReport["findings"][number] }): JSX.Element {
  const { description, pattern, from, to, times, cause, account, blamed, fixes } = finding;
  const facts = [
    pattern,
    period(from, to),
    times > 1 && `${times} times`,
    `weight ${finding.weight}`,
    cause && `a consequence of ${cause}`,
  ];
  const unsaid = blamed.map((one) => (one.evidence === account ? { ...one, evidence: "" } : one));
  return (
    <article class="card stack tight" aria-label={description}>
      <h3>
        {finding.finding}. {description}
      </h3>
      <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      {account && <p>{sentence(account)}</p>}
      {blamed.length > 0 && <Suspects blamed={unsaid} />}
      {fixes.length > 0 && (
        <details>
          <summary>{fixes.length === 1 ? "A fix" : `${fixes.length} fixes`} to try</summary>
          {fixes.map((fix, index) => (
            <div key={index}>
              <h4>
                {index + 1}. {fix.description} <span class="muted">in {fix.behavior}</span>
              </h4>
              <Diff text={fix.diff} />
            </div>
          ))}
        </details>
      )}
    </article>
  );
}

const mostBlamed = 5;

export function Findings({ game }: { game: GameReport }): JSX.Element {
  const { findings, blamed, ending } = game;
  const lead =
    findings.length === 0
      ? "No failure pattern occurs in this game."
      : `${count(findings.length, "finding")} of what went wrong${ending?.result === "win" ? " although the game was won" : ""}, the weightiest first.`;
  return (
    <Section title="Findings" lead={lead}>
      {findings.length > 1 && blamed.length > 0 && (
        <>
          <h3>Most to blame in the whole game</h3>
          <Suspects blamed={blamed.slice(0, mostBlamed).map((one) => ({ ...one, evidence: "" }))} />
        </>
      )}
      {findings.map((finding) => (
        <Finding key={finding.finding} finding={finding} />
      ))}
    </Section>
  );
}
