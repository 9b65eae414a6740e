import { Briefing } from "../workspace/Briefing";
import { Program } from "../workspace/Program";
import { Result } from "../workspace/Result";
import { Toolbar } from "../workspace/Toolbar";

export function Workspace() {
  return (
    <main class="workspace">
      <h1 class="unseen">Программа</h1>
      <Toolbar />
      <Briefing />
      <Program />
      <Result />
    </main>
  );
}
